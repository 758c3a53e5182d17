/* The sending half of a stream. Nothing is acknowledged that has not been sent, and whatever is not
 * acknowledged is sent again: by repeats, by a repair after a gap, or by an ordered lane. */
#include "protocol/link/stream.h"

enum {
    RECORD_OVERHEAD = 3,
    RELIABLE_RUN_BYTES = 32 << 10,
    RELIABLE_BACKLOG_BYTES = 512 << 10,
    BULK_RUN_BYTES = 96 << 10,
    FAR_BEHIND_BYTES = 16 << 10,
    GATHER_US_MAX = 12000,
    AIMED_GATHER_US = 1000,
    AIMED_SPACING_US_MAX = 10000,
    AIMED_COPIES_MIN = 3,
    IDLE_LAZY_US = 2000,
    IDLE_REPEAT_US = 15000
};

static size_t quick_room(const lstep_contacts *contacts)
{
    return contacts->context->ports.quick_bytes_max - LSTEP_FLOW_HEADER_BYTES_MAX;
}

/* How datagrams line up with turns. */
typedef struct cadence {
    uint64_t gather_us; /* Between two that carry something urgent. */
    uint64_t lazy_us;   /* After any one, until what is not urgent goes by itself. */
    uint64_t repeat_us;
    bool acks_at_once;
} cadence;

static cadence cadence_of(const lstep_contacts *contacts, const lstep_stream *stream)
{
    const bool up = stream->direction == LSTEP_PACKET_UP;
    const uint64_t period_us = lstep_match_period_us(&contacts->log->match);
    if (!period_us || period_us > lstep_heartbeat_us(contacts->context) ||
        contacts->log->match.paused || contacts->log->match.phase != LSTEP_PHASE_RUNNING)
        return (cadence){0, IDLE_LAZY_US, IDLE_REPEAT_US, up};
    /* A little over a turn, so that they ride on the next turn's datagram. A peer with no input
     * to wait for acknowledges at once, as the coordinator's own game waits for that. */
    const uint64_t lazy_us = period_us * 5 / 4;
    return (cadence){up ? lstep_min(period_us * 3 / 4, GATHER_US_MAX) : 0, lazy_us,
                     lstep_max(lazy_us, IDLE_LAZY_US),
                     up && contacts->context->now_us > stream->urgent_us + 2 * period_us};
}

/* Enough that all are lost less than once in a thousand times. */
static unsigned copies_for(uint8_t loss)
{
    const double chance = (double)loss / LSTEP_LOSS_SCALE;
    double all_lost = chance * chance;
    unsigned copies = 2;
    for (; all_lost > 0.001 && copies < LSTEP_COPIES_MAX; copies++)
        all_lost *= chance;
    return copies;
}

unsigned lstep_aimed_copies(const lstep_stream *stream)
{
    return (unsigned)lstep_max(AIMED_COPIES_MIN, copies_for(stream->loss_there));
}

uint64_t lstep_aimed_spacing_us(const lstep_match *match)
{
    return lstep_min(lstep_match_period_us(match) / 2, AIMED_SPACING_US_MAX);
}

/* The last record from `first` to `last` that fits; `first - 1` if none does. */
static uint64_t last_to_fit(const lstep_queue *records, uint64_t first, uint64_t last, size_t room)
{
    uint64_t number = first;
    for (size_t used = 0; number <= last; number++) {
        used += lstep_queue_slot(records, number)->size + RECORD_OVERHEAD;
        if (used > room)
            break;
    }
    return number - 1;
}

static bool any_record(const lstep_feed *feed, uint64_t first, uint32_t mask, uint32_t tag)
{
    for (uint64_t number = first; number <= feed->last; number++)
        if ((lstep_queue_slot(feed->records, number)->tag & mask) == tag)
            return true;
    return false;
}

static lstep_packet packet_of(const lstep_stream *stream, const lstep_feed *feed, uint64_t first,
                              uint64_t last)
{
    return (lstep_packet){.type = stream->direction,
                          .flow = {.token = stream->token,
                                   .ack = stream->received,
                                   .commit_index = feed->committed,
                                   .first = first,
                                   .count = last + 1 - first,
                                   .source = feed->records}};
}

static void wait_for_room(const lstep_contacts *contacts, lstep_stream *stream)
{
    stream->blocked_until_us =
        contacts->context->now_us + lstep_max(1000, stream->round_trip_us / 8);
}

