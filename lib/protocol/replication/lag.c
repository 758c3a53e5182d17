#include "protocol/replication/replication.h"

enum { LOOK_US = 4000000, CATCH_UP_US = 60000000 };

uint64_t lstep_lag_turns(const lstep_replication *replication, uint64_t next_turn,
                         uint32_t game_round, uint64_t game_turn)
{
    const lstep_match *match = &replication->log->match;
    if (match->phase != LSTEP_PHASE_RUNNING)
        return 0;
    return next_turn - (game_round == match->round ? lstep_min(game_turn, next_turn) : 0);
}

void lstep_lag_note(lstep_replication *replication, lstep_peer namer, lstep_snapshot_mark newest,
                    uint64_t next_turn)
{
    lstep_lag *lag = &replication->lag;
    const lstep_game_position *game = &replication->context->game;
    const uint64_t span_us = replication->context->now_us - lag->looked_us;
    lag->namer = namer;
    lag->newest = newest;
    if (lag->looked_us && span_us < LOOK_US)
        return;
    const uint64_t lag_turns =
        lstep_lag_turns(replication, next_turn, game->round, game->next_turn);
    const uint64_t gained = lag->lag_turns - lstep_min(lag->lag_turns, lag_turns);
    /* A game that runs no turn at all is loading or holding them, and would gain nothing. */
    lag->is_losing = lag->game_turn && game->next_turn > lag->game_turn &&
                     gained * (CATCH_UP_US / span_us) < lag_turns;
    lag->looked_us = replication->context->now_us;
    lag->game_turn = game->round == replication->log->match.round ? game->next_turn : 0;
    lag->lag_turns = lag_turns;
}

bool lstep_lag_is_heavy(const lstep_replication *replication)
{
    const lstep_log *log = replication->log;
    return log->throttled && lstep_queue_span(&log->entries, log->delivered + 1,
                                              lstep_queue_end(&log->entries)) > LSTEP_LAG_BYTES_MAX;
}

bool lstep_lag_calls_for_skip(const lstep_replication *replication)
{
    const lstep_lag *lag = &replication->lag;
    const lstep_log *log = replication->log;
    const lstep_game_position *game = &replication->context->game;
    if (log->blank || lag->newest.index <= log->checkpoint.index)
        return false;
    if (lstep_lag_is_heavy(replication))
        return lag->newest.index > log->delivered;
    return lag->is_losing && !lstep_log_is_skipping(log) && game->round == log->match.round &&
           lag->newest.next_turn >= game->next_turn + log->match.rules.limits.lag_turns_max;
}
