/* The receiving half of a stream: records are taken strictly in order, and the headers give the
 * loss and the round trip. */
#include "protocol/link/stream.h"

enum { MILLION = 1000000, LOSS_MEMORY = 256, OUTAGE_DATAGRAMS = 12, FIRST_LOSS_PPM = 50000 };

uint8_t lstep_stream_loss_to_cover(const lstep_stream *stream)
{
    /* A few datagrams say little, and a stall costs more than a copy. */
    const uint64_t ppm =
        lstep_max(stream->loss_ppm, stream->loss_samples < LOSS_MEMORY / 2 ? FIRST_LOSS_PPM : 0);
    return (uint8_t)((ppm * LSTEP_LOSS_SCALE + MILLION / 5) / MILLION);
}

lstep_stream lstep_stream_open(lstep_link link, uint32_t token, lstep_packet_type direction,
                               uint64_t acked, uint64_t received)
{
    lstep_stream stream = {.link = link,
                           .token = token,
                           .direction = direction,
                           .acked = acked,
                           .sent = acked,
                           .received = received};
    stream.loss_there = lstep_stream_loss_to_cover(&stream);
    return stream;
}

static void sample_loss(lstep_stream *stream, bool lost)
{
    stream->loss_samples += stream->loss_samples < LOSS_MEMORY;
    if (lost)
        stream->loss_ppm += (MILLION - stream->loss_ppm) / stream->loss_samples;
    else
        stream->loss_ppm -= (stream->loss_ppm + stream->loss_samples - 1) / stream->loss_samples;
}

static void measure_loss(lstep_stream *stream, uint16_t serial, bool newest)
{
    if (!newest) {
        /* It was counted as lost, and was only late. */
        stream->loss_ppm -= (uint32_t)lstep_min(stream->loss_ppm, MILLION / stream->loss_samples);
        return;
    }
    const unsigned missed = (uint16_t)(serial - stream->serial_heard - 1);
    stream->serial_heard = serial;
    /* More copies would not have bridged an outage. */
    for (unsigned i = 0; stream->loss_samples && missed < OUTAGE_DATAGRAMS && i < missed; i++)
        sample_loss(stream, true);
    sample_loss(stream, false);
}

/* Datagrams that are read in one step have waited in the socket, the newest least. So a step gives
 * one sample, its shortest. */
static void sample_round_trip(lstep_stream *stream, uint32_t sample_us, uint64_t now_us)
{
    if (stream->sampled_us != now_us) {
        stream->sampled_us = now_us;
        stream->earlier_round_trip_us = stream->round_trip_us;
        stream->earlier_sample_us = stream->last_sample_us;
    } else if (sample_us >= stream->last_sample_us) {
        return;
    }
    const uint64_t known_us = stream->earlier_round_trip_us;
    /* The cap keeps one frozen moment from slowing repairs for long after; two are a longer path.
     */
    const uint64_t cap_us =
        lstep_max(known_us * 2 + 20000, lstep_min(stream->earlier_sample_us, MILLION));
    stream->round_trip_us =
        (uint32_t)(known_us ? (known_us * 7 + lstep_min(sample_us, cap_us) + 7) / 8
                            : lstep_min(sample_us, MILLION));
    stream->last_sample_us = sample_us;
}

static bool measure_round_trip(lstep_stream *stream, const lstep_flow *flow, uint64_t now_us,
                               uint64_t woke_us)
{
    if (!flow->echo_us)
        return false;
    const bool fresh = flow->echo_us != stream->echo_heard;
    stream->echo_heard = flow->echo_us;
    const uint32_t whole_us = lstep_stamp(now_us) - flow->echo_us;
    if ((fresh || stream->sampled_us == now_us) && whole_us <= now_us - woke_us)
        sample_round_trip(stream, whole_us > flow->held_us ? whole_us - flow->held_us : 1, now_us);
    return fresh;
}

bool lstep_stream_hear(lstep_stream *stream, const lstep_flow *flow, uint64_t now_us,
                       uint64_t woke_us)
{
    if (flow->ack > stream->acked && flow->ack <= stream->sent) {
        stream->acked = flow->ack;
        stream->progress_us = now_us;
    }
    stream->announced = lstep_max(stream->announced, flow->first + flow->count - 1);
    stream->ack_owed |= flow->count > 0;
    if (!flow->serial)
        return false;

    const bool newest = !stream->stamp_heard || flow->stamp_us - stream->stamp_heard < INT32_MAX ||
                        now_us - stream->stamp_heard_us > INT32_MAX / 2;
    measure_loss(stream, flow->serial, newest);
    if (!newest)
        return false;
    stream->stamp_heard = flow->stamp_us;
    stream->stamp_heard_us = now_us;
    stream->loss_there = flow->loss;
    stream->gap_there = flow->gap;
    return measure_round_trip(stream, flow, now_us, woke_us);
}

bool lstep_stream_next(lstep_stream *stream, lstep_flow *flow, lstep_bytes *record)
{
    while (flow->count && flow->first <= stream->received + 1) {
        *record = lstep_flow_next(flow);
        flow->count--;
        if (flow->first++ > stream->received) {
            stream->received++;
            return true;
        }
    }
    return false;
}
