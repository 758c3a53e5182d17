/* The allocation's life. It asks for an IPv4 and an IPv6 address and for mobility, and makes do
 * with less. */
#include "relay/parts.h"

#include "transport/address_text.h"

enum {
    UDP = 17,
    FAMILY_IPV6 = 2,
    KEEPALIVE_US = 12000000, /* Within a router's shortest usual timeout, of 30 s, twice. */
    RETRY_US = 500000,
    /* coturn keeps a deleted allocation for a second, which starts anew if it is deleted again. */
    CLEARED_US = 1300000,
    TRUSTED_US = 60000000,
    DOUBLINGS_MAX = 7,
    TRIES_FOR_AN_ADDRESS = 3,
    SILENT_TRIES = 7
};

static void enter(lstep_relay *relay, lstep_relay_state state, uint64_t wait_us)
{
    relay->state = state;
    lstep_request_schedule(&relay->request, relay->outlet->now_us + wait_us);
    if (!lstep_relay_is_up(relay))
        memset(relay->relayed, 0, sizeof relay->relayed);
}

static void start_over(lstep_relay *relay)
{
    const uint64_t wait_us =
        relay->failures ? (uint64_t)RETRY_US << lstep_min(relay->failures - 1, DOUBLINGS_MAX) : 0;
    relay->account = relay->latest;
    relay->server = 0;
    relay->nonce.size = relay->ticket.size = 0;
    enter(relay, LSTEP_RELAY_ALLOCATING, wait_us);
}

void lstep_relay_set_account(lstep_relay *relay, const lstep_relay_account *account)
{
    const uint64_t due_us = relay->request.due_us;
    relay->latest = *account;
    if (relay->state != LSTEP_RELAY_ALLOCATING || !relay->failures)
        return;
    if (!account->servers[0].kind) {
        relay->state = LSTEP_RELAY_IDLE;
        return;
    }
    start_over(relay);
    /* Accounts may come more often than the tries do. */
    relay->request.due_us = lstep_min(relay->request.due_us, due_us);
}

/* The address that last answered, and in time the other. A signed request to allocate waits longer,
 * or a distant server would make two allocations. */
static size_t server_to_ask(const lstep_relay *relay)
{
    const bool is_patient = relay->state == LSTEP_RELAY_ALLOCATING && relay->nonce.size;
    const unsigned round = relay->request.tries / ((unsigned)TRIES_FOR_AN_ADDRESS << is_patient);
    return relay->account.servers[1].kind ? (relay->server + round) % 2 : 0;
}

static void ask(lstep_relay *relay)
{
    const bool allocates = relay->state == LSTEP_RELAY_ALLOCATING;
    lstep_datagram out;
    const size_t server = server_to_ask(relay);
    lstep_request_begin(relay, &relay->request, server,
                        allocates ? LSTEP_STUN_ALLOCATE : LSTEP_STUN_REFRESH, &out);
    if (allocates)
        lstep_stun_add_word(&out, LSTEP_STUN_TRANSPORT, (uint32_t)UDP << 24);
    if (allocates && !relay->lacks_dual) {
        lstep_stun_add_word(&out, LSTEP_STUN_ADDITIONAL_FAMILY, (uint32_t)FAMILY_IPV6 << 24);
        lstep_stun_add_word(&out, LSTEP_STUN_DRAFT_ADDITIONAL_FAMILY, (uint32_t)FAMILY_IPV6 << 24);
    }
    if (allocates ? !relay->lacks_mobility : relay->state == LSTEP_RELAY_MOVING)
        lstep_stun_add(&out, LSTEP_STUN_MOBILITY_TICKET, lstep_stun_text_bytes(&relay->ticket));
    if (relay->state == LSTEP_RELAY_CLEARING)
        lstep_stun_add_word(&out, LSTEP_STUN_LIFETIME, 0);
    lstep_request_send(relay, server, &out);
}

void lstep_relay_want(lstep_relay *relay, bool is_wanted)
{
    relay->is_wanted = is_wanted;
    if (is_wanted || relay->state == LSTEP_RELAY_IDLE)
        return;
    /* Asked once: if that is lost, the allocation runs out by itself. */
    if (lstep_relay_is_up(relay)) {
        enter(relay, LSTEP_RELAY_CLEARING, 0);
        ask(relay);
    }
    enter(relay, LSTEP_RELAY_IDLE, 0);
}

void lstep_relay_recheck(lstep_relay *relay)
{
    if (relay->state == LSTEP_RELAY_ALLOCATED && !relay->request.tries)
        relay->request.due_us = 0;
    else if (relay->request.tries > SILENT_TRIES)
        relay->request.due_us = lstep_min(relay->request.due_us, relay->outlet->now_us + RETRY_US);
}

static const char *server_text(const lstep_relay *relay, char text[LSTEP_ADDRESS_TEXT_BYTES])
{
    return lstep_address_text(&relay->account.servers[relay->server], text);
}

uint64_t lstep_relay_step(lstep_relay *relay)
{
    const uint64_t now_us = relay->outlet->now_us;
    char server[LSTEP_ADDRESS_TEXT_BYTES];
    if (relay->state == LSTEP_RELAY_IDLE ? relay->is_wanted && relay->latest.servers[0].kind
                                         : lstep_relay_is_up(relay) && now_us >= relay->expires_us)
        start_over(relay);
    if (relay->state != LSTEP_RELAY_IDLE && relay->request.due_us <= now_us) {
        if (relay->request.tries == SILENT_TRIES) {
            relay->failures++;
            lstep_describe(&relay->failure, LSTEP_ERR_NO_SERVICE, "the relay at %s does not answer",
                           server_text(relay, server));
        }
        ask(relay);
    }
    /* Requests from a new address would only be refused. */
    if (relay->state != LSTEP_RELAY_MOVING)
        lstep_grants_step(relay);
    if (relay->state == LSTEP_RELAY_IDLE)
        return UINT64_MAX;
    return lstep_min(relay->request.due_us,
                     relay->state == LSTEP_RELAY_MOVING ? UINT64_MAX : relay->grants_due_us);
}

