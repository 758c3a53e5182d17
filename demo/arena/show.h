/* What is seen and heard but is no part of a world: sprites, sparks and news. A rollback leaves all
 * of it alone. */
#ifndef ARENA_SHOW_H
#define ARENA_SHOW_H

#include "paint/shapes.h"
#include "rules/step.h"

#include <lockstep/lockstep.h>

enum { SPRITES = 4 * SHOTS_MAX, BURSTS = 96, KILLS = 4, DEPTHS = 108 };

/* It follows its entity, and glides there when a rollback has moved that. */
struct sprite {
    lstep_id id; /* A shot's lasting ID. */
    bool in_use;
    int owner;
    point at, tail;
    double seen_s;
};

struct burst {
    struct incident incident;
    double born_s;
};

/* The last three arrays are rings, each with a count of all that was ever put in it. */
struct show {
    double now_s;
    double turn; /* The moment that is drawn, with its fraction. */
    struct sprite ships[SHIPS_MAX];
    struct sprite shots[SPRITES];
    struct burst bursts[BURSTS];
    struct burst kills[KILLS];
    uint8_t depths[DEPTHS]; /* Each frame's deepest rollback, in turns. */
    uint64_t burst_count, kill_count, frame_count;
};

static inline point in_points(vector v)
{
    return (point){(float)v.x / (float)UNIT, (float)v.y / (float)UNIT};
}

void show_begin_frame(struct show *show, double now_s);
void show_incident(struct show *show, const struct incident *incident);
void show_kill(struct show *show, const struct incident *incident);
void show_rollback(struct show *show, uint64_t from_turn, uint64_t to_turn);
void show_remap(struct show *show, const lstep_remap *remap);

/* For when the library has emptied its registry. */
void show_forget_sprites(struct show *show);

/* Moves the sprites to the world that is about to be drawn. */
void show_follow(struct show *show, lstep_session *session, const struct world *world);

#endif
