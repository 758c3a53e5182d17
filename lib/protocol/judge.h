/* Comparing the peers' reports of their state. The players' majority is right, and the coordinator
 * wins a tie; observers and latecomers are held against the outcome. */
#ifndef LSTEP_PROTOCOL_JUDGE_H
#define LSTEP_PROTOCOL_JUDGE_H

#include "protocol/serving.h"

void lstep_judge_take(lstep_core *core, lstep_follower *follower, const lstep_item_head *head,
                      lstep_bytes report);

/* A crowd is judged only when `thorough`, as each look costs a pass over it. */
void lstep_judge_step(lstep_core *core, bool thorough);

/* For a new round. */
void lstep_judge_forget(lstep_core *core);

#endif
