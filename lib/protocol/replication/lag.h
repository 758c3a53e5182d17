/* Whether this peer's game is so far behind that it should skip to a newer snapshot. */
#ifndef LSTEP_PROTOCOL_REPLICATION_LAG_H
#define LSTEP_PROTOCOL_REPLICATION_LAG_H

#include "protocol/replication/owner.h"

/* The most of the log that is kept for one laggard: a follower, a fetcher or this peer's game. */
enum { LSTEP_LAG_BYTES_MAX = 64 << 20 };

typedef struct lstep_lag {
    lstep_peer namer;           /* The coordinator; or, for the coordinator, the host. */
    lstep_snapshot_mark newest; /* That peer's. */

    /* The last look, and whether the game will take over a minute to catch up at that rate. */
    uint64_t looked_us;
    uint64_t game_turn;
    uint64_t lag_turns;
    bool is_losing;
} lstep_lag;

/* How far a game is behind a turn of the present round. */
uint64_t lstep_lag_turns(const lstep_replication *replication, uint64_t next_turn,
                         uint32_t game_round, uint64_t game_turn);
void lstep_lag_note(lstep_replication *replication, lstep_peer namer, lstep_snapshot_mark newest,
                    uint64_t next_turn);
/* Whether the entries that wait for the game are over their bound. */
bool lstep_lag_is_heavy(const lstep_replication *replication);
bool lstep_lag_calls_for_skip(const lstep_replication *replication);

#endif
