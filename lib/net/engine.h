/* ENet, run inside the encryption. It keeps the socket and gives each link two reliable channels,
 * but every datagram passes a hook on its way in or out, so ENet parses only what is authentic.
 * It is shown one link at a time, so that nothing it does scans them all.
 * Only engine.c depends on the insides of ENet's host and peer. */
#ifndef LSTEP_NET_ENGINE_H
#define LSTEP_NET_ENGINE_H

#include "net/outlet.h"
#include "net/pace.h"

enum {
    LSTEP_CHANNEL_RELIABLE,
    LSTEP_CHANNEL_BULK,
    LSTEP_CHANNEL_COUNT,
    LSTEP_CHUNK_BYTES_MAX = 1153
};

/* Sent and not acknowledged. */
typedef struct lstep_flight {
    size_t bytes;
    size_t chunks;
} lstep_flight;

typedef struct lstep_channels {
    ENetPeer peer; /* Its `data` is the owner; null while the channels are closed. */
    lstep_flight flights[LSTEP_CHANNEL_COUNT];
    lstep_pace pace;
} lstep_channels;

typedef struct lstep_engine_hooks {
    void *user;
    /* Every datagram that reaches the socket. */
    void (*arrived)(void *user, lstep_address from, lstep_bytes datagram);
    /* Makes the datagram that carries a frame of ENet commands. */
    void (*wrap)(void *owner, lstep_bytes frame, lstep_datagram *datagram);
} lstep_engine_hooks;

typedef struct lstep_chunk {
    void *owner;
    unsigned channel;
    lstep_bytes bytes;
} lstep_chunk;

typedef struct lstep_engine {
    ENetHost *host;
    ENetPeer *spare_peer; /* The one that the host was made with. */
    lstep_engine_hooks hooks;
    lstep_outlet outlet;
    lstep_address address;
    ENetPacket *chunk; /* The last one given out. */
    bool took_frame;
    bool was_cut_short;
    lstep_datagram scratch;
} lstep_engine;

lstep_result lstep_engine_open(lstep_engine *engine, const lstep_net_options *options,
                               lstep_engine_hooks hooks, lstep_failure *failure);
/* Close all channels first. Accepts a zeroed engine. */
void lstep_engine_close(lstep_engine *engine);

/* Gives one datagram to the `arrived` hook, as empty if it is oversized; false if none waits. */
bool lstep_engine_read(lstep_engine *engine);

/* From the `arrived` hook: passes a frame on to ENet. False if it is malformed.
 * A chunk more than `lead_max` ahead of a gap is left for the sender to repeat. */
bool lstep_engine_take_frame(lstep_engine *engine, lstep_channels *channels, lstep_bytes frame,
                             uint16_t lead_max);

/* The next chunk that has arrived in order. Its bytes are valid until the next call. */
bool lstep_engine_next_chunk(lstep_engine *engine, lstep_chunk *chunk);

bool lstep_channels_open(lstep_engine *engine, lstep_channels *channels, void *owner,
                         lstep_address address, uint32_t round_trip_ms);
/* Accepts channels that are zeroed or closed. */
void lstep_channels_close(lstep_channels *channels);

/* How many more bytes the channel takes now. */
size_t lstep_channels_room(const lstep_channels *channels, unsigned channel);
bool lstep_channels_queue(lstep_channels *channels, unsigned channel, lstep_bytes chunk);

/* Sends chunks and acknowledgements. Returns the milliseconds until lstep_channels_resend() is due,
 * or UINT32_MAX. */
uint32_t lstep_channels_transmit(lstep_engine *engine, lstep_channels *channels);
/* Queues overdue chunks again; transmit afterwards. */
void lstep_channels_resend(lstep_engine *engine, lstep_channels *channels);

#endif
