/* The game state: what every peer must agree on. Only turns and snapshots change it. */
#ifndef PEER_WORLD_H
#define PEER_WORLD_H

#include "trace.h"

typedef struct world_object {
    lstep_id id;
    lstep_player owner;
    uint32_t line; /* The one that created it. */
} world_object;

typedef struct world {
    const trace *match;
    uint64_t next_turn;
    world_object *objects;
    size_t object_count, object_capacity;
    size_t lines_run[SIDE_COUNT];
    bool gone[SIDE_COUNT];
    /* Running hashes, so that a turn costs the same however large the world is. */
    uint64_t objects_hash;
    uint64_t commands_hash;
    lstep_id *ids; /* By the trace's object; none until it exists. */
} world;

void world_init(world *state, const trace *match);
/* Back to before turn 0. */
void world_clear(world *state);
void world_free(world *state);

/* Returns false, saying why, at a command that is not its player's next line. */
bool world_run_turn(world *state, const lstep_turn *turn);

/* Adds an object that no command made. */
void world_corrupt(world *state);

uint64_t world_hash(const world *state);
size_t world_lines_run(const world *state);
/* Whether every line has run, except those of sides that are gone. */
bool world_finished(const world *state);

lstep_result world_give_snapshot(const world *state, lstep_session *session);
/* Returns false if the snapshot is not of this trace. */
bool world_load_snapshot(world *state, const lstep_snapshot *snapshot);

#endif
