/* One turn of the rules. */
#ifndef ARENA_RULES_STEP_H
#define ARENA_RULES_STEP_H

#include "rules/world.h"

enum { GO_UP = 1, GO_DOWN = 2, GO_LEFT = 4, GO_RIGHT = 8, FIRE = 16, PILOTED = 32 };

/* What a player holds; any bytes are valid. Without PILOTED a bot flies the ship, and so it does
 * whenever the library zeroes a side's input. */
struct controls {
    uint8_t buttons;
    uint8_t aim;
};

enum incident_kind { FIRED, STOPPED, HIT, DESTROYED, INCIDENT_KINDS };

/* Something to see and hear. `cause` and `tag` are the same in every run that has it. */
struct incident {
    enum incident_kind kind;
    lstep_id cause;
    uint64_t tag;
    vector at;
    int ship, attacker;
};

struct hooks {
    void *user;
    lstep_id (*name_shot)(void *user, lstep_id ship, uint32_t shots_fired);
    void (*report)(void *user, const struct incident *incident);
};

void world_step(struct world *world, const struct controls held[SHIPS_MAX],
                const struct hooks *hooks);

#endif
