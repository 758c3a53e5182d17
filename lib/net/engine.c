#include "net/engine.h"

#include "net/platform.h"
#include "net/seal.h"

#include <string.h>

#if ENET_VERSION < ENET_VERSION_CREATE(1, 3, 17)
#error "lockstep needs ENet 1.3.17 or later"
#endif

/* A frame is what ENet would send, less the first half of its header: that names the peer, which
 * the seal has done already. */
enum {
    TIME_BYTES = 2,
    MTU = LSTEP_PLAIN_BYTES_MAX + sizeof(ENetProtocolHeader) - TIME_BYTES,
    RELIABLE_WINDOW = 64 << 10,
    CHUNKS_IN_FLIGHT_MAX = 256, /* ENet walks them; past this, small messages share chunks. */
    SOCKET_BUFFER_BYTES = 4 << 20,
    RESEND_MARGIN_MS = 10,
    RESEND_MS_MAX = 3000,
    BACKOFF_MS_MAX = 500,
    TRIES_BEFORE_BACKOFF = 3
};
_Static_assert(LSTEP_CHUNK_BYTES_MAX ==
                   MTU - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment),
               "ENet would split a larger chunk");

/* Null shows ENet no link at all. */
static void show(lstep_engine *engine, lstep_channels *channels)
{
    engine->host->peers = channels ? &channels->peer : engine->spare_peer;
    engine->host->peerCount = channels ? 1 : 0;
}

static int intercept(ENetHost *host, ENetEvent *event)
{
    lstep_engine *engine = host->compressor.context;
    engine->took_frame = false;
    engine->hooks.arrived(engine->hooks.user, lstep_address_from_enet(host->receivedAddress),
                          (lstep_bytes){host->receivedData, host->receivedDataLength});
    event->type = ENET_EVENT_TYPE_CONNECT; /* Any event makes ENet stop after this datagram. */
    return engine->took_frame ? 0 : 1;
}

/* ENet's compressor is its one hook on the way out. This one compresses nothing: it puts the
 * sealed datagram in place of the buffers that ENet is about to send. */
static size_t divert(void *context, const ENetBuffer *commands, size_t count, size_t size,
                     enet_uint8 *frame, size_t limit)
{
    lstep_engine *engine = context;
    ENetHost *host = engine->host;
    (void)limit; /* `frame` has room for ENet's largest datagram. */
    lstep_put_be(frame, host->serviceTime, TIME_BYTES);
    for (size_t i = 0, at = TIME_BYTES; i < count; at += commands[i++].dataLength)
        lstep_copy(frame + at, commands[i].data, commands[i].dataLength);
    engine->hooks.wrap(host->peers->data, (lstep_bytes){frame, TIME_BYTES + size},
                       &engine->scratch);

    host->buffers[0].data = engine->scratch.data;
    host->buffers[0].dataLength = engine->scratch.size;
    host->bufferCount = 1;
    if (host->socket != ENET_SOCKET_NULL) {
        lstep_traffic_add(&engine->outlet.sent, engine->scratch.size);
        return 0;
    }
    /* Without its socket, ENet's own send fails and ends its pass. */
    lstep_outlet_send(&engine->outlet, lstep_address_from_enet(host->peers->address),
                      lstep_datagram_bytes(&engine->scratch));
    engine->was_cut_short = true;
    return 0;
}

static lstep_result bind_socket(lstep_engine *engine, const lstep_net_options *options,
                                lstep_failure *failure)
{
    const ENetSocket socket = engine->host->socket;
    engine->address = (lstep_address){.port = options->port};
    if (options->bind_address && !lstep_parse_ip(options->bind_address, &engine->address.ip))
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                          "bind_address \"%.100s\" is not an IPv4 address", options->bind_address);
    ENetAddress local = lstep_address_to_enet(engine->address);
    if (enet_socket_bind(socket, &local) != 0 || enet_socket_get_address(socket, &local) != 0)
        return lstep_fail(failure, LSTEP_ERR_NET,
                          "cannot bind UDP port %u on %s (%s); set another port or bind_address",
                          (unsigned)options->port,
                          options->bind_address ? options->bind_address : "0.0.0.0",
                          lstep_last_system_error().text);
    engine->address.port = local.port;
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    /* A link's address comes from other peers, and must not make us broadcast. */
    enet_socket_set_option(socket, ENET_SOCKOPT_BROADCAST, 0);
    lstep_keep_from_children(socket);
    return LSTEP_OK;
}

