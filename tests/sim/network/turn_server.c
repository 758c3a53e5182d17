/* A model of a TURN server with mobility. It is stricter than coturn, as it refuses expired
 * credentials on every request, and takes newer ones in their place. */
#include "relay/parts.h"
#include "sim/harness/world.h"

#include <stdlib.h>

enum {
    LIFE_S = 600,
    PERMISSION_US = 300000000,
    FIRST_PORT = 49152,
    FORBIDDEN = 403,
    NOT_FOUND = 404,
    HEADER_BYTES = 20
};

typedef struct grant {
    lstep_address peer;
    uint16_t channel; /* 0 for a permission alone. */
    uint64_t expires_us;
} grant;

struct sim_allocation {
    lstep_address client;
    lstep_stun_id made_by;
    uint16_t port;
    uint64_t expires_us;
    LSTEP_ARRAY(grant) grants;
};

static const uint8_t realm[] = {'s', 'i', 'm'};

void sim_restart_relay(sim *world)
{
    sim_servers *servers = &world->network.servers;
    LSTEP_EACH (allocation, servers->allocations) {
        free((*allocation)->grants.items);
        free(*allocation);
    }
    servers->allocations.count = 0;
}

/* By its client, or else by its port. */
static sim_allocation *find_allocation(const sim *world, const lstep_address *client, uint16_t port)
{
    LSTEP_EACH (each, world->network.servers.allocations)
        if ((*each)->expires_us > world->now_us &&
            (client ? lstep_same_address(&(*each)->client, client) : (*each)->port == port))
            return *each;
    return NULL;
}

size_t sim_allocation_count(const sim *world)
{
    size_t count = 0;
    LSTEP_EACH (each, world->network.servers.allocations)
        count += (*each)->expires_us > world->now_us;
    return count;
}

static bool permits(const sim *world, const sim_allocation *allocation, const lstep_address *peer)
{
    LSTEP_EACH (each, allocation->grants)
        if (each->expires_us > world->now_us && lstep_same_ip(&each->peer.ip, &peer->ip))
            return true;
    return false;
}

static void send_to_client(sim *world, const sim_datagram *cause, const lstep_address *client,
                           const lstep_datagram *out, bool is_data)
{
    const lstep_address from =
        sim_server_address(true, !lstep_ip_is_v4(&client->ip), SIM_RELAY_PORT);
    sim_send(world, is_data ? cause->origin : SIM_NOBODY, &from, client, lstep_datagram_bytes(out),
             is_data);
}

static void pass_in(sim *world, const sim_datagram *datagram)
{
    const sim_allocation *allocation = find_allocation(world, NULL, datagram->to.port);
    if (!allocation || !permits(world, allocation, &datagram->from))
        return;
    lstep_datagram out;
    lstep_stun_begin(&out, LSTEP_STUN_DATA, LSTEP_STUN_INDICATION, &(lstep_stun_id){{0}});
    lstep_stun_add_address(&out, LSTEP_STUN_PEER, &datagram->from);
    lstep_stun_add(&out, LSTEP_STUN_PAYLOAD, (lstep_bytes){datagram->data, datagram->size});
    LSTEP_EACH (each, allocation->grants)
        if (each->channel && lstep_same_address(&each->peer, &datagram->from)) {
            lstep_put_be(out.data, (uint32_t)each->channel << 16 | datagram->size, 4);
            memcpy(out.data + 4, datagram->data, datagram->size);
            out.size = 4 + datagram->size;
        }
    world->network.servers.relayed_bytes += datagram->size;
    send_to_client(world, datagram, &allocation->client, &out, true);
}

static void pass_out(sim *world, const sim_datagram *datagram, const sim_allocation *allocation,
                     const lstep_address *peer, lstep_bytes payload)
{
    const lstep_address from =
        sim_server_address(true, !lstep_ip_is_v4(&peer->ip), allocation->port);
    if (!permits(world, allocation, peer))
        return;
    world->network.servers.relayed_bytes += payload.size;
    sim_send(world, datagram->origin, &from, peer, payload, true);
}

/* Its data is null if the message lacks it. */
static lstep_bytes attribute_of(const sim_datagram *datagram, lstep_stun_attribute type)
{
    for (size_t at = HEADER_BYTES, size = 0; at < datagram->size; at += 4 + (size + 3) / 4 * 4) {
        size = lstep_get_be(datagram->data + at + 2, 2);
        if (lstep_get_be(datagram->data + at, 2) == type)
            return (lstep_bytes){datagram->data + at + 4, size};
    }
    return (lstep_bytes){0};
}

static bool authenticate(const sim *world, const sim_datagram *datagram,
                         const lstep_stun_message *request, lstep_stun_key *key)
{
    const lstep_bytes user = attribute_of(datagram, LSTEP_STUN_USERNAME);
    lstep_relay_account account = {0};
    char *name = NULL;
    lstep_copy(account.user, user.data, lstep_min(user.size, sizeof account.user - 1));
    const uint64_t expiry_s = strtoull(account.user, &name, 10);
    if (*name != ':' || expiry_s <= sim_wall_s(world) ||
        !lstep_relay_account_issue(&account, world->network.servers.options.relay_secret, expiry_s,
                                   strtoull(name + 1, NULL, 16)))
        return false;
    *key = lstep_stun_key_of(account.user, (lstep_bytes){realm, sizeof realm}, account.password);
    return lstep_stun_is_signed(request, key);
}

/* These three return an error code, or 0. */

