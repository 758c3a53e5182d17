#include "base/queue.h"

#include <string.h>

enum { ALIGNMENT = 8 };

static size_t offset_of(const lstep_queue *queue, uint64_t number)
{
    return number < lstep_queue_end(queue) ? lstep_queue_slot(queue, number)->offset
                                           : queue->bytes.size;
}

size_t lstep_queue_span(const lstep_queue *queue, uint64_t from, uint64_t end)
{
    return offset_of(queue, end) - offset_of(queue, from);
}

void *lstep_queue_add(lstep_queue *queue, uint32_t tag, size_t size)
{
    if (size > UINT32_MAX ||
        !LSTEP_RESERVE(queue->bytes.allocator, queue->slots, queue->slots.count + 1))
        return NULL;
    const size_t offset = queue->bytes.size;
    void *record = lstep_buffer_extend(&queue->bytes, (size / ALIGNMENT + 1) * ALIGNMENT);
    queue->bytes.failed = false;
    if (record)
        queue->slots.items[queue->slots.count++] = (lstep_slot){offset, (uint32_t)size, tag};
    return record;
}

bool lstep_queue_push(lstep_queue *queue, uint32_t tag, const void *header, size_t header_size,
                      lstep_bytes body)
{
    uint8_t *record = lstep_queue_add(queue, tag, header_size + body.size);
    if (!record)
        return false;
    lstep_copy(record, header, header_size);
    lstep_copy(record + header_size, body.data, body.size);
    return true;
}

void lstep_queue_restart(lstep_queue *queue, uint64_t first)
{
    queue->bytes.size = queue->slots.count = queue->head = 0;
    queue->first = first;
}

void lstep_queue_drop_before(lstep_queue *queue, uint64_t number)
{
    if (number <= queue->first)
        return;
    if (number >= lstep_queue_end(queue)) {
        lstep_queue_restart(queue, lstep_queue_end(queue));
        return;
    }
    queue->head += number - queue->first;
    queue->first = number;

    /* Moving only when half is dead keeps the cost for each record constant. */
    const size_t dead = queue->slots.items[queue->head].offset;
    if (dead < queue->bytes.size / 2)
        return;
    const size_t count = lstep_queue_count(queue);
    queue->bytes.size -= dead;
    memmove(queue->bytes.data, queue->bytes.data + dead, queue->bytes.size);
    for (size_t i = 0; i < count; i++) {
        queue->slots.items[i] = queue->slots.items[queue->head + i];
        queue->slots.items[i].offset -= dead;
    }
    queue->slots.count = count;
    queue->head = 0;
}

void lstep_queue_drop_from(lstep_queue *queue, uint64_t number)
{
    if (number >= lstep_queue_end(queue))
        return;
    queue->bytes.size = offset_of(queue, number);
    queue->slots.count = queue->head + (number - queue->first);
}

bool lstep_queue_move(lstep_queue *to, lstep_queue *from)
{
    if (!lstep_queue_count(from))
        return true;
    if (!lstep_queue_count(to)) {
        const lstep_queue empty = *to;
        *to = *from;
        *from = empty;
        return true;
    }
    uint64_t number = from->first;
    while (number < lstep_queue_end(from) &&
           lstep_queue_push(to, lstep_queue_slot(from, number)->tag, NULL, 0,
                            lstep_queue_bytes(from, number, 0)))
        number++;
    lstep_queue_drop_before(from, number);
    return !lstep_queue_count(from);
}

void lstep_queue_free(lstep_queue *queue)
{
    lstep_free(queue->bytes.allocator, queue->slots.items);
    lstep_buffer_free(&queue->bytes);
    *queue = lstep_queue_make(queue->bytes.allocator, 0);
}
