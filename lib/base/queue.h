/* Numbered records of any size: added at the back, dropped at either end, read anywhere. Memory is
 * reused, so a queue that stays short stops allocating. Any change may move the records. */
#ifndef LSTEP_BASE_QUEUE_H
#define LSTEP_BASE_QUEUE_H

#include "base/buffer.h"

typedef struct lstep_slot {
    size_t offset;
    uint32_t size;
    uint32_t tag;
} lstep_slot;

typedef struct lstep_queue {
    lstep_buffer bytes;
    LSTEP_ARRAY(lstep_slot) slots;
    size_t head;
    uint64_t first; /* The number of the oldest record. */
} lstep_queue;

static inline lstep_queue lstep_queue_make(const lstep_allocator *allocator, uint64_t first)
{
    return (lstep_queue){.bytes.allocator = allocator, .first = first};
}

static inline size_t lstep_queue_count(const lstep_queue *queue)
{
    return queue->slots.count - queue->head;
}

/* The number that the next record will get. */
static inline uint64_t lstep_queue_end(const lstep_queue *queue)
{
    return queue->first + lstep_queue_count(queue);
}

static inline lstep_slot *lstep_queue_slot(const lstep_queue *queue, uint64_t number)
{
    return &queue->slots.items[queue->head + (number - queue->first)];
}

/* Aligned for any of our structs. */
static inline void *lstep_queue_at(const lstep_queue *queue, uint64_t number)
{
    return queue->bytes.data + lstep_queue_slot(queue, number)->offset;
}

/* What follows a header of `skip` bytes in a record. */
static inline lstep_bytes lstep_queue_bytes(const lstep_queue *queue, uint64_t number, size_t skip)
{
    const lstep_slot *slot = lstep_queue_slot(queue, number);
    return (lstep_bytes){queue->bytes.data + slot->offset + skip, slot->size - skip};
}

/* The memory that the records from `from` up to `end` take. */
size_t lstep_queue_span(const lstep_queue *queue, uint64_t from, uint64_t end);

static inline size_t lstep_queue_weight(const lstep_queue *queue)
{
    return lstep_queue_span(queue, queue->first, lstep_queue_end(queue));
}

/* Adds an unset record; null, with the queue unchanged, when memory runs out. */
void *lstep_queue_add(lstep_queue *queue, uint32_t tag, size_t size);
/* Adds a record made of a header, which may be empty, and a body. */
bool lstep_queue_push(lstep_queue *queue, uint32_t tag, const void *header, size_t header_size,
                      lstep_bytes body);

void lstep_queue_drop_before(lstep_queue *queue, uint64_t number);
void lstep_queue_drop_from(lstep_queue *queue, uint64_t number);
/* Empties it, and numbers the next record `first`. */
void lstep_queue_restart(lstep_queue *queue, uint64_t first);

/* Moves every record to the back of `to`, renumbered. When memory runs out the rest stay. */
bool lstep_queue_move(lstep_queue *to, lstep_queue *from);
void lstep_queue_free(lstep_queue *queue);

#endif
