#include "net/dial.h"

#include "net/search.h"

/* Greetings are small, and waiting for a lost one holds up a join or an election. */
enum { EAGER_REPEAT_US = 60000, EAGER_FOR_US = 1000000, PATIENT_REPEAT_US = 200000 };
enum { LAST_ANSWER_US_MAX = 300000 };

lstep_link lstep_net_dial(lstep_net *net, const lstep_destination *destination)
{
    if (net->live_count - net->stranger_count >= net->links_max)
        return 0;
    lstep_connection *link = lstep_link_add(net, LSTEP_LINK_DIALLING);
    if (!link)
        return 0;
    link->path.is_dialler = true;
    link->search.candidates = destination->addresses;
    link->search.given_count = destination->given_count;
    lstep_write_hello(&link->handshake, link->slot, &destination->key);
    lstep_link_schedule(net, link);
    lstep_link_queue_flush(net, link); /* Which knows the time. */
    return link->id;
}

static void say_hello(lstep_net *net, lstep_connection *link)
{
    lstep_route routes[LSTEP_ROUTES_MAX];
    if (!link->search.is_on)
        lstep_search_start(net, link, LSTEP_SEARCH_DIAL);
    const size_t count = lstep_search_routes(net, link, routes);
    link->cookies_left = (unsigned)count;
    for (size_t i = 0; i < count; i++)
        lstep_route_send(&net->internet, &routes[i], lstep_greeting_bytes(&link->handshake.last));
}

void lstep_dial_greet(lstep_net *net, lstep_connection *link)
{
    const uint64_t waited_us = net->now_us - link->greeted_us;
    if (link->state == LSTEP_LINK_DIALLING)
        say_hello(net, link);
    else
        lstep_link_send(net, link, lstep_greeting_bytes(&link->handshake.last));
    link->resend_us =
        net->now_us + (waited_us < EAGER_FOR_US ? EAGER_REPEAT_US : PATIENT_REPEAT_US);
    lstep_link_schedule(net, link);
}

/* The race is over. A link that the game dialled keeps to that address, even if a machine with
 * several has answered from another. */
static void take_route(lstep_connection *link, const lstep_route *from)
{
    lstep_search *search = &link->search;
    const lstep_address *first = search->candidates.items;
    const lstep_address *tried = lstep_addresses_find(&search->candidates, &from->address);
    link->path.route = *from;
    if (search->given_count)
        link->path.given = tried && tried < first + search->given_count ? *tried : *first;
    if (search->given_count && !tried && !search->punched[from->is_via_relay].address.kind)
        link->path.route.address = *first;
    search->given_count = 0;
    search->is_on = false;
}

/* Another peer is at that address, as may be on a private network. */
static void drop_candidate(lstep_search *search, const lstep_address *address)
{
    const lstep_address *found = lstep_addresses_find(&search->candidates, address);
    if (!found)
        return;
    const size_t at = (size_t)(found - search->candidates.items);
    search->given_count -= at < search->given_count;
    LSTEP_REMOVE(search->candidates, at);
}

bool lstep_dial_take_welcome(lstep_net *net, const lstep_route *from, const uint8_t *welcome)
{
    lstep_connection *link = lstep_link_addressed(net, welcome);
    if (!link || link->state != LSTEP_LINK_DIALLING)
        return false;
    const lstep_result result =
        lstep_answer_welcome(&link->handshake, &net->credentials, welcome, &link->encryption);
    if (result == LSTEP_ERR_NOT_FOUND)
        drop_candidate(&link->search, &from->address);
    if (result)
        return false;
    take_route(link, from);
    link->state = LSTEP_LINK_PROVING;
    link->has_keys = true;
    link->is_turned_away = false;
    link->greeted_us = net->now_us;
    link->deadline_us = net->now_us + LSTEP_STRANGER_US;
    lstep_dial_greet(net, link);
    return true;
}

/* A later hello may be on its way to a welcome, which would hold a place at the other end for
 * nothing if this end left now. Its answer comes within a round trip. */
static void give_up_soon(lstep_net *net, lstep_connection *link)
{
    link->is_turned_away = true;
    link->resend_us = UINT64_MAX;
    link->deadline_us = net->now_us + lstep_min(net->now_us - link->greeted_us, LAST_ANSWER_US_MAX);
    lstep_link_schedule(net, link);
}

bool lstep_receive_refusal(lstep_net *net, const lstep_route *from, const uint8_t *datagram)
{
    const lstep_refusal refusal = lstep_read_refusal(datagram);
    lstep_connection *link = lstep_link_addressed(net, datagram);
    if (!link || link->handshake.attempt_id != refusal.attempt_id)
        return false;
    if (link->state == LSTEP_LINK_PROVING && refusal.reason == LSTEP_REFUSAL_PASSWORD) {
        link->has_keys = false; /* The other end's differ, so it could not read a goodbye. */
        lstep_link_close(net, link, LSTEP_ERR_PASSWORD);
    } else if (link->state == LSTEP_LINK_DIALLING && refusal.reason == LSTEP_REFUSAL_FULL) {
        if (!link->is_turned_away)
            give_up_soon(net, link);
    } else if (link->state == LSTEP_LINK_DIALLING && refusal.reason == LSTEP_REFUSAL_COOKIE &&
               !link->is_turned_away && link->cookies_left &&
               refusal.cookie != lstep_peek_hello(link->handshake.last.data).cookie) {
        lstep_set_cookie(&link->handshake, refusal.cookie);
        link->cookies_left--;
        /* Each route has a cookie of its own. */
        if (link->search.candidates.count > 1 ||
            link->search.punched[from->is_via_relay].address.kind)
            lstep_route_send(&net->internet, from, lstep_greeting_bytes(&link->handshake.last));
        else
            lstep_dial_greet(net, link);
    } else {
        return false;
    }
    return true;
}