lstep_result lstep_engine_open(lstep_engine *engine, const lstep_net_options *options,
                               lstep_engine_hooks hooks, lstep_failure *failure)
{
    ENetHost *host = enet_host_create(NULL, 1, LSTEP_CHANNEL_COUNT, 0, 0);
    if (!host)
        return lstep_fail(failure, LSTEP_ERR_NET, "cannot make a UDP socket (%s)",
                          lstep_last_system_error().text);
    *engine = (lstep_engine){.host = host, .spare_peer = host->peers, .hooks = hooks};
    host->mtu = MTU;
    host->maximumPacketSize = LSTEP_CHUNK_BYTES_MAX;
    host->intercept = intercept;
    enet_host_compress(host, &(ENetCompressor){.context = engine, .compress = divert});
    lstep_outlet_start(&engine->outlet, host->socket, options);
    return bind_socket(engine, options, failure);
}

void lstep_engine_close(lstep_engine *engine)
{
    if (!engine->host)
        return;
    enet_packet_destroy(engine->chunk);
    lstep_outlet_free(&engine->outlet);
    show(engine, NULL);
    enet_host_destroy(engine->host);
}

bool lstep_engine_read(lstep_engine *engine)
{
    ENetEvent event;
    show(engine, NULL);
    engine->host->receivedAddress = (ENetAddress){0};
    const int outcome = enet_host_service(engine->host, &event, 0);
    if (outcome > 0)
        return true;
    if (outcome == 0 && !lstep_udp_has_sender(engine->host->receivedAddress))
        return false;
    engine->hooks.arrived(engine->hooks.user, (lstep_address){0}, (lstep_bytes){0});
    return true;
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
    return size <= rest.size && command->header.channelID < LSTEP_CHANNEL_COUNT ? size : 0;
}

static bool is_too_early(const ENetPeer *peer, const ENetProtocol *command, uint16_t lead_max)
{
    const uint16_t lead =
        (uint16_t)(ENET_NET_TO_HOST_16(command->header.reliableSequenceNumber) -
                   peer->channels[command->header.channelID].incomingReliableSequenceNumber);
    return lead > lead_max && lead <= INT16_MAX;
}

static void time_bulk(const ENetHost *host, lstep_channels *channels, const ENetProtocol *ack)
{
    const uint16_t sent_ms = ENET_NET_TO_HOST_16(ack->acknowledge.receivedSentTime);
    if (ack->header.channelID == LSTEP_CHANNEL_BULK)
        lstep_pace_acknowledged(&channels->pace, LSTEP_CHUNK_BYTES_MAX,
                                (uint16_t)(host->serviceTime - sent_ms), host->serviceTime);
}

bool lstep_engine_take_frame(lstep_engine *engine, lstep_channels *channels, lstep_bytes frame,
                             uint16_t lead_max)
{
    ENetHost *host = engine->host;
    size_t kept = sizeof(ENetProtocolHeader);
    if (frame.size <= TIME_BYTES)
        return false;
    lstep_put_be(host->receivedData, ENET_PROTOCOL_HEADER_FLAG_SENT_TIME, kept - TIME_BYTES);
    memcpy(host->receivedData + kept - TIME_BYTES, frame.data, TIME_BYTES);
    for (size_t at = TIME_BYTES, size = 0; at < frame.size; at += size) {
        ENetProtocol command;
        size = read_command((lstep_bytes){frame.data + at, frame.size - at}, &command);
        if (!size)
            return false;
        if (command.header.command == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE)
            time_bulk(host, channels, &command);
        else if (is_too_early(&channels->peer, &command, lead_max))
            continue;
        memcpy(host->receivedData + kept, frame.data + at, size);
        kept += size;
    }
    host->receivedDataLength = kept;
    host->receivedAddress = channels->peer.address;
    show(engine, channels);
    engine->took_frame = true;
    return true;
}

bool lstep_engine_next_chunk(lstep_engine *engine, lstep_chunk *chunk)
{
    ENetEvent event;
    enet_packet_destroy(engine->chunk);
    engine->chunk = NULL;
    if (enet_host_check_events(engine->host, &event) <= 0)
        return false;
    engine->chunk = event.packet;
    *chunk = (lstep_chunk){
        event.peer->data, event.channelID, {event.packet->data, event.packet->dataLength}};
    return true;
}

