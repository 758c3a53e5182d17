/* Permissions and channels, and the data that goes by them. Each has a request of its own, since a
 * server that denies one address refuses all that come with it. */
#include "relay/parts.h"

#include "crypto/primitives.h"

enum {
    GRANTS_MAX = 4096,
    FIRST_CHANNEL = 0x4000,
    CHANNELS = 0x1000,
    CHANNEL_HEAD_BYTES = 4,
    HELD_US = 300000000, /* A permission's life. A channel lasts longer, and has one with it. */
    RENEW_US = 240000000,
    DENIED_US = 60000000,
    CHANNEL_WANTED_US = 60000000
};

static lstep_relay_grant *find(const lstep_relay *relay, const lstep_address *peer)
{
    LSTEP_EACH (grant, relay->grants)
        if (grant->peer.port == peer->port && lstep_same_ip(&grant->peer.ip, &peer->ip))
            return grant;
    return NULL;
}

static lstep_relay_grant *find_channel(const lstep_relay *relay, uint16_t channel)
{
    LSTEP_EACH (grant, relay->grants)
        if (grant->channel == channel)
            return grant;
    return NULL;
}

/* Numbers go round, since one that has been let go stays bound at the server for a while. */
static uint16_t free_channel(lstep_relay *relay)
{
    for (;;) {
        const uint16_t channel = FIRST_CHANNEL + relay->channels_made++ % CHANNELS;
        if (!find_channel(relay, channel))
            return channel;
    }
}

/* A port of 0 asks for a permission. Null if there is no room. */
static lstep_relay_grant *want(lstep_relay *relay, const lstep_address *peer, uint64_t duration_us)
{
    lstep_relay_grant *grant = find(relay, peer);
    if (!grant) {
        if (relay->grants.count == GRANTS_MAX ||
            !LSTEP_RESERVE(relay->outlet->allocator, relay->grants, relay->grants.count + 1))
            return NULL;
        const lstep_relay_grant added = {.peer = *peer,
                                         .channel = peer->port ? free_channel(relay) : 0};
        grant = &relay->grants.items[relay->grants.count++];
        *grant = added;
        relay->grants_due_us = 0;
    }
    grant->wanted_until_us = lstep_max(grant->wanted_until_us, relay->outlet->now_us + duration_us);
    return grant;
}

void lstep_relay_permit(lstep_relay *relay, const lstep_ip *ip, uint64_t duration_us)
{
    const lstep_address peer = lstep_ip_address(*ip, 0);
    /* Anyone with the invite code can ask for a brief one, so those leave room for the members. */
    if (duration_us >= HELD_US || relay->grants.count < GRANTS_MAX / 2)
        (void)want(relay, &peer, duration_us);
}

static bool has_family_of(const lstep_relay *relay, const lstep_address *peer)
{
    for (size_t i = 0; i < LSTEP_COUNT_OF(relay->relayed); i++)
        if (relay->relayed[i].kind &&
            lstep_ip_is_v4(&relay->relayed[i].ip) == lstep_ip_is_v4(&peer->ip))
            return true;
    return false;
}

static void ask(lstep_relay *relay, lstep_relay_grant *grant)
{
    lstep_datagram out;
    lstep_request_begin(relay, &grant->request, relay->server,
                        grant->channel ? LSTEP_STUN_CHANNEL_BIND : LSTEP_STUN_CREATE_PERMISSION,
                        &out);
    if (grant->channel) {
        lstep_stun_add_word(&out, LSTEP_STUN_CHANNEL, (uint32_t)grant->channel << 16);
        grant->bound_until_us = relay->outlet->now_us + UINT64_C(3) * HELD_US;
    }
    lstep_stun_add_address(&out, LSTEP_STUN_PEER, &grant->peer);
    lstep_request_send(relay, relay->server, &out);
}

