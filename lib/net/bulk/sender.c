#include "net/bulk/sender.h"

enum {
    ACKS_A_ROUND = 8,
    ACK_DELAY_MS_MAX = 50,
    MARGIN_US = 10000,
    TIMEOUT_US_MAX = 3000000,
    BACKOFF_US_MAX = 500000,
    TIMEOUTS_BEFORE_BACKOFF = 2,
    OUTAGE_TIMEOUTS = 3,
    PROBES = 2,
    REORDERINGS_MAX = 7,
    IDLE_US = 1000000,
    SAMPLE_US_MAX = 60000000,
    KEPT_BYTES_MAX = 64 << 10
};

/* A segment's tag in the queue. */
enum { IN_FLIGHT, LOST, ARRIVED };

/* It comes before a segment's bytes in the queue. */
typedef struct attempt {
    uint64_t sent_us;
    bool is_repeat;
} attempt;

void lstep_bulk_sender_start(lstep_bulk_sender *sender, const lstep_allocator *allocator,
                             lstep_budget *budget, size_t plain_bytes_max)
{
    *sender = (lstep_bulk_sender){.segments = lstep_queue_make(allocator, 0),
                                  .segment_bytes_max = plain_bytes_max - LSTEP_SEGMENT_HEADER_BYTES,
                                  .due_us = UINT64_MAX};
    lstep_congestion_start(&sender->congestion, budget, 0, 0);
}

static void free_segments(lstep_bulk_sender *sender)
{
    const lstep_queue empty =
        lstep_queue_make(sender->segments.bytes.allocator, lstep_queue_end(&sender->segments));
    lstep_queue_free(&sender->segments);
    sender->segments = empty;
}

void lstep_bulk_sender_free(lstep_bulk_sender *sender)
{
    free_segments(sender);
    lstep_congestion_set_waiting(&sender->congestion, 0, 0);
    sender->flight_bytes = sender->lost_bytes = 0;
    sender->due_us = UINT64_MAX;
}

void lstep_bulk_sender_set_path(lstep_bulk_sender *sender, uint64_t round_trip_us, uint64_t now_us)
{
    lstep_budget *budget = sender->congestion.budget;
    lstep_congestion_set_waiting(&sender->congestion, 0, now_us);
    lstep_congestion_start(&sender->congestion, budget, round_trip_us, now_us);
    sender->round_trip_us = round_trip_us;
    sender->deviation_us = round_trip_us / 4;
    sender->reorderings = sender->timeouts = 0;
}

static attempt *attempt_of(const lstep_bulk_sender *sender, uint64_t number)
{
    return lstep_queue_at(&sender->segments, number);
}

static lstep_bytes bytes_of(const lstep_bulk_sender *sender, uint64_t number)
{
    return lstep_queue_bytes(&sender->segments, number, sizeof(attempt));
}

static uint32_t state_of(const lstep_bulk_sender *sender, uint64_t number)
{
    return lstep_queue_slot(&sender->segments, number)->tag;
}

static void set_state(lstep_bulk_sender *sender, uint64_t number, uint32_t state)
{
    const size_t size = bytes_of(sender, number).size;
    uint32_t *tag = &lstep_queue_slot(&sender->segments, number)->tag;
    sender->flight_bytes -= *tag == IN_FLIGHT ? size : 0;
    sender->lost_bytes -= *tag == LOST ? size : 0;
    sender->flight_bytes += state == IN_FLIGHT ? size : 0;
    sender->lost_bytes += state == LOST ? size : 0;
    if (state == LOST)
        sender->first_lost = lstep_min(sender->first_lost, number);
    *tag = state;
}

static void lose_sent_before(lstep_bulk_sender *sender, uint64_t time_us)
{
    const uint64_t end = lstep_queue_end(&sender->segments);
    for (uint64_t number = sender->segments.first; number < end; number++) {
        if (state_of(sender, number) != IN_FLIGHT)
            continue;
        const attempt *last = attempt_of(sender, number);
        if (last->sent_us < time_us) {
            lstep_congestion_settled(&sender->congestion, last->sent_us, true);
            set_state(sender, number, LOST);
        } else if (!last->is_repeat) {
            return; /* All that follow were sent later. */
        }
    }
}

static uint8_t ack_delay_ms(const lstep_bulk_sender *sender)
{
    return (uint8_t)lstep_min(lstep_max(sender->congestion.round_us / ACKS_A_ROUND / 1000, 1),
                              ACK_DELAY_MS_MAX);
}

