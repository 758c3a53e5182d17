#include "net/engine.h"

#include "base/assert.h"
#include "crypto/encryption.h"

#include <string.h>

#if ENET_VERSION < ENET_VERSION_CREATE(1, 3, 17)
#error "lockstep needs ENet 1.3.17 or later"
#endif

/* A frame is what ENet would send, less the first half of its header: that names the peer, which
 * the head of the datagram has done already. */
enum {
    STAMP_BYTES = 2,
    MTU = LSTEP_PLAIN_BYTES_MAX + sizeof(ENetProtocolHeader) - STAMP_BYTES,
    CHANNEL_COUNT = 1,
    WINDOW = 64 << 10,
    CHUNKS_IN_FLIGHT_MAX = 256, /* ENet walks them; past this, small messages share chunks. */
    RESEND_MARGIN_MS = 10,
    RESEND_MS_MAX = 3000,
    BACKOFF_MS_MAX = 500,
    TRIES_BEFORE_BACKOFF = 3,
    LONG_AGO_MS = 12 * 3600 * 1000 /* ENet takes a day ago for the future. */
};
_Static_assert(LSTEP_CHUNK_BYTES_MAX ==
                   MTU - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment),
               "ENet would split a larger chunk");

/* Null shows ENet no link at all. */
static void show(lstep_engine *engine, lstep_channel *channel)
{
    engine->host->peers = channel ? &channel->peer : engine->spare_peer;
    engine->host->peerCount = channel ? 1 : 0;
}

/* ENet has read a byte, and this puts the frame in its place. */
static int intercept(ENetHost *host, ENetEvent *event)
{
    lstep_engine *engine = host->compressor.context;
    if (!engine->receiver)
        return -1;
    show(engine, engine->receiver);
    host->receivedAddress = engine->receiver->peer.address;
    host->receivedDataLength = engine->arriving.size;
    memcpy(host->receivedData, engine->arriving.data, engine->arriving.size);
    host->serviceTime = engine->now_ms;    /* By which it times round trips. */
    event->type = ENET_EVENT_TYPE_CONNECT; /* Any event makes ENet stop after this frame. */
    engine->receiver = NULL;
    return 0;
}

/* ENet's compressor is its one hook on the way out. This one compresses nothing: it takes the frame
 * that ENet is about to send. ENet's own send then fails for lack of a socket, and ends its pass.
 */
static size_t divert(void *context, const ENetBuffer *commands, size_t count, size_t size,
                     enet_uint8 *frame, size_t limit)
{
    lstep_engine *engine = context;
    (void)limit; /* `frame` has room for ENet's largest datagram. */
    lstep_put_be(frame, engine->now_ms, STAMP_BYTES);
    for (size_t i = 0, at = STAMP_BYTES; i < count; at += commands[i++].dataLength)
        lstep_copy(frame + at, commands[i].data, commands[i].dataLength);
    engine->send(engine->user, engine->host->peers->data, (lstep_bytes){frame, STAMP_BYTES + size});
    engine->host->bufferCount = 1;
    engine->has_sent = true;
    return 0;
}

lstep_result lstep_engine_open(lstep_engine *engine, const lstep_allocator *allocator,
                               size_t frame_bytes_max, lstep_frame_sender *send, void *user,
                               lstep_failure *failure)
{
    *engine = (lstep_engine){.port.allocator = allocator, .send = send, .user = user};
    lstep_result result = lstep_enet_check(failure);
    if (!result)
        result = lstep_enet_port_open(&engine->port, failure);
    if (result)
        return result;
    lstep_enet_port_enter(&engine->port);
    ENetHost *host = engine->host = enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0);
    if (!host && engine->port.lacked_memory)
        return lstep_fail_memory(failure);
    if (!host)
        return lstep_fail(failure, LSTEP_ERR_NET, "ENet cannot get a UDP socket or its memory");
    enet_socket_destroy(host->socket);
    host->socket = ENET_SOCKET_NULL;
    engine->spare_peer = host->peers;
    host->mtu = (enet_uint32)(MTU - (LSTEP_PLAIN_BYTES_MAX - frame_bytes_max));
    engine->chunk_bytes_max = LSTEP_CHUNK_BYTES_MAX - (MTU - host->mtu);
    host->maximumPacketSize = LSTEP_CHUNK_BYTES_MAX;
    host->intercept = intercept;
    enet_host_compress(host, &(ENetCompressor){.context = engine, .compress = divert});
    return LSTEP_OK;
}

void lstep_engine_close(lstep_engine *engine)
{
    if (engine->host) {
        lstep_enet_port_enter(&engine->port);
        enet_packet_destroy(engine->chunk);
        show(engine, NULL);
        enet_host_destroy(engine->host);
    }
    lstep_enet_port_close(&engine->port);
}

/* The size of the command at the start of `rest`; 0 unless it is a whole chunk or acknowledgement.
 * ENet has ten other commands, of which some allocate on a peer's word. */