void lstep_relay_send(lstep_relay *relay, const lstep_address *to, lstep_bytes datagram)
{
    if (!lstep_relay_is_up(relay) || !has_family_of(relay, to))
        return;
    lstep_relay_grant *grant = want(relay, to, CHANNEL_WANTED_US);
    lstep_datagram out;
    if (grant && grant->held_until_us > relay->outlet->now_us) {
        lstep_put_be(out.data, (uint32_t)grant->channel << 16 | datagram.size, CHANNEL_HEAD_BYTES);
        lstep_copy(out.data + CHANNEL_HEAD_BYTES, datagram.data, datagram.size);
        out.size = CHANNEL_HEAD_BYTES + datagram.size;
    } else {
        /* The request goes first, as it brings the permission that the data needs. */
        if (grant && !grant->request.due_us)
            ask(relay, grant);
        lstep_stun_id id;
        lstep_random(&id, sizeof id);
        lstep_stun_begin(&out, LSTEP_STUN_SEND, LSTEP_STUN_INDICATION, &id);
        lstep_stun_add_address(&out, LSTEP_STUN_PEER, to);
        lstep_stun_add(&out, LSTEP_STUN_PAYLOAD, datagram);
    }
    lstep_send_to_relay(relay, relay->server, &out);
}

bool lstep_read_channel_data(const lstep_relay *relay, lstep_bytes datagram, lstep_address *peer,
                             lstep_bytes *payload)
{
    if (datagram.size < CHANNEL_HEAD_BYTES)
        return false;
    const uint16_t channel = (uint16_t)lstep_get_be(datagram.data, 2);
    const size_t size = lstep_get_be(datagram.data + 2, 2);
    const lstep_relay_grant *grant = channel >= FIRST_CHANNEL ? find_channel(relay, channel) : NULL;
    if (!grant || size > datagram.size - CHANNEL_HEAD_BYTES)
        return false;
    *peer = grant->peer;
    *payload = (lstep_bytes){datagram.data + CHANNEL_HEAD_BYTES, size};
    return true;
}

void lstep_grants_restart(lstep_relay *relay)
{
    relay->grants_due_us = 0;
    LSTEP_EACH (grant, relay->grants) {
        grant->held_until_us = 0;
        lstep_request_schedule(&grant->request, 0);
    }
}

/* A channel is kept until the server has surely let it go, as its peer cannot be bound to another
 * before that. */
static bool is_spent(const lstep_relay_grant *grant, uint64_t now_us)
{
    return grant->wanted_until_us <= now_us && grant->bound_until_us <= now_us;
}

void lstep_grants_step(lstep_relay *relay)
{
    const uint64_t now_us = relay->outlet->now_us;
    size_t kept = 0;
    if (relay->grants_due_us > now_us)
        return;
    relay->grants_due_us = now_us + DENIED_US;
    LSTEP_EACH (grant, relay->grants) {
        if (is_spent(grant, now_us))
            continue;
        if (grant->wanted_until_us > now_us && has_family_of(relay, &grant->peer)) {
            if (grant->request.due_us <= now_us)
                ask(relay, grant);
            relay->grants_due_us = lstep_min(relay->grants_due_us, grant->request.due_us);
        } else if (grant->request.due_us <= now_us) {
            lstep_request_schedule(&grant->request, 0);
        }
        relay->grants.items[kept++] = *grant;
    }
    relay->grants.count = kept;
}

bool lstep_grants_take_answer(lstep_relay *relay, const lstep_stun_message *answer)
{
    const uint64_t now_us = relay->outlet->now_us;
    LSTEP_EACH (grant, relay->grants) {
        if (!lstep_request_is_answered(relay, &grant->request, answer))
            continue;
        if (answer->kind == LSTEP_STUN_SUCCESS) {
            grant->held_until_us = now_us + HELD_US;
            lstep_request_schedule(&grant->request, now_us + RENEW_US);
        } else if (!lstep_request_meet_challenge(relay, &grant->request, answer)) {
            lstep_request_schedule(&grant->request, now_us + DENIED_US);
        }
        relay->grants_due_us = lstep_min(relay->grants_due_us, grant->request.due_us);
        return true;
    }
    return false;
}
