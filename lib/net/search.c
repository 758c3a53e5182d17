#include "net/search.h"

enum {
    PATIENCE_US = 500000, /* For an answer, round trips aside. */
    LAN_LEAD_US = 250000,
    DIRECT_LEAD_US = 250000, /* Over the relay. */
    DIRECT_LEAD_US_MAX = 1000000,
    REPEAT_US = 100000,
    DOUBLINGS_MAX = 5,
    QUEUED_MAX = 2048,
    PERMIT_US = 30000000,
    ANSWER_COST_US = 2000,
    ANSWER_BURST_US = 2000000,
    /* Past the home's own router, and no further. */
    OPENING_HOPS = 2,
    PUNCH_BYTES = LSTEP_HEAD_BYTES + 8
};

static uint64_t patience_us(const lstep_internet *internet)
{
    const uint64_t by_service_us =
        internet->services ? 2 * lstep_rendezvous_round_trip_us(&internet->services->rendezvous)
                           : 0;
    return PATIENCE_US + 2 * lstep_max(internet->presence.round_trip_us, by_service_us);
}

static bool has_public(const lstep_addresses *addresses)
{
    for (size_t i = 0; i < addresses->count; i++)
        if (lstep_address_is_public(&addresses->items[i]) ||
            addresses->items[i].kind == LSTEP_ADDRESS_RELAYED)
            return true;
    return false;
}

void lstep_search_start(lstep_net *net, lstep_connection *link, lstep_search_kind kind)
{
    const lstep_internet *internet = &net->internet;
    lstep_search *search = &link->search;
    const bool can_ask = lstep_carrier_is_ip(&net->carrier) &&
                         lstep_key_is_set(&link->handshake.remote_key) &&
                         (internet->presence.is_led || lstep_service_introduces(internet));
    search->is_on = true;
    search->kind = kind;
    search->since_us = net->now_us;
    search->introductions = 0;
    search->is_answered = false;
    memset(search->punched, 0, sizeof search->punched);
    lstep_random(&search->token, sizeof search->token);
    search->token = search->token / LSTEP_SLOTS_MAX * LSTEP_SLOTS_MAX + link->slot;

    search->local_us = net->now_us + (search->given_count ? patience_us(internet) : 0);
    search->mapped_us = search->local_us + (can_ask ? patience_us(internet) : 0);
    if (kind == LSTEP_SEARCH_REPAIR || internet->is_relay_only)
        search->relayed_us = search->local_us;
    else
        search->relayed_us =
            kind == LSTEP_SEARCH_DIAL ? search->mapped_us + DIRECT_LEAD_US : UINT64_MAX;
    const bool is_near =
        kind != LSTEP_SEARCH_REPAIR && !internet->is_relay_only && !has_public(&search->candidates);
    search->introduce_us = can_ask ? search->local_us + (is_near ? LAN_LEAD_US : 0) : UINT64_MAX;
}

/* So that whatever has just become possible is tried at once. */
static void hurry(lstep_net *net, lstep_connection *link)
{
    if (link->state == LSTEP_LINK_DIALLING && !link->is_turned_away)
        link->greeted_us = link->resend_us = net->now_us;
    else if (lstep_link_is_open(link))
        link->path.probe_us = net->now_us;
    lstep_link_schedule(net, link);
}

void lstep_search_restart(lstep_net *net, lstep_connection *link)
{
    const lstep_search before = link->search;
    lstep_search_start(net, link, before.kind);
    if (before.kind == LSTEP_SEARCH_DIAL && before.given_count)
        link->search.local_us = before.local_us;
    hurry(net, link);
}

static void introduce(lstep_net *net, const lstep_key *to, lstep_introduction introduction,
                      bool by_match, bool by_service)
{
    const lstep_addresses *own = &net->internet.own;
    introduction.addresses = lstep_addresses_pack(own->items, own->count, &net->own_packed);
    if (by_service)
        lstep_rendezvous_introduce(&net->internet.services->rendezvous, to, &introduction);
    /* Like any datagram it may be lost, so a lack of memory is no failure. */
    if (by_match && net->introductions.count < QUEUED_MAX)
        (void)LSTEP_PUSH(net->allocator, net->introductions,
                         ((lstep_queued_introduction){*to, introduction}));
}

