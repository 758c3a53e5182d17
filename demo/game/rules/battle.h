/* Playing a turn out: every aimed gun fires at once. A battle is a plain value, so the screen can
 * step through a copy at its own pace after the real one has been run to its end. */
#ifndef GAME_RULES_BATTLE_H
#define GAME_RULES_BATTLE_H

#include "rules/flight.h"

enum { SHOTS_MAX = PLANETS_MAX * SITES };

struct shot {
    lstep_id id; /* Derived; the caller of battle_begin() fills it in. */
    struct flight flight;
    int wrecked; /* How many buildings it destroyed. */
};

struct battle {
    struct world world; /* After the last step, the next turn's. */
    struct sky sky;
    int step;
    int shot_count;
    struct shot shots[SHOTS_MAX];
};

/* `world` has had the turn's orders applied. */
void battle_begin(struct battle *battle, const struct world *world);

/* Does nothing and gives false once all TURN_STEPS have been taken. */
bool battle_step(struct battle *battle);

#endif
