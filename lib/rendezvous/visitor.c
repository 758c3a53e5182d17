#include "rendezvous/visitor.h"

enum {
    REPEAT_US = 80000,
    REPEAT_US_MAX = 4000000,
    IPV4_LEAD_US = 200000, /* Only over IPv4 does the server see what a NAT has made of us. */
    LOSS_US = 500000,      /* For so long, silence is put down to loss. */
    ATTEMPT_US = 4000000,
    COOKIES_FOR_A_HELLO = 2
};

static void send_bytes(lstep_visiting *shared, const lstep_address *to, lstep_bytes datagram)
{
    if (to->kind)
        lstep_outlet_send(shared->outlet, &(lstep_route){.address = *to}, datagram);
}

void lstep_visitor_send(lstep_visiting *shared, lstep_visitor *visitor,
                        lstep_service_message *message)
{
    lstep_datagram datagram;
    if (visitor->has_keys &&
        lstep_service_message_seal(&shared->codec, &visitor->encryption, message, &datagram))
        send_bytes(shared, &visitor->address, lstep_datagram_bytes(&datagram));
}

static void dial(lstep_visiting *shared, lstep_visitor *visitor)
{
    lstep_write_hello(&visitor->handshake, 0, &visitor->server->key);
    visitor->is_dialling = true;
    visitor->is_proving = false;
    visitor->dialled_us = shared->outlet->now_us;
    visitor->attempt_ends_us = visitor->dialled_us + ATTEMPT_US + 2 * visitor->round_trip_us;
}

static void say_hello(lstep_visiting *shared, lstep_visitor *visitor)
{
    const lstep_address *addresses = visitor->server->addresses;
    const lstep_bytes hello = lstep_greeting_bytes(&visitor->handshake.last);
    visitor->cookies_left = COOKIES_FOR_A_HELLO;
    send_bytes(shared, &addresses[LSTEP_IPV4], hello);
    if (!addresses[LSTEP_IPV4].kind ||
        lstep_same_address(&visitor->address, &addresses[LSTEP_IPV6]) ||
        shared->outlet->now_us - visitor->asked_us >= IPV4_LEAD_US + 2 * visitor->round_trip_us)
        send_bytes(shared, &addresses[LSTEP_IPV6], hello);
}

/* The old link is tried beside a new handshake, as the visit may only have been lost. */
static void try_again(lstep_visiting *shared, lstep_visitor *visitor)
{
    const uint64_t now_us = shared->outlet->now_us;
    const uint64_t waited_us = now_us - visitor->asked_us;
    const bool is_greeting = visitor->is_dialling || visitor->is_proving;
    if (is_greeting ? now_us >= visitor->attempt_ends_us
                    : now_us >= visitor->redial_us || !visitor->has_keys)
        dial(shared, visitor);
    if (visitor->is_dialling)
        say_hello(shared, visitor);
    if (visitor->is_proving)
        send_bytes(shared, &visitor->address, lstep_greeting_bytes(&visitor->handshake.last));
    lstep_service_message message = {.type = LSTEP_SERVICE_VISIT, .visit = shared->visit};
    message.visit.serial = visitor->serial;
    lstep_visitor_send(shared, visitor, &message);
    visitor->repeat_us = now_us + lstep_max(lstep_max(REPEAT_US, visitor->round_trip_us / 2),
                                            lstep_min(waited_us / 4, REPEAT_US_MAX));
    visitor->is_listed &= now_us < visitor->heard_us + LSTEP_VISITOR_LIFE_US;
}

void lstep_visitor_ask(lstep_visiting *shared, lstep_visitor *visitor, bool doubts_link)
{
    const uint64_t now_us = shared->outlet->now_us;
    const uint64_t answer_us = lstep_max(REPEAT_US, visitor->round_trip_us * 3 / 2);
    const uint64_t redial_us = now_us + answer_us + (doubts_link ? 0 : LOSS_US);
    visitor->serial++;
    visitor->sent_us = now_us;
    visitor->redial_us = visitor->asked_us ? lstep_min(visitor->redial_us, redial_us) : redial_us;
    visitor->asked_us = visitor->asked_us ? visitor->asked_us : now_us;
    try_again(shared, visitor);
    visitor->repeat_us = now_us + answer_us;
}

uint64_t lstep_visitor_step(lstep_visiting *shared, lstep_visitor *visitor)
{
    if (visitor->asked_us && visitor->repeat_us <= shared->outlet->now_us)
        try_again(shared, visitor);
    return visitor->asked_us ? visitor->repeat_us : UINT64_MAX;
}

