/* ENet, run inside the encryption, where it gives each link its reliable lane. It has no part
 * in sockets, addresses or time: it is handed frames that are authentic, and a hook takes those
 * that it would send. It is shown one link at a time, so that nothing it does scans them all. Only
 * engine.c depends on the insides of ENet's host and peer. */
#ifndef LSTEP_NET_ENGINE_H
#define LSTEP_NET_ENGINE_H

#include "base/buffer.h"
#include "net/enet_port.h"

enum { LSTEP_CHUNK_BYTES_MAX = 1153 };

/* Sent and not acknowledged. */
typedef struct lstep_flight {
    size_t bytes;
    size_t chunks;
} lstep_flight;

typedef struct lstep_channel {
    ENetPeer peer; /* Its `data` is the owner; null while the channel is closed. */
    lstep_flight flight;
} lstep_channel;

/* Sends a frame of ENet commands on the link that `owner` stands for. */
typedef void lstep_frame_sender(void *user, void *owner, lstep_bytes frame);

typedef struct lstep_chunk {
    void *owner;
    lstep_bytes bytes;
} lstep_chunk;

typedef struct lstep_engine {
    ENetHost *host;
    ENetPeer *spare_peer; /* The one that the host was made with. */
    lstep_enet_port port;
    lstep_frame_sender *send;
    void *user;
    uint32_t now_ms;   /* The caller keeps this up, from the monotonic clock. */
    ENetPacket *chunk; /* The last one given out. */
    bool has_sent;
    size_t chunk_bytes_max; /* That it sends. */

    /* A frame that ENet is about to read, with ENet's header. */
    lstep_channel *receiver;
    lstep_bytes arriving;
} lstep_engine;

lstep_result lstep_engine_open(lstep_engine *engine, const lstep_allocator *allocator,
                               size_t frame_bytes_max, lstep_frame_sender *send, void *user,
                               lstep_failure *failure);
/* Close every channel first. Accepts a zeroed engine. */
void lstep_engine_close(lstep_engine *engine);

/* Passes a frame on to ENet, once every chunk has been taken. Fails with LSTEP_ERR_PROTOCOL or
 * LSTEP_ERR_MEMORY. A chunk more than `lead_max` ahead of a gap is left for the sender to repeat.
 */
lstep_result lstep_engine_take_frame(lstep_engine *engine, lstep_channel *channel,
                                     lstep_bytes frame, uint16_t lead_max);

/* The next chunk that has arrived in order. Its bytes are valid until the next call. */
bool lstep_engine_next_chunk(lstep_engine *engine, lstep_chunk *chunk);

bool lstep_channel_open(lstep_engine *engine, lstep_channel *channel, void *owner,
                        uint32_t round_trip_ms);
/* Accepts a channel that is zeroed or closed. */
void lstep_channel_close(lstep_engine *engine, lstep_channel *channel);

/* How many more bytes the channel takes now. */
size_t lstep_channel_room(const lstep_channel *channel);
bool lstep_channel_queue(lstep_engine *engine, lstep_channel *channel, lstep_bytes chunk);

/* Sends chunks and acknowledgements. Returns the milliseconds until lstep_channel_resend() is due,
 * or UINT32_MAX. */
uint32_t lstep_channel_transmit(lstep_engine *engine, lstep_channel *channel);
/* Queues overdue chunks again; transmit afterwards. */
void lstep_channel_resend(lstep_engine *engine, lstep_channel *channel);

#endif