/* As enet_host_create() makes its own. */
static void make_peer(ENetHost *host, ENetPeer *peer)
{
    *peer = (ENetPeer){.host = host};
    enet_list_clear(&peer->acknowledgements);
    enet_list_clear(&peer->sentReliableCommands);
    enet_list_clear(&peer->outgoingCommands);
    enet_list_clear(&peer->dispatchedCommands);
#if ENET_VERSION == ENET_VERSION_CREATE(1, 3, 17)
    enet_list_clear(&peer->sentUnreliableCommands);
#else
    enet_list_clear(&peer->outgoingSendReliableCommands);
#endif
    enet_peer_reset(peer);
}

bool lstep_channels_open(lstep_engine *engine, lstep_channels *channels, void *owner,
                         lstep_address address, uint32_t round_trip_ms)
{
    ENetPeer *peer = &channels->peer;
    const ENetAddress remote = lstep_address_to_enet(address);
    make_peer(engine->host, peer);
    show(engine, channels);
    if (!enet_host_connect(engine->host, &remote, LSTEP_CHANNEL_COUNT, 0))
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
    /* The lanes share ENet's window, so it is kept too wide to ever hold one of them up. */
    peer->windowSize = 2 * (RELIABLE_WINDOW + LSTEP_BULK_WINDOW_MAX);
    peer->packetThrottleDeceleration = 0;
    /* ENet reads the wall clock, which may jump; the link keeps its own deadlines. */
    enet_peer_timeout(peer, 0, UINT32_MAX, UINT32_MAX);
    enet_peer_ping_interval(peer, UINT32_MAX);
    lstep_pace_start(&channels->pace);
    return true;
}

void lstep_channels_close(lstep_channels *channels)
{
    if (channels->peer.data)
        enet_peer_reset(&channels->peer);
    channels->peer.data = NULL;
}

size_t lstep_channels_room(const lstep_channels *channels, unsigned channel)
{
    const size_t window = channel == LSTEP_CHANNEL_BULK ? channels->pace.window : RELIABLE_WINDOW;
    const lstep_flight *flight = &channels->flights[channel];
    return flight->chunks < CHUNKS_IN_FLIGHT_MAX ? window - lstep_min(window, flight->bytes) : 0;
}

static void land(ENetPacket *packet)
{
    lstep_flight *flight = packet->userData;
    flight->bytes -= packet->dataLength;
    flight->chunks--;
}

bool lstep_channels_queue(lstep_channels *channels, unsigned channel, lstep_bytes chunk)
{
    ENetPacket *packet = enet_packet_create(chunk.data, chunk.size, ENET_PACKET_FLAG_RELIABLE);
    if (!packet || enet_peer_send(&channels->peer, (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet);
        return false;
    }
    lstep_flight *flight = &channels->flights[channel];
    if (channel == LSTEP_CHANNEL_BULK && !flight->chunks)
        lstep_pace_resume(&channels->pace, enet_time_get());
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

uint32_t lstep_channels_transmit(lstep_engine *engine, lstep_channels *channels)
{
    ENetHost *host = engine->host;
    ENetList *sent = &channels->peer.sentReliableCommands;
    show(engine, channels);
    if (lstep_outlet_is_impaired(&engine->outlet))
        host->socket = ENET_SOCKET_NULL;
    do {
        engine->was_cut_short = false;
        enet_host_flush(host);
    } while (engine->was_cut_short);
    host->socket = engine->outlet.socket;

    uint32_t wait_ms = UINT32_MAX;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent); at = at->next) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        const uint32_t after_ms = resend_after_ms(&channels->peer, command->sendAttempts);
        const uint32_t age_ms = host->serviceTime - command->sentTime;
        command->roundTripTimeout = after_ms;
        wait_ms = (uint32_t)lstep_min(wait_ms, after_ms - lstep_min(after_ms, age_ms));
    }
    return wait_ms;
}

void lstep_channels_resend(lstep_engine *engine, lstep_channels *channels)
{
    /* Only a service looks for overdue chunks. With no socket it cannot go on to read. */
    show(engine, channels);
    channels->peer.nextTimeout = enet_time_get();
    engine->host->socket = ENET_SOCKET_NULL;
    enet_host_service(engine->host, NULL, 0);
    engine->host->socket = engine->outlet.socket;
}