void lstep_visitor_leave(lstep_visiting *shared, lstep_visitor *visitor)
{
    lstep_visitor_send(shared, visitor, &(lstep_service_message){.type = LSTEP_SERVICE_GOODBYE});
    const lstep_visitor idle = {.server = visitor->server,
                                .round_trip_us = visitor->round_trip_us,
                                .observed = visitor->observed};
    lstep_wipe(visitor, sizeof *visitor);
    *visitor = idle;
}

static bool take_welcome(lstep_visiting *shared, lstep_visitor *visitor, const lstep_address *from,
                         const uint8_t *welcome)
{
    lstep_encryption encryption = {0};
    const lstep_result result =
        lstep_answer_welcome(&visitor->handshake, &shared->credentials, welcome, &encryption);
    visitor->has_wrong_key |= result == LSTEP_ERR_NOT_FOUND;
    if (result)
        return false;
    visitor->encryption = encryption;
    lstep_wipe(&encryption, sizeof encryption);
    visitor->address = *from;
    visitor->has_keys = visitor->is_proving = true;
    visitor->is_dialling = visitor->has_wrong_key = false;
    visitor->sent_us = shared->outlet->now_us;
    /* The welcome bounds the round trip. A proof from an address that has changed is ignored. */
    visitor->attempt_ends_us = visitor->sent_us + LOSS_US +
                               lstep_min(2 * (visitor->sent_us - visitor->dialled_us), ATTEMPT_US);
    try_again(shared, visitor);
    visitor->repeat_us = shared->outlet->now_us + REPEAT_US;
    return true;
}

static bool take_greeting(lstep_visiting *shared, lstep_visitor *visitor, const lstep_address *from,
                          lstep_bytes datagram)
{
    if (!visitor->is_dialling || !lstep_greeting_is_whole(datagram))
        return false;
    const lstep_datagram_kind kind = lstep_head_kind(datagram.data);
    if (kind != LSTEP_DATAGRAM_REFUSAL)
        return kind == LSTEP_DATAGRAM_WELCOME && take_welcome(shared, visitor, from, datagram.data);
    const lstep_refusal refusal = lstep_read_refusal(datagram.data);
    if (refusal.attempt_id != visitor->handshake.attempt_id)
        return false;
    if (refusal.reason == LSTEP_REFUSAL_COOKIE && visitor->cookies_left) {
        visitor->cookies_left--;
        lstep_set_cookie(&visitor->handshake, refusal.cookie);
        send_bytes(shared, from, lstep_greeting_bytes(&visitor->handshake.last));
    }
    return true;
}

lstep_service_news lstep_visitor_receive(lstep_visiting *shared, lstep_visitor *visitor,
                                         const lstep_address *from, lstep_bytes datagram,
                                         lstep_service_message *message)
{
    if (datagram.size < LSTEP_HEAD_BYTES)
        return LSTEP_HEARD_NONSENSE;
    if (lstep_head_kind(datagram.data) != LSTEP_DATAGRAM_QUICK)
        return take_greeting(shared, visitor, from, datagram) ? LSTEP_HEARD_NOTHING_NEW
                                                              : LSTEP_HEARD_NONSENSE;
    if (!visitor->has_keys ||
        !lstep_service_message_open(&shared->codec, &visitor->encryption, datagram, message))
        return LSTEP_HEARD_NONSENSE;
    if (message->type == LSTEP_SERVICE_INTRODUCE)
        return LSTEP_HEARD_MESSAGE;
    if (message->type != LSTEP_SERVICE_REPLY || !visitor->asked_us)
        return LSTEP_HEARD_NOTHING_NEW;
    const uint64_t now_us = shared->outlet->now_us;
    if (message->reply.serial != visitor->serial)
        return LSTEP_HEARD_NOTHING_NEW;
    visitor->is_proving = visitor->is_dialling = false;
    visitor->asked_us = 0;
    visitor->heard_us = now_us;
    /* A loss makes a sample too long, so the estimate only creeps up. */
    const uint64_t most_us = visitor->round_trip_us ? 2 * visitor->round_trip_us : REPEAT_US_MAX;
    visitor->round_trip_us =
        lstep_min(now_us - visitor->sent_us + 1, lstep_min(most_us, REPEAT_US_MAX / 2));
    visitor->is_listed = message->reply.is_listed;
    return LSTEP_HEARD_MESSAGE;
}