/* Puts everything up to `last` on an ordered lane, as far as its backlog allows. */
static void assure(lstep_contacts *contacts, lstep_stream *stream, const lstep_feed *feed,
                   uint64_t last)
{
    const bool bulk = stream->catching_up;
    uint64_t first = lstep_max(stream->acked, stream->assured) + 1;
    for (; first <= last && lstep_is_alive(contacts->context); first = stream->assured + 1) {
        if (lstep_backlog(contacts, stream->link) >
            (bulk ? LSTEP_BULK_BACKLOG_BYTES : RELIABLE_BACKLOG_BYTES)) {
            wait_for_room(contacts, stream);
            break;
        }
        stream->assured = lstep_max(first, last_to_fit(feed->records, first, last,
                                                       bulk ? BULK_RUN_BYTES : RELIABLE_RUN_BYTES));
        lstep_packet run = packet_of(stream, feed, first, stream->assured);
        if (bulk)
            lstep_transmit_compressed(contacts, stream->link, &run);
        else
            lstep_transmit(contacts, stream->link, LSTEP_LANE_RELIABLE, &run);
    }
    stream->sent = lstep_max(stream->sent, stream->assured);
}

static void send_quick(lstep_contacts *contacts, lstep_stream *stream, const lstep_feed *feed,
                       uint64_t first, uint64_t last)
{
    lstep_packet packet = packet_of(stream, feed, first, last);
    lstep_flow *flow = &packet.flow;
    flow->serial = stream->serial = (uint16_t)(stream->serial % UINT16_MAX + 1);
    flow->stamp_us = lstep_stamp(contacts->context->now_us);
    flow->echo_us = stream->stamp_heard;
    flow->held_us =
        (uint32_t)lstep_min(contacts->context->now_us - stream->stamp_heard_us, UINT32_MAX);
    flow->loss = lstep_stream_loss_to_cover(stream);
    flow->gap = stream->announced > stream->received;
    lstep_transmit(contacts, stream->link, LSTEP_LANE_QUICK, &packet);
    stream->sent_us = contacts->context->now_us;
    stream->commit_index_told = feed->committed;
    stream->ack_owed = false;
}

bool lstep_stream_is_far_behind(const lstep_stream *stream, const lstep_queue *records)
{
    return lstep_queue_span(records, stream->sent + 1, lstep_queue_end(records)) > FAR_BEHIND_BYTES;
}

static uint64_t catch_up(lstep_contacts *contacts, lstep_stream *stream, const lstep_feed *feed)
{
    /* The bulk lane can overtake the SYNC, and the reliable lane the bulk: so wait at both ends. */
    const bool far =
        lstep_queue_span(feed->records, stream->sent + 1, feed->last + 1) > FAR_BEHIND_BYTES;
    stream->catching_up = far || stream->acked < stream->sent;
    const bool sending = far && stream->stamp_heard;
    if (sending && contacts->context->now_us >= stream->blocked_until_us)
        assure(contacts, stream, feed, feed->last);
    stream->barrier = stream->sent;
    if (stream->ack_owed ||
        contacts->context->now_us >= stream->sent_us + lstep_heartbeat_us(contacts->context))
        send_quick(contacts, stream, feed, stream->acked + 1, stream->acked);
    const uint64_t due_us = stream->sent_us + lstep_heartbeat_us(contacts->context);
    return sending && stream->sent < feed->last ? lstep_min(due_us, stream->blocked_until_us)
                                                : due_us;
}

static uint64_t repair_due(const lstep_stream *stream, const cadence *timing)
{
    if (stream->acked == stream->sent)
        return UINT64_MAX;
    const uint64_t trip_us = stream->round_trip_us ? stream->round_trip_us : 100000;
    if (stream->gap_there && stream->acked >= stream->barrier)
        return stream->acked >= stream->repaired_to
                   ? 0
                   : stream->repair_us + trip_us * 5 / 4 + timing->lazy_us;
    return lstep_max(stream->progress_us, stream->repair_us) + trip_us * 3 / 2 +
           2 * timing->repeat_us + 20000;
}

/* Goes back to what is acknowledged, with as much as fits. */
static void repair(lstep_contacts *contacts, lstep_stream *stream, const lstep_feed *feed)
{
    const uint64_t first = stream->acked + 1;
    const uint64_t last = last_to_fit(feed->records, first, feed->last, quick_room(contacts));
    if (last < stream->sent)
        assure(contacts, stream, feed, stream->sent);
    stream->sent = lstep_max(stream->sent, last);
    send_quick(contacts, stream, feed, first, last);
    for (size_t i = 0; i < LSTEP_COPIES_MAX; i++)
        stream->starts[i] = first;
    stream->repeats_left = copies_for(stream->loss_there) - 1;
    stream->repair_us = contacts->context->now_us;
    stream->repaired_to = lstep_max(last, first);
    stream->gap_there = false;
}

