/* The model game: it uses the library as a real game would, with a state that is easy to compare.
 */
#ifndef SIM_GAME_GAME_H
#define SIM_GAME_GAME_H

#include "sim/checker/checker.h"
#include "sim/harness/random.h"

enum { SIM_ENTITIES = 16, SIM_SELECTED = 8 };

typedef struct sim_entity {
    lstep_id id;
    uint64_t handle;
} sim_entity;

/* The shared state; a snapshot is these bytes. A new entity replaces the oldest. */
typedef struct sim_board {
    uint64_t world_tag; /* Tells the model's snapshots from a test's own. */
    uint64_t node;      /* The checker's index of the last turn. */
    uint64_t next_turn;
    uint64_t turns_hash;
    uint64_t taint; /* Nonzero once corrupted. */
    lstep_id last_derived;
    uint64_t entity_count;
    sim_entity entities[SIM_ENTITIES];
} sim_board;

/* An ID of its own that the game keeps and remaps. */
typedef struct sim_selected {
    lstep_id id;
    sim_order *order;
    uint32_t index;
} sim_selected;

typedef struct sim_ending {
    lstep_player player;
    uint64_t turn;
} sim_ending;

typedef struct sim_game {
    sim_random random;
    sim_board board;
    sim_selected selection[SIM_SELECTED];
    lstep_mode mode;
    sim_ending last_ended;
    uint32_t registry; /* Counts the times that the registry was emptied. */
    uint64_t next_frame_us;
    uint64_t next_ready_us;
    bool loading;
    bool owes_snapshot;
    sim_board owed;
    uint64_t busy_until_us; /* 0 unless it holds turns, as it is slow. */
} sim_game;

bool sim_plays(const sim_run *run, uint32_t duty);
/* A call that the model knows to be right must succeed, unless memory has been made to fail. */
void sim_expect_ok(sim_run *run, const char *call, lstep_result result);
void sim_game_handle(sim_run *run, const lstep_event *event);

/* board.c */
uint64_t sim_turn_digest(const lstep_turn *turn);
uint64_t sim_handle_of(uint32_t serial, uint32_t index);
void sim_run_turn(sim_run *run, const lstep_turn *turn);

/* snapshots.c */
void sim_give_snapshot(sim_run *run);
bool sim_read_snapshot(sim_run *run, const lstep_snapshot *snapshot, sim_board *board);

/* content.c */
void sim_handle_content(sim_run *run, const lstep_event *event);
/* Gives what it is fetching and no peer of its match has, as a player might find it elsewhere. */
void sim_find_lost_content(sim_run *run);

/* moves.c */
void sim_game_frame(sim_run *run);

#endif
