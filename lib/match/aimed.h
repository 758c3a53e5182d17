/* One side's changes of input, each aimed at a turn. They are records of a queue: the aim, as a
 * uint64_t, and then bytes. Aims rise. */
#ifndef LSTEP_MATCH_AIMED_H
#define LSTEP_MATCH_AIMED_H

#include "base/queue.h"

static inline uint64_t lstep_aim_at(const lstep_queue *changes, uint64_t number)
{
    return *(const uint64_t *)lstep_queue_at(changes, number);
}

static inline lstep_bytes lstep_aimed_bytes(const lstep_queue *changes, uint64_t number)
{
    return lstep_queue_bytes(changes, number, sizeof(uint64_t));
}

/* Replaces those that are aimed at the same turn or a later one. False when memory runs out. */
bool lstep_aimed_add(lstep_queue *changes, uint64_t aim, lstep_bytes bytes);
/* Finds the newest that is due by a turn; false if none is. */
bool lstep_aimed_find(const lstep_queue *changes, uint64_t turn, uint64_t *number);
/* Drops those before that one. */
void lstep_aimed_forget(lstep_queue *changes, uint64_t turn);

#endif