static void advance(lstep_contacts *contacts, lstep_stream *stream, const lstep_feed *feed)
{
    const uint64_t fresh = stream->sent + 1;
    const bool fits =
        last_to_fit(feed->records, fresh, feed->last, quick_room(contacts)) == feed->last;
    if (stream->acked == stream->sent)
        stream->progress_us = contacts->context->now_us;
    if (!fits || any_record(feed, fresh, LSTEP_TAG_RELIABLE, LSTEP_TAG_RELIABLE))
        assure(contacts, stream, feed, feed->last);
    if (fits)
        stream->sent = feed->last;
    else
        stream->barrier = stream->sent;

    if (fits && any_record(feed, fresh, LSTEP_TAG_AIMED, LSTEP_TAG_AIMED))
        stream->aimed_repeats_left = lstep_aimed_copies(stream);
    const unsigned copies =
        stream->aimed_repeats_left ? lstep_aimed_copies(stream) : copies_for(stream->loss_there);
    stream->aimed_repeats_left -= stream->aimed_repeats_left > 0;
    if (stream->sent >= fresh)
        stream->repeats_left = fits ? copies - 1 : 0;
    else if (stream->repeats_left)
        stream->repeats_left--;
    memmove(stream->starts + 1, stream->starts, sizeof stream->starts - sizeof *stream->starts);
    stream->starts[0] = fresh;

    const uint64_t floor = lstep_max(stream->acked, stream->barrier) + 1;
    uint64_t first = stream->sent + 1;
    for (unsigned i = 0; i < copies; i++) {
        const uint64_t start = lstep_max(floor, stream->starts[i]);
        if (last_to_fit(feed->records, start, stream->sent, quick_room(contacts)) < stream->sent)
            break;
        first = start;
    }
    send_quick(contacts, stream, feed, first, stream->sent);
}

static bool has_urgent(const lstep_stream *stream, const lstep_feed *feed)
{
    return any_record(feed, stream->sent + 1, LSTEP_TAG_LAZY, 0);
}

static uint64_t advance_due(const lstep_contacts *contacts, const lstep_stream *stream,
                            const lstep_feed *feed, const cadence *timing)
{
    const uint64_t lazy_us = stream->sent_us + timing->lazy_us;
    uint64_t due_us = stream->sent_us + lstep_heartbeat_us(contacts->context);
    if (stream->ack_owed || feed->committed > stream->commit_index_told)
        due_us = lstep_min(due_us, timing->acks_at_once ? 0 : lazy_us);
    if (stream->repeats_left && stream->acked < stream->sent)
        due_us = lstep_min(due_us, stream->sent_us + timing->repeat_us);
    if (stream->aimed_repeats_left && stream->acked < stream->sent)
        due_us = lstep_min(due_us, stream->sent_us + lstep_aimed_spacing_us(&contacts->log->match));
    if (stream->sent == feed->last)
        return due_us;
    const uint64_t gather_us = any_record(feed, stream->sent + 1, LSTEP_TAG_AIMED, LSTEP_TAG_AIMED)
                                   ? lstep_min(timing->gather_us, AIMED_GATHER_US)
                                   : timing->gather_us;
    const uint64_t fresh_us = has_urgent(stream, feed) ? stream->urgent_us + gather_us : lazy_us;
    return lstep_min(due_us, lstep_max(fresh_us, stream->blocked_until_us));
}

uint64_t lstep_stream_send(lstep_contacts *contacts, lstep_stream *stream, const lstep_feed *feed)
{
    LSTEP_ASSERT(stream->link && stream->acked <= stream->sent);
    if (stream->catching_up) {
        const uint64_t due_us = catch_up(contacts, stream, feed);
        if (stream->catching_up)
            return due_us;
    }
    const cadence timing = cadence_of(contacts, stream);
    const bool repairing = repair_due(stream, &timing) <= contacts->context->now_us;
    if (repairing || advance_due(contacts, stream, feed, &timing) <= contacts->context->now_us) {
        if (has_urgent(stream, feed))
            stream->urgent_us = contacts->context->now_us;
        if (repairing)
            repair(contacts, stream, feed);
        else
            advance(contacts, stream, feed);
    }
    return lstep_min(repair_due(stream, &timing), advance_due(contacts, stream, feed, &timing));
}
