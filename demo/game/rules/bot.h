/* The computer's play. It gives ordinary orders, so only the peer that drives a side runs it. */
#ifndef GAME_RULES_BOT_H
#define GAME_RULES_BOT_H

#include "rules/flight.h"
#include "rules/order.h"

enum bot_skill { BOT_EASY, BOT_FAIR, BOT_HARD, BOT_SKILLS };

/* Takes one order, and gives the ID of what it builds. */
typedef lstep_id bot_output(void *user, const struct order *order);

/* Gives one planet's orders for the coming turn. The same world gives the same orders. */
void bot_play(const struct world *world, const struct forecast *forecast, int index,
              enum bot_skill skill, bot_output *output, void *user);

#endif
