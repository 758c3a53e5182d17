/* One peer's game. With a side it gives four random bytes of input every tick. Its world is a hash
 * of all that it has run, which must equal every other peer's. */
#ifndef BENCH_NETWORK_GAME_H
#define BENCH_NETWORK_GAME_H

#include "heap.h"
#include "samples.h"

#include <lockstep/lockstep.h>

enum { INPUTS_UNDER_WAY_MAX = 1024 };

/* What the games of a match have in common. */
typedef struct game_rules {
    lstep_mode mode;
    uint32_t turn_us;
    size_t snapshot_bytes; /* 0 for a match without snapshots. */
    bool reports_state;
    uint32_t creates; /* Entities, for each input. */
    uint8_t *snapshot;
    LSTEP_ARRAY(uint64_t) worlds; /* After each turn, as the first peer to run it had it. */
} game_rules;

/* What happened since the last time this was cleared. */
typedef struct tally {
    uint64_t turns;
    uint64_t stalled_ticks; /* Whole turn lengths, beyond one, between two turns. */
    uint32_t coordinator_changes;
    uint32_t cut_offs;
    uint32_t absences;
    uint32_t snapshots_loaded;
    samples latencies; /* From submitting an input to running it here. */
} tally;

typedef struct game {
    game_rules *rules;
    lstep_session *session;
    uint16_t port;
    lstep_player side;
    bool is_frozen;
    bool has_joined;
    uint64_t world;
    uint64_t next_turn;
    uint64_t next_input_us;
    uint64_t last_turn_us;
    uint64_t resumed_us; /* The first turn after the coordinator last changed; 0 until then. */
    uint64_t submitted_us[INPUTS_UNDER_WAY_MAX];
    tally tally;
    heap heap;
    lstep_allocator allocator;
} game;

/* Hosts if `host` is null. A side of none observes. Each machine has an address of its own. */
void game_open(game *opened, game_rules *rules, lstep_player side, size_t machine,
               const game *host);
void game_close(game *closed);

/* At least four bytes. False if the side takes none now, as while it catches up. */
bool game_submit(game *player, const void *payload, uint32_t size);
/* Gives the input that is due, and handles every event. */
void game_run(game *running);
/* Starts the tally afresh. */
void game_mark(game *marked);
/* The tally's stalls, with the one that may be going on. */
uint64_t game_stalled_ticks(const game *of);

void game_check(const game *caller, lstep_result result);

#endif
