/* A turn as the player watches it: a copy of the battle, stepped by the wall clock. */
#ifndef GAME_MATCH_SHOW_H
#define GAME_MATCH_SHOW_H

#include "rules/battle.h"

struct show {
    struct battle battle;
    vector trails[SHOTS_MAX][TURN_STEPS + 1];
    /* Seconds since each shot landed and each planet fell; negative until then. */
    float shot_age[SHOTS_MAX];
    float fall_age[PLANETS_MAX];
    float steps_due;
    float rest; /* Seconds since the last step. */
    bool playing;
};

void show_begin(struct show *show, const struct battle *battle);
void show_advance(struct show *show, float seconds);
/* Jumps to the end, leaving only the trails. */
void show_skip(struct show *show);
void show_clear(struct show *show);

#endif