static unsigned allocate(sim *world, const sim_datagram *datagram,
                         const lstep_stun_message *request, sim_allocation **allocation)
{
    sim_servers *servers = &world->network.servers;
    if (request->ticket.size)
        return LSTEP_STUN_BAD_REQUEST;
    if (*allocation)
        return memcmp(&(*allocation)->made_by, &request->id, sizeof request->id) == 0
                   ? 0
                   : LSTEP_STUN_MISMATCH;
    *allocation = sim_alloc(sizeof **allocation);
    **allocation = (sim_allocation){.client = datagram->from,
                                    .made_by = request->id,
                                    .port = (uint16_t)(FIRST_PORT + servers->relay_ports++),
                                    .expires_us = world->now_us + LIFE_S * UINT64_C(1000000)};
    SIM_PUSH(servers->allocations, *allocation);
    return 0;
}

static unsigned refresh(sim *world, const sim_datagram *datagram, const lstep_stun_message *request,
                        sim_allocation **allocation)
{
    if (request->ticket.size)
        *allocation = find_allocation(world, NULL, (uint16_t)lstep_get_be(request->ticket.data, 4));
    if (!*allocation)
        return request->ticket.size ? NOT_FOUND : LSTEP_STUN_MISMATCH;
    (*allocation)->client = datagram->from;
    /* Like coturn, it takes a lifetime of 0 as one second. */
    const uint64_t life_s = attribute_of(datagram, LSTEP_STUN_LIFETIME).data ? 1 : LIFE_S;
    (*allocation)->expires_us = world->now_us + life_s * 1000000;
    return 0;
}

static unsigned permit(const sim *world, const sim_datagram *datagram,
                       const lstep_stun_message *request, sim_allocation *allocation)
{
    const lstep_bytes channel = attribute_of(datagram, LSTEP_STUN_CHANNEL);
    const grant given = {request->peer, channel.data ? (uint16_t)lstep_get_be(channel.data, 2) : 0,
                         world->now_us + PERMISSION_US};
    if (!allocation)
        return LSTEP_STUN_MISMATCH;
    if (lstep_ip_is_private(&given.peer.ip))
        return FORBIDDEN;
    LSTEP_EACH (each, allocation->grants) {
        const bool is_same_peer = lstep_same_address(&each->peer, &given.peer);
        if (is_same_peer && each->channel == given.channel) {
            *each = given;
            return 0;
        }
        if (given.channel && (is_same_peer || each->channel == given.channel) &&
            each->expires_us + UINT64_C(2) * PERMISSION_US > world->now_us)
            return LSTEP_STUN_BAD_REQUEST;
    }
    SIM_PUSH(allocation->grants, given);
    return 0;
}

static void answer(sim *world, const sim_datagram *datagram, const lstep_stun_message *request,
                   sim_allocation *allocation)
{
    lstep_stun_key key;
    unsigned error = 0;
    if (!authenticate(world, datagram, request, &key))
        error = LSTEP_STUN_UNAUTHENTICATED;
    else if (request->method == LSTEP_STUN_ALLOCATE)
        error = allocate(world, datagram, request, &allocation);
    else if (request->method == LSTEP_STUN_REFRESH)
        error = refresh(world, datagram, request, &allocation);
    else
        error = permit(world, datagram, request, allocation);
    lstep_datagram out;
    lstep_stun_begin(&out, request->method, error ? LSTEP_STUN_ERROR : LSTEP_STUN_SUCCESS,
                     &request->id);
    if (error) {
        lstep_stun_add_word(&out, LSTEP_STUN_ERROR_CODE, error / 100 << 8 | error % 100);
        lstep_stun_add(&out, LSTEP_STUN_REALM, (lstep_bytes){realm, sizeof realm});
        lstep_stun_add(&out, LSTEP_STUN_NONCE, (lstep_bytes){realm, sizeof realm});
    } else {
        const size_t families =
            attribute_of(datagram, LSTEP_STUN_DRAFT_ADDITIONAL_FAMILY).data ? LSTEP_FAMILIES : 1;
        for (size_t i = 0; request->method == LSTEP_STUN_ALLOCATE && i < families; i++) {
            const lstep_address relayed =
                sim_server_address(true, i == LSTEP_IPV6, allocation->port);
            lstep_stun_add_address(&out, LSTEP_STUN_RELAYED, &relayed);
        }
        lstep_stun_add_word(&out, LSTEP_STUN_LIFETIME, LIFE_S);
        lstep_stun_add_word(&out, LSTEP_STUN_MOBILITY_TICKET, allocation->port);
        lstep_stun_sign(&out, &key);
    }
    send_to_client(world, datagram, &datagram->from, &out, false);
}

void sim_relay_receive(sim *world, const sim_datagram *datagram)
{
    if (datagram->to.port != SIM_RELAY_PORT) {
        pass_in(world, datagram);
        return;
    }
    sim_allocation *allocation = find_allocation(world, &datagram->from, 0);
    lstep_stun_message message;
    const bool is_stun = lstep_stun_read((lstep_bytes){datagram->data, datagram->size}, &message);
    if (is_stun && message.kind == LSTEP_STUN_REQUEST)
        answer(world, datagram, &message, allocation);
    else if (allocation && is_stun)
        pass_out(world, datagram, allocation, &message.peer, message.payload);
    else if (allocation)
        LSTEP_EACH (each, allocation->grants)
            if (each->channel == lstep_get_be(datagram->data, 2))
                pass_out(world, datagram, allocation, &each->peer,
                         (lstep_bytes){datagram->data + 4, datagram->size - 4});
}
