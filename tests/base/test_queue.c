#include "base/queue.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static size_t allocations;
static bool exhausted;

static void *reallocate(void *user, void *memory, size_t size)
{
    (void)user;
    if (!size) {
        free(memory);
        return NULL;
    }
    allocations++;
    return exhausted ? NULL : realloc(memory, size);
}

static const lstep_allocator counting = {reallocate, NULL};

/* A record's tag, size and bytes all follow from one number. */
static bool push(lstep_queue *queue, uint32_t tag)
{
    uint8_t body[40];
    memset(body, (uint8_t)tag, sizeof body);
    return lstep_queue_push(queue, tag, &tag, sizeof tag, (lstep_bytes){body, tag % sizeof body});
}

static bool holds_run(const lstep_queue *queue, uint32_t tag, size_t count)
{
    for (uint64_t number = queue->first; number < lstep_queue_end(queue); number++, tag++) {
        const uint32_t *header = lstep_queue_at(queue, number);
        const lstep_bytes body = lstep_queue_bytes(queue, number, sizeof tag);
        if ((uintptr_t)header % 8 || *header != tag || body.size != tag % 40 ||
            lstep_queue_slot(queue, number)->tag != tag ||
            (body.size && body.data[body.size - 1] != (uint8_t)tag))
            return false;
    }
    return lstep_queue_count(queue) == count;
}

Test(queue, keeps_its_records_and_stops_allocating_while_it_stays_short)
{
    lstep_queue queue = lstep_queue_make(&counting, 100);
    size_t early_allocations = 0;
    for (uint32_t tag = 100; tag < 5000; tag++) {
        cr_assert(push(&queue, tag) && push(&queue, 7));
        lstep_queue_drop_from(&queue, tag + 1);
        lstep_queue_drop_before(&queue, tag - tag % 23);
        cr_assert(holds_run(&queue, (uint32_t)queue.first, tag + 1 - queue.first));
        early_allocations = tag == 1500 ? allocations : early_allocations;
    }
    cr_assert_eq(allocations, early_allocations);
    lstep_queue_drop_before(&queue, UINT64_MAX);
    cr_assert(queue.first == 5000 && lstep_queue_weight(&queue) == 0);
    lstep_queue_free(&queue);
}

Test(queue, a_move_that_runs_out_of_memory_loses_nothing)
{
    lstep_queue to = lstep_queue_make(&counting, 0);
    lstep_queue from = lstep_queue_make(&counting, 0);
    for (uint32_t tag = 0; tag < 500; tag++)
        cr_assert(push(tag ? &from : &to, tag));
    exhausted = true;
    cr_assert_not(lstep_queue_move(&to, &from));
    const size_t moved = lstep_queue_count(&to);
    cr_assert(holds_run(&to, 0, moved) && holds_run(&from, (uint32_t)moved, 500 - moved));
    exhausted = false;
    cr_assert(lstep_queue_move(&to, &from) && holds_run(&to, 0, 500) && holds_run(&from, 0, 0));
    lstep_queue_free(&to);
    lstep_queue_free(&from);
}
