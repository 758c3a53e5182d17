/* The whole state of a match. It holds no pointer, so an assignment copies it. */
#ifndef ARENA_RULES_WORLD_H
#define ARENA_RULES_WORLD_H

#include "rules/geometry.h"

#include <lockstep/types.h>

enum {
    TURNS_A_SECOND = 60,
    FIELD_WIDTH = 1000 * UNIT,
    FIELD_HEIGHT = 700 * UNIT,
    ROCKS = 5,
    SHIPS_MIN = 2,
    SHIPS_MAX = 16,
    SHIP_RADIUS = 14 * UNIT,
    HULL = 4,
    RELOAD_TURNS = 11,
    RESPAWN_TURNS = 100,
    SHIELD_TURNS = 90,
    SHOT_SPEED = 10 * UNIT,
    SHOT_TURNS = 66,
    SHOTS_MAX = SHIPS_MAX * (SHOT_TURNS / RELOAD_TURNS + 1),
    SPEED_MAX = 16 * UNIT,
    WINNING_SCORE = 15,
    INTERVAL_TURNS = 4 * TURNS_A_SECOND
};

struct rock {
    vector at;
    int32_t radius;
};

extern const struct rock rocks[ROCKS];

struct ship {
    vector at, velocity;
    int32_t aim;
    int32_t hull;                    /* 0 while it waits to respawn. */
    int32_t reload, respawn, shield; /* Turns left. */
    int32_t score;
    uint32_t shots_fired, deaths;
};

struct shot {
    lstep_id id;
    vector at, velocity;
    int32_t owner;
    int32_t turns_left;
};

struct world {
    uint64_t turn; /* The next one to run. */
    uint32_t seed;
    int32_t ship_count, shot_count;
    int32_t winner;   /* Of the last round. */
    int32_t interval; /* Turns until the next round; 0 during one. */
    struct ship ships[SHIPS_MAX];
    struct shot shots[SHOTS_MAX];
};

/* Ships belong to the map, so their IDs are fixed. */
static inline lstep_id ship_id(int ship)
{
    return (lstep_id)ship + 1;
}

void world_start(struct world *world, uint64_t seed, int ship_count);

/* Puts a ship, whole and shielded, at the starting place that is furthest from the others. */
void world_spawn(struct world *world, int ship);

/* The same for the same seed and arguments. With no running generator, one wrong guess does not
 * change every later roll. */
uint32_t world_roll(const struct world *world, int ship, uint64_t occasion);

#endif
