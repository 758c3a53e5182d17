/* The model game: it uses the library as a real game would, with a state that is easy to compare.
 */
#ifndef SIM_GAME_GAME_H
#define SIM_GAME_GAME_H

#include "match/held.h"
#include "sim/checker/checker.h"
#include "sim/harness/random.h"

enum {
    SIM_ENTITIES = 16,
    SIM_SELECTED = 8,
    SIM_INPUT_SLOTS = 32,
    SIM_TURNS_KEPT = 128,
    SIM_SIGHTINGS = 64,
    SIM_SPARES_MAX = 6
};

/* How the model's input begins. */
typedef struct sim_input {
    uint32_t count; /* Rises with each change, in all the world. */
    lstep_peer author;
} sim_input;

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
    uint32_t input_counts[SIM_INPUT_SLOTS];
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

/* The predicted world, or a spare: only enough to tell what it has run. */
typedef struct sim_guess_world {
    uint32_t registry;
    uint64_t next_turn;
    lstep_id next_id;
    sim_order *last_creator; /* Null if it is not the model's. */
    lstep_id last_derived;
    uint64_t hashes[SIM_TURNS_KEPT]; /* Before each of its last turns. */
} sim_guess_world;

/* A command that has been predicted. */
typedef struct sim_sighting {
    uint32_t serial;
    uint32_t registry;
    uint64_t verified_turn; /* When it last was. */
    lstep_id lasting;
} sim_sighting;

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
    uint64_t busy_until_us;            /* 0 unless it holds turns, as it is slow. */
    sim_input inputs[SIM_INPUT_SLOTS]; /* That it holds. */
    uint32_t turn_us;
    bool speed_changed;
    bool waits_for_guess; /* Its commands may not leave at once, so they are not counted on. */
    uint32_t newest_serial_seen;
    bool has_predicted;
    uint64_t window_turns_max;
    sim_guess_world *worlds; /* From the predicted one on. */
    sim_sighting sightings[SIM_SIGHTINGS];
} sim_game;

bool sim_plays(const sim_run *run, uint32_t duty);
/* A call that the model knows to be right must succeed, unless memory has been made to fail. */
void sim_expect_ok(sim_run *run, const char *call, lstep_result result);
void sim_game_handle(sim_run *run, const lstep_event *event);

/* board.c */
uint64_t sim_turn_digest(const lstep_turn *turn);
uint64_t sim_handle_of(uint32_t serial, uint32_t index);
void sim_run_turn(sim_run *run, const lstep_turn *turn);

bool sim_derives(const sim_run *run, const lstep_command *command);
uint64_t sim_derived_handle(const lstep_command *command);
uint64_t sim_hash_after(uint64_t hash, const lstep_turn *turn);

/* input.c */
sim_input sim_input_in(const lstep_turn *turn, lstep_player player);
void sim_hold_input(sim_run *run, lstep_player player);
void sim_take_input(sim_run *run, const lstep_turn *turn);
/* A side of the run's whose last input has not been in a turn; or none. */
lstep_player sim_unheard_side(const sim_run *run);

/* prediction.c */
void sim_copy_world(sim_run *run, const lstep_world_copy *copy);
void sim_run_predicted(sim_run *run, const lstep_turn *turn);
/* In either world: an entity keeps its lasting ID, and its sound is played once. */
void sim_sight(sim_run *run, const sim_order *order, const lstep_command *command);
/* When a poll has given null. */
void sim_check_worlds(sim_run *run);
/* Now and then an ID that the predicted world has made; otherwise none. */
lstep_id sim_some_guess(sim_run *run);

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
