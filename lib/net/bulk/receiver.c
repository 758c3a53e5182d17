#include "net/bulk/receiver.h"

#include "base/assert.h"

/* On a fast line the sender's delay alone would open its window in large steps. */
enum { UNACKED_MAX = 64 };

void lstep_bulk_receiver_start(lstep_bulk_receiver *receiver, lstep_reassembly *shared)
{
    *receiver = (lstep_bulk_receiver){.shared = shared, .ack_due_us = UINT64_MAX};
}

void lstep_bulk_receiver_free(lstep_bulk_receiver *receiver)
{
    for (size_t i = receiver->given_count; i < receiver->held.count; i++)
        lstep_blob_release(receiver->held.items[i].bytes);
    receiver->shared->held_count -= receiver->held.count - receiver->given_count;
    lstep_free(receiver->shared->allocator, receiver->held.items);
    lstep_bulk_receiver_start(receiver, receiver->shared);
}

static bool is_before(uint32_t a_us, uint32_t b_us)
{
    return a_us - b_us > INT32_MAX;
}

/* The two clocks differ by an unknown amount, which cancels when two segments are compared. */
static void note_arrival(lstep_bulk_receiver *receiver, const lstep_segment *segment,
                         uint64_t now_us)
{
    const bool is_first = !receiver->unacked_count++;
    if (is_first || is_before(receiver->newest_stamp_us, segment->stamp_us))
        receiver->newest_stamp_us = segment->stamp_us;
    if (is_first || !is_before((uint32_t)receiver->quickest_came_us - receiver->quickest_stamp_us,
                               (uint32_t)now_us - segment->stamp_us)) {
        receiver->quickest_stamp_us = segment->stamp_us;
        receiver->quickest_came_us = now_us;
    }
    const uint64_t delay_ms = receiver->unacked_count < UNACKED_MAX ? segment->ack_delay_ms : 0;
    receiver->ack_due_us = lstep_min(receiver->ack_due_us, now_us + 1000 * delay_ms);
}

static bool hold(lstep_bulk_receiver *receiver, uint64_t number, lstep_bytes bytes)
{
    const lstep_allocator *allocator = receiver->shared->allocator;
    size_t at = 0;
    LSTEP_BISECT(at, receiver->held.count, receiver->held.items[at].number < number);
    if (at < receiver->held.count && receiver->held.items[at].number == number)
        return true;
    lstep_blob *copy = LSTEP_RESERVE(allocator, receiver->held, receiver->held.count + 1)
                           ? lstep_blob_copy(allocator, bytes)
                           : NULL;
    if (!copy)
        return false;
    LSTEP_OPEN_GAP(receiver->held, at);
    receiver->held.items[at] = (lstep_held_segment){number, copy};
    receiver->shared->held_count++;
    return true;
}

bool lstep_bulk_receiver_take(lstep_bulk_receiver *receiver, const lstep_segment *segment,
                              bool is_trusted, uint64_t now_us, lstep_bytes *ready)
{
    LSTEP_ASSERT(!receiver->given_count);
    const bool has_room = is_trusted && receiver->shared->held_count < LSTEP_SEGMENTS_HELD_MAX;
    /* A repeat of an old segment wraps round to a large lead. */
    const uint32_t lead = segment->number - (uint32_t)receiver->next;
    note_arrival(receiver, segment, now_us);
    *ready = lead ? (lstep_bytes){0} : segment->bytes;
    receiver->next += !lead;
    return !lead || lead >= (has_room ? LSTEP_SEGMENTS_AHEAD_MAX : LSTEP_SEGMENTS_AHEAD_MIN) ||
           hold(receiver, receiver->next + lead, segment->bytes);
}

bool lstep_bulk_receiver_next(lstep_bulk_receiver *receiver, lstep_bytes *ready)
{
    lstep_reassembly *shared = receiver->shared;
    const size_t given = receiver->given_count;
    lstep_blob_release(shared->given);
    shared->given = NULL;
    if (given < receiver->held.count && receiver->held.items[given].number == receiver->next) {
        shared->given = receiver->held.items[receiver->given_count++].bytes;
        shared->held_count--;
        receiver->next++;
        *ready = lstep_blob_bytes(shared->given);
        return true;
    }
    if (given) {
        receiver->held.count -= given;
        lstep_shift(receiver->held.items, LSTEP_ITEM_SIZE(receiver->held), 0, given,
                    receiver->held.count);
        receiver->given_count = 0;
    }
    return false;
}

bool lstep_bulk_receiver_ack(lstep_bulk_receiver *receiver, uint64_t now_us, lstep_bulk_ack *ack)
{
    if (receiver->ack_due_us > now_us)
        return false;
    *ack = (lstep_bulk_ack){
        .next = (uint32_t)receiver->next,
        .newest_stamp_us = receiver->newest_stamp_us,
        .quickest_stamp_us = receiver->quickest_stamp_us,
        .held_us = (uint32_t)lstep_min(now_us - receiver->quickest_came_us, UINT32_MAX)};
    for (size_t i = receiver->given_count; i < receiver->held.count; i++) {
        const size_t lead = (size_t)(receiver->held.items[i].number - receiver->next);
        ack->map[lead / 8] |= (uint8_t)(1U << lead % 8);
        ack->map_bytes = lead / 8 + 1;
    }
    receiver->unacked_count = 0;
    receiver->ack_due_us = UINT64_MAX;
    return true;
}