static size_t read_command(lstep_bytes rest, ENetProtocol *command)
{
    *command = (ENetProtocol){0};
    memcpy(command, rest.data, lstep_min(rest.size, sizeof command->acknowledge));
    const size_t chunk_size = ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
    size_t size = 0;
    if (command->header.command == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE)
        size = sizeof command->acknowledge;
    else if (command->header.command ==
                 (ENET_PROTOCOL_COMMAND_SEND_RELIABLE | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE) &&
             chunk_size > 0 && chunk_size <= LSTEP_CHUNK_BYTES_MAX)
        size = sizeof command->sendReliable + chunk_size;
    return size <= rest.size && command->header.channelID < CHANNEL_COUNT ? size : 0;
}

static bool is_too_early(const ENetPeer *peer, const ENetProtocol *command, uint16_t lead_max)
{
    const uint16_t lead =
        (uint16_t)(ENET_NET_TO_HOST_16(command->header.reliableSequenceNumber) -
                   peer->channels[command->header.channelID].incomingReliableSequenceNumber);
    return lead > lead_max && lead <= INT16_MAX;
}

/* False if memory ran out. */
static bool hand_over(lstep_engine *engine, lstep_channel *channel, lstep_bytes datagram)
{
    ENetHost *host = engine->host;
    ENetEvent event;
    LSTEP_ASSERT(enet_list_empty(&host->dispatchQueue)); /* Or it would give a chunk instead. */
    lstep_enet_port_enter(&engine->port);
    engine->port.lacked_memory = false;
    engine->receiver = channel;
    engine->arriving = datagram;
    show(engine, NULL); /* A service begins by sending. */
    host->socket = lstep_enet_port_ring(&engine->port);
    (void)enet_host_service(host, &event, 0);
    host->socket = ENET_SOCKET_NULL;
    engine->receiver = NULL;
    engine->arriving = (lstep_bytes){0};
    return !engine->port.lacked_memory;
}

lstep_result lstep_engine_take_frame(lstep_engine *engine, lstep_channel *channel,
                                     lstep_bytes frame, uint16_t lead_max)
{
    uint8_t datagram[MTU];
    size_t kept = sizeof(ENetProtocolHeader);
    if (frame.size <= STAMP_BYTES || frame.size > LSTEP_PLAIN_BYTES_MAX)
        return LSTEP_ERR_PROTOCOL;
    lstep_put_be(datagram, ENET_PROTOCOL_HEADER_FLAG_SENT_TIME, kept - STAMP_BYTES);
    memcpy(datagram + kept - STAMP_BYTES, frame.data, STAMP_BYTES);
    for (size_t at = STAMP_BYTES, size = 0; at < frame.size; at += size) {
        ENetProtocol command;
        size = read_command((lstep_bytes){frame.data + at, frame.size - at}, &command);
        if (!size)
            return LSTEP_ERR_PROTOCOL;
        if (command.header.command != ENET_PROTOCOL_COMMAND_ACKNOWLEDGE &&
            is_too_early(&channel->peer, &command, lead_max))
            continue;
        memcpy(datagram + kept, frame.data + at, size);
        kept += size;
    }
    return hand_over(engine, channel, (lstep_bytes){datagram, kept}) ? LSTEP_OK : LSTEP_ERR_MEMORY;
}

bool lstep_engine_next_chunk(lstep_engine *engine, lstep_chunk *chunk)
{
    ENetEvent event;
    lstep_enet_port_enter(&engine->port);
    enet_packet_destroy(engine->chunk);
    engine->chunk = NULL;
    if (enet_host_check_events(engine->host, &event) <= 0)
        return false;
    engine->chunk = event.packet;
    *chunk = (lstep_chunk){event.peer->data, {event.packet->data, event.packet->dataLength}};
    return true;
}

/* As enet_host_create() makes its own. */
static void make_peer(ENetHost *host, ENetPeer *peer)
{
    *peer = (ENetPeer){.host = host};
    /* Five lists in a row. One has changed its name, and not at a change of version. */
    _Static_assert(offsetof(ENetPeer, dispatchedCommands) ==
                       offsetof(ENetPeer, acknowledgements) + 4 * sizeof(ENetList),
                   "ENet's peer has other lists");
    for (size_t at = offsetof(ENetPeer, acknowledgements);
         at <= offsetof(ENetPeer, dispatchedCommands); at += sizeof(ENetList))
        enet_list_clear((ENetList *)((char *)peer + at));
    enet_peer_reset(peer);
}