static uint64_t timeout_due_us(const lstep_bulk_sender *sender)
{
    if (!sender->flight_bytes)
        return UINT64_MAX;
    const uint64_t first_us =
        lstep_min(sender->round_trip_us + lstep_max(4 * sender->deviation_us, MARGIN_US) +
                      ack_delay_ms(sender) * UINT64_C(1000),
                  TIMEOUT_US_MAX);
    const uint64_t doublings =
        lstep_min(sender->timeouts - lstep_min(sender->timeouts, TIMEOUTS_BEFORE_BACKOFF), 8);
    return sender->active_us +
           lstep_max(first_us, lstep_min(first_us << doublings, BACKOFF_US_MAX));
}

/* The answer to a probe tells what has become of the rest. */
static void time_out(lstep_bulk_sender *sender)
{
    const uint64_t end = lstep_queue_end(&sender->segments);
    lose_sent_before(sender, sender->newest_arrived_us + 1);
    sender->timeouts++;
    sender->probes = 0;
    for (uint64_t number = sender->segments.first; number < end && sender->probes < PROBES;
         number++) {
        if (state_of(sender, number) == ARRIVED)
            continue;
        set_state(sender, number, LOST);
        sender->probes++;
    }
}

static uint64_t take_lost(lstep_bulk_sender *sender, uint64_t now_us)
{
    uint64_t number = lstep_max(sender->first_lost, sender->segments.first);
    while (state_of(sender, number) != LOST)
        number++;
    sender->first_lost = number + 1;
    *attempt_of(sender, number) = (attempt){now_us, true};
    set_state(sender, number, IN_FLIGHT);
    return number;
}

static bool cut_segment(lstep_bulk_sender *sender, lstep_bytes *unsent, uint64_t now_us)
{
    const lstep_bytes front = {unsent->data, lstep_min(unsent->size, sender->segment_bytes_max)};
    const attempt first = {now_us, false};
    if (!lstep_queue_push(&sender->segments, IN_FLIGHT, &first, sizeof first, front))
        return false;
    sender->flight_bytes += front.size;
    *unsent = (lstep_bytes){unsent->data + front.size, unsent->size - front.size};
    return true;
}

static uint64_t send_due_us(lstep_bulk_sender *sender, size_t unsent_bytes, uint64_t now_us)
{
    const size_t count = lstep_queue_count(&sender->segments);
    /* After a pause the line may be in other use, and the old window too wide for it. */
    if (unsent_bytes && !count && !sender->congestion.is_limiting &&
        now_us > sender->active_us + IDLE_US)
        lstep_congestion_restart(&sender->congestion, now_us);
    const size_t waiting = sender->lost_bytes + unsent_bytes;
    /* A receiver that has gone silent must not keep its share of the budget. */
    lstep_congestion_set_waiting(&sender->congestion,
                                 sender->timeouts < OUTAGE_TIMEOUTS ? waiting : 0, now_us);
    if (!sender->lost_bytes && (!unsent_bytes || count == LSTEP_SEGMENTS_AHEAD_MAX))
        return UINT64_MAX;
    return sender->probes ? now_us
                          : lstep_congestion_ask(&sender->congestion, sender->flight_bytes, now_us);
}

lstep_result lstep_bulk_sender_next(lstep_bulk_sender *sender, lstep_bytes *unsent, uint64_t now_us,
                                    lstep_segment *segment)
{
    if (timeout_due_us(sender) <= now_us)
        time_out(sender);
    const uint64_t send_us = send_due_us(sender, unsent->size, now_us);
    sender->due_us = lstep_min(send_us, timeout_due_us(sender));
    if (send_us > now_us)
        return LSTEP_ERR_NOT_READY;
    uint64_t number = lstep_queue_end(&sender->segments);
    if (sender->lost_bytes)
        number = take_lost(sender, now_us);
    else if (!cut_segment(sender, unsent, now_us))
        return LSTEP_ERR_MEMORY;

    /* No more will come that the acknowledgement could wait for. */
    const bool is_last = sender->probes || (!sender->lost_bytes && !unsent->size);
    *segment = (lstep_segment){(uint32_t)number, (uint32_t)now_us,
                               is_last ? 0 : ack_delay_ms(sender), bytes_of(sender, number)};
    if (sender->probes)
        sender->probes--;
    else
        lstep_congestion_sent(&sender->congestion, segment->bytes.size);
    sender->active_us = now_us;
    return LSTEP_OK;
}