void lstep_search_step(lstep_net *net, lstep_connection *link)
{
    lstep_internet *internet = &net->internet;
    lstep_search *search = &link->search;
    if (!search->is_on || search->introduce_us > net->now_us)
        return;
    /* The match is asked first, to spare the service. */
    const bool is_overdue = search->kind == LSTEP_SEARCH_REPAIR || !internet->presence.is_led ||
                            (!search->is_answered && net->now_us >= search->mapped_us);
    search->introduce_us =
        net->now_us + ((uint64_t)REPEAT_US << lstep_min(search->introductions++, DOUBLINGS_MAX));
    if (is_overdue && !internet->presence.is_joining)
        lstep_internet_recheck(internet);
    introduce(net, &link->handshake.remote_key,
              (lstep_introduction){.token = search->token,
                                   .wants_punches = net->now_us >= search->mapped_us,
                                   .wants_relay_punches = net->now_us >= search->relayed_us},
              internet->presence.is_led, is_overdue && lstep_service_introduces(internet));
}

static bool is_behind_nat(const lstep_address *address)
{
    return address->kind == LSTEP_ADDRESS_MAPPED && lstep_ip_is_v4(&address->ip);
}

/* False if there is none. A machine has many IPv6 addresses, and the other end's firewall or relay
 * is open only to those that it has been told of. */
static bool route_to(const lstep_internet *internet, const lstep_address *address,
                     lstep_route *route)
{
    *route = (lstep_route){.address = *address, .is_via_relay = internet->is_relay_only};
    if (internet->is_relay_only)
        return lstep_address_reach(address) >=
               lstep_address_reach(&internet->services->rendezvous.observed);
    const bool is_global_v6 = lstep_address_is_public(address) && !lstep_ip_is_v4(&address->ip);
    for (size_t i = internet->local.count; is_global_v6 && i--;)
        if (lstep_address_is_public(&internet->local.items[i]) &&
            !lstep_ip_is_v4(&internet->local.items[i].ip))
            route->local = internet->local.items[i].ip;
    /* Many homes use the same private addresses. */
    return !lstep_addresses_find(&internet->local, address);
}

static uint64_t first_try_us(const lstep_net *net, const lstep_search *search, size_t at)
{
    const lstep_address *address = &search->candidates.items[at];
    if (at < search->given_count)
        return 0;
    if (address->kind == LSTEP_ADDRESS_RELAYED)
        return search->relayed_us;
    return is_behind_nat(address) && !net->internet.is_relay_only ? search->mapped_us
                                                                  : search->local_us;
}

size_t lstep_search_routes(const lstep_net *net, const lstep_connection *link,
                           lstep_route routes[LSTEP_ROUTES_MAX])
{
    const lstep_search *search = &link->search;
    size_t count = 0;
    for (size_t i = 0; i < search->candidates.count; i++)
        if (first_try_us(net, search, i) <= net->now_us)
            count += route_to(&net->internet, &search->candidates.items[i], &routes[count]);
    for (size_t i = 0; i < LSTEP_COUNT_OF(search->punched); i++) {
        const lstep_route *punched = &search->punched[i];
        const bool is_listed = punched->is_via_relay == net->internet.is_relay_only &&
                               lstep_addresses_find(&search->candidates, &punched->address);
        if (punched->address.kind && !is_listed &&
            (!punched->is_via_relay || search->relayed_us <= net->now_us))
            routes[count++] = *punched;
    }
    return count;
}

/* The match and the other end each know a little more than the other, so a list that only lacks
 * something replaces nothing. */
bool lstep_search_learn(lstep_search *search, const lstep_addresses *addresses)
{
    if (lstep_addresses_include(&search->candidates, addresses))
        return false;
    search->candidates.count = search->given_count;
    for (size_t i = 0; i < addresses->count; i++)
        lstep_addresses_add(&search->candidates, addresses->items[i]);
    return true;
}

