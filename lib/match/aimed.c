#include "match/aimed.h"

/* The first that is aimed at the turn or a later one, or the queue's end. */
static uint64_t first_from(const lstep_queue *changes, uint64_t turn)
{
    size_t at = 0;
    LSTEP_BISECT(at, lstep_queue_count(changes), lstep_aim_at(changes, changes->first + at) < turn);
    return changes->first + at;
}

bool lstep_aimed_add(lstep_queue *changes, uint64_t aim, lstep_bytes bytes)
{
    lstep_queue_drop_from(changes, first_from(changes, aim));
    return lstep_queue_push(changes, 0, &aim, sizeof aim, bytes);
}

bool lstep_aimed_find(const lstep_queue *changes, uint64_t turn, uint64_t *number)
{
    const uint64_t end = first_from(changes, turn + 1);
    *number = end - 1;
    return end > changes->first;
}

void lstep_aimed_forget(lstep_queue *changes, uint64_t turn)
{
    uint64_t number = 0;
    if (lstep_aimed_find(changes, turn, &number))
        lstep_queue_drop_before(changes, number);
}