/* 0 for a stamp that cannot be of a recent sending. */
static uint64_t widen_stamp(uint32_t stamp_us, uint64_t now_us)
{
    const uint32_t age_us = (uint32_t)now_us - stamp_us;
    return age_us <= lstep_min(SAMPLE_US_MAX, now_us) ? now_us - age_us : 0;
}

static void time_round_trip(lstep_bulk_sender *sender, uint64_t sample_us)
{
    const uint64_t error_us =
        lstep_max(sample_us, sender->round_trip_us) - lstep_min(sample_us, sender->round_trip_us);
    sender->deviation_us = (3 * sender->deviation_us + error_us) / 4;
    sender->round_trip_us = (7 * sender->round_trip_us + sample_us) / 8;
}

/* Returns its size. */
static size_t note_arrived(lstep_bulk_sender *sender, uint64_t number, uint64_t now_us)
{
    const attempt *last = attempt_of(sender, number);
    const bool was_only_late =
        state_of(sender, number) == LOST || last->sent_us > sender->newest_arrived_us;
    if (!was_only_late) {
        lstep_congestion_settled(&sender->congestion, last->sent_us, false);
    } else if (!sender->timeouts && now_us > sender->reordered_us + sender->round_trip_us) {
        sender->reorderings += sender->reorderings < REORDERINGS_MAX;
        sender->reordered_us = now_us;
    }
    set_state(sender, number, ARRIVED);
    return bytes_of(sender, number).size;
}

/* Returns how many bytes it covers anew. `next` is the whole of the acknowledgement's. */
static size_t note_arrivals(lstep_bulk_sender *sender, const lstep_bulk_ack *ack, uint64_t next,
                            uint64_t now_us)
{
    lstep_queue *segments = &sender->segments;
    const uint64_t end = lstep_min(next + 8 * ack->map_bytes, lstep_queue_end(segments));
    size_t bytes = 0;
    for (uint64_t number = segments->first; number < end; number++)
        if (state_of(sender, number) != ARRIVED &&
            (number < next || lstep_bulk_ack_has(ack, number - next)))
            bytes += note_arrived(sender, number, now_us);
    uint64_t first = segments->first;
    while (first < end && state_of(sender, first) == ARRIVED)
        first++;
    lstep_queue_drop_before(segments, first);
    if (!lstep_queue_count(segments) && segments->bytes.capacity > KEPT_BYTES_MAX)
        free_segments(sender);
    return bytes;
}

bool lstep_bulk_sender_take_ack(lstep_bulk_sender *sender, const lstep_bulk_ack *ack,
                                uint64_t now_us)
{
    const uint64_t end = lstep_queue_end(&sender->segments);
    const uint32_t behind = (uint32_t)end - ack->next;
    if (behind > lstep_min(end, INT32_MAX))
        return false;
    sender->newest_arrived_us =
        lstep_max(sender->newest_arrived_us, widen_stamp(ack->newest_stamp_us, now_us));
    const size_t bytes = note_arrivals(sender, ack, end - behind, now_us);
    if (sender->timeouts >= OUTAGE_TIMEOUTS)
        lstep_congestion_restart(&sender->congestion, now_us);
    sender->timeouts = sender->probes = 0;
    sender->active_us = now_us;

    const uint64_t reordering_us = (sender->reorderings + 1) * sender->round_trip_us / 4;
    lose_sent_before(sender, sender->newest_arrived_us -
                                 lstep_min(sender->newest_arrived_us, reordering_us));
    const uint64_t sent_us = widen_stamp(ack->quickest_stamp_us, now_us);
    /* One end has slept, and so long a round trip would slow the pacer for many seconds. */
    if (!sent_us || now_us - sent_us > TIMEOUT_US_MAX) {
        lstep_congestion_restart(&sender->congestion, now_us);
        return true;
    }
    time_round_trip(sender, now_us - sent_us);
    /* By a faster clock, it may seem to have been held for longer than it was away. */
    const lstep_delay_sample sample = {sent_us, lstep_min(ack->held_us, now_us - sent_us),
                                       ack->lateness_ms * UINT64_C(1000)};
    lstep_congestion_acknowledged(&sender->congestion, bytes, sample, now_us);
    return true;
}
