/* The input of this peer's sides, from lstep_set_input() until it has been sealed. Calls that
 * return bool are false when memory runs out. */
#ifndef LSTEP_SESSION_COMMANDS_INPUT_H
#define LSTEP_SESSION_COMMANDS_INPUT_H

#include "base/owners.h"
#include "base/queue.h"
#include "match/held.h"

typedef LSTEP_OWNED_BY_COMMANDS struct lstep_side_input {
    lstep_held_input wanted;
    bool is_unsent;
    uint64_t sent_us;
    lstep_queue sent; /* See match/aimed.h. */
} lstep_side_input;

typedef LSTEP_OWNED_BY_COMMANDS struct lstep_own_input {
    LSTEP_ARRAY(lstep_side_input) sides;
    uint64_t late_count;
} lstep_own_input;

void lstep_input_free(lstep_session *session);
bool lstep_input_set(lstep_session *session, lstep_player player, lstep_bytes input);
/* What has been sent for a side in its present ownership generation, or null. */
const lstep_queue *lstep_input_sent(const lstep_session *session, lstep_player player);
void lstep_input_count_late(lstep_session *session);

/* Each sends what has changed: with a turn that a side ends, with a predicted turn, or else for the
 * first turn that it can reach. In clock mode a side sends one change for a turn at most. */
bool lstep_input_send_with_end(lstep_session *session, lstep_player player, uint64_t turn);
bool lstep_input_send_aimed(lstep_session *session, uint64_t aim);
bool lstep_input_send_unpredicted(lstep_session *session);

/* The first turn whose time, `origin_us` for turn 0, is not before `time_us`. */
static inline uint64_t lstep_first_turn_from(int64_t origin_us, uint64_t period_us,
                                             uint64_t time_us)
{
    const int64_t since_us = (int64_t)time_us - origin_us;
    return since_us > 0 ? ((uint64_t)since_us + period_us - 1) / period_us : 0;
}

#endif
