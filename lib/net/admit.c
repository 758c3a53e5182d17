#include "net/admit.h"

enum { ABANDONED_US = 1000000 };

typedef struct census {
    const lstep_link_slot *same_attempt;
    uint32_t strangers_there;
    /* Handshakes whose dialler has stopped repeating itself. */
    lstep_connection *abandoned;
    lstep_connection *abandoned_there;
} census;

/* One home has a whole IPv6 /64 to choose from, but this peer's own is a LAN of many players. */
static bool is_same_source(const lstep_route *from, const lstep_address *other)
{
    if (!lstep_address_is_ip(&from->address))
        return lstep_same_address(&from->address, other);
    const lstep_ip *ip = &from->address.ip;
    const bool is_one_machine = lstep_ip_is_v4(ip) || lstep_ip_is_private(ip) ||
                                lstep_same_prefix(ip, &from->local, LSTEP_IP_BITS / 2);
    return lstep_same_prefix(ip, &other->ip, is_one_machine ? LSTEP_IP_BITS : LSTEP_IP_BITS / 2);
}

static census take_census(const lstep_net *net, const lstep_route *from, uint64_t attempt_id)
{
    census found = {0};
    for (uint32_t i = 0; i < net->slot_count; i++) {
        const lstep_link_slot *slot = &net->slots[i];
        if (slot->attempt_id == attempt_id)
            found.same_attempt = slot;
        if (!slot->is_stranger)
            continue;
        const bool is_there = is_same_source(from, &slot->link->path.route.address);
        found.strangers_there += is_there;
        if (slot->link->state == LSTEP_LINK_WELCOMING &&
            net->now_us - slot->link->progress_us >= ABANDONED_US)
            *(is_there ? &found.abandoned_there : &found.abandoned) = slot->link;
    }
    return found;
}

/* False if a limit is reached and no abandoned handshake can give way. */
static bool make_room(lstep_net *net, const census *found)
{
    const bool is_full_there = found->strangers_there >= net->handshakes_per_address_max;
    if (!is_full_there && net->live_count < net->links_max &&
        net->stranger_count < net->handshakes_max)
        return true;
    lstep_connection *dropped =
        is_full_there || found->abandoned_there ? found->abandoned_there : found->abandoned;
    if (dropped)
        lstep_link_forget(net, dropped);
    return dropped != NULL;
}

static bool refuse(lstep_net *net, const lstep_route *to, lstep_hello hello,
                   lstep_refusal_reason reason, uint64_t cookie)
{
    lstep_greeting refusal;
    lstep_write_refusal(&refusal, hello.slot, (lstep_refusal){reason, hello.attempt_id, cookie});
    lstep_route_send(&net->internet, to, lstep_greeting_bytes(&refusal));
    return true;
}

static bool answer(lstep_net *net, lstep_connection *link)
{
    link->progress_us = net->now_us;
    lstep_link_send(net, link, lstep_greeting_bytes(&link->handshake.last));
    return true;
}

static bool welcome(lstep_net *net, lstep_connection *link, const lstep_route *from,
                    const uint8_t *hello)
{
    link->path.route = *from;
    if (!lstep_answer_hello(&link->handshake, &net->credentials, hello, link->slot,
                            &link->encryption)) {
        lstep_link_forget(net, link);
        return false;
    }
    net->slots[link->slot].attempt_id = link->handshake.attempt_id;
    link->deadline_us = net->now_us + LSTEP_STRANGER_US;
    lstep_link_set_stranger(net, link, true);
    lstep_link_schedule(net, link);
    return answer(net, link);
}

bool lstep_receive_hello(lstep_net *net, const lstep_route *from, const uint8_t *datagram)
{
    const lstep_hello hello = lstep_peek_hello(datagram);
    const census found = take_census(net, from, hello.attempt_id);
    if (found.same_attempt) {
        lstep_connection *link = found.same_attempt->link;
        return link && link->state == LSTEP_LINK_WELCOMING &&
               lstep_same_route(&link->path.route, from) && answer(net, link);
    }
    if (!make_room(net, &found))
        return refuse(net, from, hello, LSTEP_REFUSAL_FULL, 0);

    /* The second half of each limit is for diallers who show that they hear us, so hellos from
     * forged addresses cannot keep the others out. */
    if (2 * net->stranger_count >= net->handshakes_max ||
        2 * found.strangers_there >= net->handshakes_per_address_max) {
        uint64_t cookie = 0;
        if (!lstep_check_cookie(net->cookie_key, &from->address, hello, net->now_us, &cookie))
            return refuse(net, from, hello, LSTEP_REFUSAL_COOKIE, cookie);
    }
    lstep_connection *link = lstep_link_add(net, LSTEP_LINK_WELCOMING);
    return link ? welcome(net, link, from, datagram)
                : refuse(net, from, hello, LSTEP_REFUSAL_FULL, 0);
}

static bool check_proof(lstep_net *net, lstep_connection *link, const uint8_t *proof)
{
    const lstep_result result =
        lstep_read_proof(&link->handshake, &net->credentials, proof, &link->encryption);
    if (result == LSTEP_ERR_PASSWORD) {
        link->state = LSTEP_LINK_REFUSING;
        lstep_wipe(&link->handshake.noise, sizeof link->handshake.noise);
        lstep_write_refusal(&link->handshake.last, link->encryption.remote_slot,
                            (lstep_refusal){LSTEP_REFUSAL_PASSWORD, link->handshake.attempt_id, 0});
        return answer(net, link);
    }
    if (result != LSTEP_OK)
        return false;
    link->has_keys = true;
    if (lstep_link_open(net, link))
        lstep_link_send_status(net, link);
    return true;
}

bool lstep_receive_proof(lstep_net *net, const uint8_t *proof)
{
    lstep_connection *link = lstep_link_addressed(net, proof);
    if (!link)
        return false;
    if (link->state == LSTEP_LINK_WELCOMING)
        return check_proof(net, link, proof);
    /* A repeat means that our answer may have been lost. */
    if (link->state == LSTEP_LINK_REFUSING)
        answer(net, link);
    else if (link->state == LSTEP_LINK_OPEN && !link->has_heard)
        lstep_link_send_status(net, link);
    return false;
}
