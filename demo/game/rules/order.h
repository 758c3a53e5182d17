/* What a player can do, and how that travels in a lockstep command. */
#ifndef GAME_RULES_ORDER_H
#define GAME_RULES_ORDER_H

#include "rules/world.h"

enum { ORDER_BYTES = 4 };

enum order_type { ORDER_BUILD = 1, ORDER_AIM = 2 };

struct order {
    enum order_type type;
    lstep_player player;
    /* What is built or aimed. It travels beside the payload, where the library can swap it. */
    lstep_id building;
    enum building_kind kind; /* ORDER_BUILD */
    int site;
    int32_t angle; /* ORDER_AIM */
    int32_t power;
};

/* The command points into `order` and `payload`. */
lstep_command order_to_command(const struct order *order, uint8_t payload[ORDER_BYTES]);

/* False if the command is not shaped like an order. */
bool order_from_command(const lstep_command *command, struct order *order);

/* Why the rules forbid an order, as a sentence for the player; null if they allow it. */
const char *order_objection(const struct world *world, const struct order *order);

/* A forbidden order changes nothing, on every peer alike, and gives false. */
bool order_apply(struct world *world, const struct order *order);

#endif
