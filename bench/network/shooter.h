/* One peer of an action game at 60 Hz. In one frame of ten its input becomes four new bytes, and
 * some of those fire a shot, which has a sprite and a sound. */
#ifndef BENCH_NETWORK_SHOOTER_H
#define BENCH_NETWORK_SHOOTER_H

#include "heap.h"
#include "samples.h"

#include <lockstep/lockstep.h>

enum { SHOOTERS_MAX = 128, SHOOTER_TURN_US = 16667, SHOOTER_SPARES_MAX = 6, CHANGES_KEPT = 256 };

typedef struct shooter_world {
    uint64_t next_turn;
    uint64_t hash;
    uint32_t inputs[SHOOTERS_MAX];
    uint32_t shots[SHOOTERS_MAX];
} shooter_world;

/* What the games of a match have in common. */
typedef struct shooter_rules {
    size_t players;
    lstep_prediction prediction; /* Its size is 0 for none. */
    uint32_t ahead_turns;        /* 0 for clock mode. */
    uint32_t hint_peers_max;
    bool builds;       /* Now and then a command creates an entity. */
    uint32_t sections; /* That are reported in each turn. */
    uint64_t given_us[SHOOTERS_MAX][CHANGES_KEPT];
} shooter_rules;

typedef struct shooter_tally {
    uint64_t frames, stalled_frames, allocating_frames, cpu_ns;
    uint64_t changes, changes_unshown; /* In the frame that gave them. */
    uint64_t turns, turns_without_input, hitches;
    uint64_t reruns, copies, most_turns_in_a_frame;
    uint64_t longest_freeze_us;
    uint64_t entities, sprites_wrong, sprites_remade, sounds_lost, sounds_repeated, withdrawn;
    uint64_t desyncs;
    samples seen; /* From another's change of input until it is first simulated here. */
    samples depths;
} shooter_tally;

typedef struct shooter_sound {
    uint32_t input; /* That made the entity. */
    uint32_t count;
} shooter_sound;

typedef struct shooter {
    shooter_rules *rules;
    lstep_session *session;
    uint16_t port;
    lstep_player side;
    bool has_joined;
    bool is_corrupt;
    uint32_t input;
    uint64_t frame_us;
    uint64_t moved_us; /* When the shown world last advanced. */
    uint64_t shown_turn;
    uint64_t high_turn;
    uint64_t frame_turns;
    uint64_t snapshot_us;
    uint64_t allocations;
    uint16_t serials_seen[SHOOTERS_MAX];
    shooter_sound sounds[SHOOTERS_MAX][CHANGES_KEPT];
    shooter_world worlds[2 + SHOOTER_SPARES_MAX];
    shooter_tally tally;
    heap heap;
    lstep_allocator allocator;
} shooter;

/* Hosts if `host` is null. */
void shooter_open(shooter *opened, shooter_rules *rules, size_t machine, const shooter *host);
void shooter_close(shooter *closed);
/* For once a millisecond: does the network thread's work, and a frame if one is due. */
void shooter_run(shooter *running);
void shooter_mark(shooter *marked);
void shooter_check(const shooter *caller, lstep_result result);

#endif