bool lstep_channel_open(lstep_engine *engine, lstep_channel *channel, void *owner,
                        uint32_t round_trip_ms)
{
    ENetPeer *peer = &channel->peer;
    lstep_enet_port_enter(&engine->port);
    engine->port.lacked_memory = false;
    make_peer(engine->host, peer);
    show(engine, channel);
    if (!enet_host_connect(engine->host, &(ENetAddress){0}, CHANNEL_COUNT, 0))
        return false;
    /* The Noise handshake has connected the two ends, so ENet's own would only cost a round trip.
     */
    if (!enet_list_empty(&peer->outgoingCommands))
        enet_free(enet_list_remove(enet_list_begin(&peer->outgoingCommands)));
    enet_peer_on_connect(peer);
    peer->state = ENET_PEER_STATE_CONNECTED;
    peer->outgoingPeerID = 0;
    peer->data = owner;
    peer->roundTripTime = round_trip_ms;
    peer->roundTripTimeVariance = round_trip_ms / 4;
    /* ENet's own window is kept too wide to ever hold a chunk up. */
    peer->windowSize = 4 * WINDOW;
    peer->packetThrottleDeceleration = 0;
    /* ENet reads the wall clock, which may jump; the link keeps its own deadlines. */
    enet_peer_timeout(peer, 0, UINT32_MAX, UINT32_MAX);
    enet_peer_ping_interval(peer, UINT32_MAX);
    return !engine->port.lacked_memory;
}

void lstep_channel_close(lstep_engine *engine, lstep_channel *channel)
{
    lstep_enet_port_enter(&engine->port);
    if (channel->peer.data)
        enet_peer_reset(&channel->peer);
    channel->peer.data = NULL;
}

size_t lstep_channel_room(const lstep_channel *channel)
{
    const lstep_flight *flight = &channel->flight;
    return flight->chunks < CHUNKS_IN_FLIGHT_MAX ? WINDOW - lstep_min(WINDOW, flight->bytes) : 0;
}

static void land(ENetPacket *packet)
{
    lstep_flight *flight = packet->userData;
    flight->bytes -= packet->dataLength;
    flight->chunks--;
}

bool lstep_channel_queue(lstep_engine *engine, lstep_channel *channel, lstep_bytes chunk)
{
    lstep_enet_port_enter(&engine->port);
    ENetPacket *packet = enet_packet_create(chunk.data, chunk.size, ENET_PACKET_FLAG_RELIABLE);
    if (!packet || enet_peer_send(&channel->peer, 0, packet) != 0) {
        enet_packet_destroy(packet);
        return false;
    }
    lstep_flight *flight = &channel->flight;
    flight->bytes += chunk.size;
    flight->chunks++;
    packet->userData = flight;
    packet->freeCallback = land;
    return true;
}

/* ENet doubles the wait at every try and without limit, which makes a link slow to come back. */
static uint32_t resend_after_ms(const ENetPeer *peer, unsigned tries)
{
    const uint64_t margin_ms = lstep_max(UINT64_C(4) * peer->roundTripTimeVariance,
                                         RESEND_MARGIN_MS + peer->roundTripTime / 8);
    const uint64_t first_ms = lstep_min(peer->roundTripTime + margin_ms, RESEND_MS_MAX);
    const uint64_t doublings = lstep_min(tries - lstep_min(tries, TRIES_BEFORE_BACKOFF), 8);
    return (uint32_t)lstep_max(first_ms, lstep_min(first_ms << doublings, BACKOFF_MS_MAX));
}

/* ENet's clock may be the wall clock, so it must not choose when to resend. Each chunk that it has
 * sent gets our time and a timeout that never comes, until we find it overdue. */
static uint32_t time_chunk(const lstep_engine *engine, const ENetPeer *peer,
                           ENetOutgoingCommand *chunk)
{
    if (chunk->roundTripTimeout != UINT32_MAX)
        chunk->sentTime = engine->now_ms;
    chunk->roundTripTimeout = UINT32_MAX;
    const uint32_t after_ms = resend_after_ms(peer, chunk->sendAttempts);
    return after_ms - (uint32_t)lstep_min(after_ms, engine->now_ms - chunk->sentTime);
}

uint32_t lstep_channel_transmit(lstep_engine *engine, lstep_channel *channel)
{
    ENetList *sent = &channel->peer.sentReliableCommands;
    lstep_enet_port_enter(&engine->port);
    show(engine, channel);
    do {
        engine->has_sent = false;
        enet_host_flush(engine->host);
    } while (engine->has_sent);

    uint32_t wait_ms = UINT32_MAX;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent); at = at->next)
        wait_ms = (uint32_t)lstep_min(
            wait_ms, time_chunk(engine, &channel->peer, (ENetOutgoingCommand *)at));
    return wait_ms;
}

void lstep_channel_resend(lstep_engine *engine, lstep_channel *channel)
{
    ENetList *sent = &channel->peer.sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent); at = at->next) {
        ENetOutgoingCommand *chunk = (ENetOutgoingCommand *)at;
        if (!time_chunk(engine, &channel->peer, chunk))
            chunk->roundTripTimeout = 0;
    }
    /* Only a service looks for overdue chunks. With no socket it cannot go on to read. */
    lstep_enet_port_enter(&engine->port);
    show(engine, channel);
    channel->peer.nextTimeout = enet_time_get() - LONG_AGO_MS;
    (void)enet_host_service(engine->host, NULL, 0);
}