static lstep_connection *searcher_of(const lstep_net *net, uint64_t token)
{
    lstep_connection *link = lstep_link_in(net, token % LSTEP_SLOTS_MAX);
    return link && link->search.is_on && link->search.token == token ? link : NULL;
}

/* The other end has opened its NAT. */
static void go_ahead(lstep_net *net, lstep_connection *link)
{
    lstep_search *search = &link->search;
    const uint64_t lead_us =
        lstep_max(DIRECT_LEAD_US, lstep_min(net->now_us - search->since_us, DIRECT_LEAD_US_MAX));
    if (search->is_answered)
        return;
    search->is_answered = true;
    search->mapped_us = lstep_min(search->mapped_us, net->now_us);
    if (search->kind == LSTEP_SEARCH_DIAL)
        search->relayed_us = lstep_min(search->relayed_us, net->now_us + lead_us);
    search->introductions = 0;
    search->introduce_us = net->now_us + REPEAT_US;
    hurry(net, link);
}

void lstep_search_take_answer(lstep_net *net, const lstep_key *from, uint64_t token,
                              const lstep_addresses *addresses)
{
    lstep_connection *link = searcher_of(net, token);
    if (!link || !lstep_same_key(&link->handshake.remote_key, from))
        return;
    lstep_internet_permit(&net->internet, addresses, PERMIT_US);
    (void)lstep_search_learn(&link->search, addresses);
    go_ahead(net, link);
}

static void punch(lstep_net *net, const lstep_address *to, const lstep_introduction *asked)
{
    uint8_t datagram[PUNCH_BYTES];
    lstep_route route;
    const bool is_wanted = to->kind == LSTEP_ADDRESS_RELAYED
                               ? asked->wants_relay_punches
                               : asked->wants_punches || lstep_address_is_public(to);
    if (!is_wanted || !route_to(&net->internet, to, &route))
        return;
    lstep_head_write(datagram, LSTEP_DATAGRAM_PUNCH, 0);
    lstep_put_be(datagram + LSTEP_HEAD_BYTES, asked->token, sizeof asked->token);
    lstep_outlet_send_limited(&net->outlet, &route,
                              is_behind_nat(to) && !asked->wants_punches ? OPENING_HOPS : 0,
                              (lstep_bytes){datagram, sizeof datagram});
}

void lstep_search_answer(lstep_net *net, const lstep_key *from, const lstep_introduction *asked,
                         const lstep_addresses *addresses, bool is_by_service)
{
    lstep_allowance *answers = &net->answers[is_by_service];
    if (lstep_allowance_due(answers, ANSWER_BURST_US) > net->now_us)
        return;
    lstep_allowance_spend(answers, net->now_us, ANSWER_COST_US);
    lstep_internet_permit(&net->internet, addresses, PERMIT_US);
    for (size_t i = 0; i < addresses->count && !net->internet.is_relay_only; i++)
        punch(net, &addresses->items[i], asked);
    introduce(net, from, (lstep_introduction){.token = asked->token, .is_answer = true},
              !is_by_service, is_by_service);
}

bool lstep_receive_punch(lstep_net *net, const lstep_route *from, lstep_bytes datagram)
{
    if (datagram.size != PUNCH_BYTES)
        return false;
    lstep_connection *link =
        searcher_of(net, lstep_get_be(datagram.data + LSTEP_HEAD_BYTES, sizeof(uint64_t)));
    if (!link)
        return true;
    lstep_route *punched = &link->search.punched[from->is_via_relay];
    /* One from a symmetric NAT is the only sign of which port is open. */
    if (!punched->address.kind || !lstep_addresses_find(&link->search.candidates, &from->address)) {
        const bool is_new = !lstep_same_route(punched, from);
        *punched = *from;
        if (is_new && link->search.is_answered)
            hurry(net, link);
    }
    return true;
}
