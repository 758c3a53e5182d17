/* One end of a pair of ordered streams on a link: entries go down, items go up.
 *
 * Each quick datagram repeats the last few, so most losses cost nothing. If a whole run is lost the
 * receiver reports the gap, and the sender goes back to what is acknowledged. What goes on the
 * reliable lane starts where the receiver is sure to be, so nothing is ever kept out of order. */
#ifndef LSTEP_PROTOCOL_LINK_STREAM_H
#define LSTEP_PROTOCOL_LINK_STREAM_H

#include "protocol/link/contacts.h"

enum { LSTEP_COPIES_MAX = 8 };

typedef struct lstep_stream {
    lstep_link link; /* 0 while there is no stream. */
    uint32_t token;
    lstep_packet_type direction;

    uint64_t acked;
    uint64_t sent;
    uint64_t assured; /* The last record put on the reliable or bulk lane. */
    uint64_t barrier; /* The last record that went on those lanes alone. */
    uint64_t commit_index_told;
    uint64_t starts[LSTEP_COPIES_MAX]; /* The first new record of each recent datagram. */
    unsigned repeats_left;
    unsigned aimed_repeats_left;
    bool catching_up;
    bool gap_there;
    uint8_t loss_there;
    uint16_t serial;
    uint64_t sent_us;
    uint64_t urgent_us;
    uint64_t progress_us;
    uint64_t repair_us;
    uint64_t repaired_to;
    uint64_t blocked_until_us;

    uint64_t received;
    uint64_t announced;
    bool ack_owed;
    uint16_t serial_heard;
    uint32_t stamp_heard;
    uint64_t stamp_heard_us;
    uint32_t echo_heard;
    uint32_t loss_ppm;
    uint32_t loss_samples;
    uint32_t round_trip_us;
    uint32_t last_sample_us;
    /* The step that took the last sample, and the two figures above as they were before it. */
    uint64_t sampled_us;
    uint32_t earlier_round_trip_us;
    uint32_t earlier_sample_us;
} lstep_stream;

/* What there is to send. */
typedef struct lstep_feed {
    const lstep_queue *records;
    uint64_t last;
    uint64_t committed;
} lstep_feed;

/* Both ends hold everything up to `acked` and `received`. */
lstep_stream lstep_stream_open(lstep_link link, uint32_t token, lstep_packet_type direction,
                               uint64_t acked, uint64_t received);

/* The loss that the other end should allow for, out of LSTEP_LOSS_SCALE. */
uint8_t lstep_stream_loss_to_cover(const lstep_stream *stream);

/* How often an aimed item is sent, and how far apart. */
unsigned lstep_aimed_copies(const lstep_stream *stream);
uint64_t lstep_aimed_spacing_us(const lstep_match *match);

/* Whether so much waits that it should go compressed, on the bulk lane. */
bool lstep_stream_is_far_behind(const lstep_stream *stream, const lstep_queue *records);

/* Sends what is due, and returns when more will be. */
uint64_t lstep_stream_send(lstep_contacts *contacts, lstep_stream *stream, const lstep_feed *feed);

/* Takes a packet's header in. True if it proves that the other end hears this one. */
bool lstep_stream_hear(lstep_stream *stream, const lstep_flow *flow, uint64_t now_us,
                       uint64_t woke_us);

/* The packet's next record that is new and in order. */
bool lstep_stream_next(lstep_stream *stream, lstep_flow *flow, lstep_bytes *record);

#endif