/* A router that restarts can give this peer a housemate's port, and with it the housemate's
 * allocation. That shows as another ticket, or as channels that this peer does not know of. */
static bool leave_foreign_allocation(lstep_relay *relay)
{
    if (relay->state != LSTEP_RELAY_ALLOCATED || relay->outlet->now_us < relay->trusted_until_us)
        return false;
    relay->trusted_until_us = relay->outlet->now_us + TRUSTED_US;
    enter(relay, LSTEP_RELAY_CLEARING, 0);
    return true;
}

static void take_success(lstep_relay *relay, const lstep_stun_message *answer)
{
    if (answer->ticket.size &&
        !lstep_same_bytes(answer->ticket, lstep_stun_text_bytes(&relay->ticket)) &&
        leave_foreign_allocation(relay))
        return;
    if (relay->state == LSTEP_RELAY_CLEARING) {
        relay->nonce.size = relay->ticket.size = 0;
        enter(relay, LSTEP_RELAY_ALLOCATING,
              (uint64_t)CLEARED_US << lstep_min(relay->clearings++, DOUBLINGS_MAX));
        return;
    }
    if (relay->state == LSTEP_RELAY_ALLOCATING)
        for (size_t i = 0; i < LSTEP_COUNT_OF(relay->relayed); i++) {
            relay->relayed[i] = answer->relayed[i];
            relay->relayed[i].kind =
                answer->relayed[i].kind ? LSTEP_ADDRESS_RELAYED : LSTEP_ADDRESS_NONE;
        }
    if (relay->state != LSTEP_RELAY_ALLOCATED)
        lstep_grants_restart(relay);
    if (answer->ticket.size)
        lstep_stun_text_set(&relay->ticket, answer->ticket);
    const uint64_t life_us = lstep_max(answer->lifetime_s, 1) * 1000000;
    relay->expires_us = relay->outlet->now_us + life_us;
    relay->failures = relay->clearings = 0;
    relay->failure.result = LSTEP_OK;
    enter(relay, LSTEP_RELAY_ALLOCATED, lstep_min(KEEPALIVE_US, life_us / 2));
}

static const char *cause_of(unsigned error)
{
    if (error == LSTEP_STUN_UNAUTHENTICATED)
        return "; its secret or its clock is not the rendezvous service's";
    return error == LSTEP_STUN_WRONG_USER
               ? "; an earlier run on this port still holds an allocation"
               : "";
}

static void take_refusal(lstep_relay *relay, unsigned error)
{
    const bool allocates = relay->state == LSTEP_RELAY_ALLOCATING;
    const bool is_taken = error == LSTEP_STUN_MISMATCH || error == LSTEP_STUN_WRONG_USER;
    char server[LSTEP_ADDRESS_TEXT_BYTES];
    if (allocates && error == LSTEP_STUN_NO_MOBILITY && !relay->lacks_mobility) {
        relay->lacks_mobility = true;
        enter(relay, LSTEP_RELAY_ALLOCATING, 0);
    } else if (allocates && (error == LSTEP_STUN_BAD_REQUEST || error == LSTEP_STUN_NO_FAMILY) &&
               !relay->lacks_dual) {
        relay->lacks_dual = true;
        enter(relay, LSTEP_RELAY_ALLOCATING, 0);
    } else if (allocates && is_taken) {
        enter(relay, LSTEP_RELAY_CLEARING, 0);
    } else if (relay->state == LSTEP_RELAY_ALLOCATED && error == LSTEP_STUN_MISMATCH &&
               relay->ticket.size) {
        enter(relay, LSTEP_RELAY_MOVING, 0);
    } else {
        if (!lstep_relay_is_up(relay)) {
            relay->failures++;
            lstep_describe(&relay->failure, LSTEP_ERR_NO_SERVICE,
                           "the relay at %s refuses this peer with error %u%s",
                           server_text(relay, server), error, cause_of(error));
        }
        start_over(relay);
    }
}

bool lstep_relay_receive(lstep_relay *relay, lstep_bytes datagram, lstep_address *peer,
                         lstep_bytes *payload)
{
    lstep_stun_message message;
    if (lstep_read_channel_data(relay, datagram, peer, payload))
        return true;
    if (!lstep_stun_read(datagram, &message))
        return false;
    if (message.kind == LSTEP_STUN_INDICATION) {
        *peer = message.peer;
        *payload = message.payload;
        return message.method == LSTEP_STUN_DATA && peer->kind;
    }
    if (!lstep_request_is_answered(relay, &relay->request, &message)) {
        const bool is_taken = lstep_grants_take_answer(relay, &message);
        if (is_taken && message.error == LSTEP_STUN_MISMATCH)
            lstep_relay_recheck(relay);
        if (is_taken && message.error == LSTEP_STUN_BAD_REQUEST &&
            message.method == LSTEP_STUN_CHANNEL_BIND)
            (void)leave_foreign_allocation(relay);
        return is_taken;
    }
    relay->server = relay->account.servers[1].kind && message.id.bytes[LSTEP_SERVER_BYTE];
    if (message.kind == LSTEP_STUN_SUCCESS)
        take_success(relay, &message);
    else if (!lstep_request_meet_challenge(relay, &relay->request, &message))
        take_refusal(relay, message.error);
    return true;
}

void lstep_relay_free(lstep_relay *relay)
{
    lstep_free(relay->outlet->allocator, relay->grants.items);
}
