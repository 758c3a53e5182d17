#include "net/path.h"

#include "net/search.h"

enum {
    DOUBT_US = 150000, /* Over two heartbeats. */
    MARGIN_US = 60000,
    DOUBT_PROBE_US = 30000,
    PROBE_US = 50000,
    PROBE_US_MAX = 2000000,
    IMPROVE_PROBE_US = 100000,
    IMPROVE_FOR_US = 400000,
    /* Longer than a router remembers a failed try, which would spoil the next. */
    REST_US_MAX = 64000000,
    DIRECT_IMPROVEMENTS_MAX = 3,
    PROOF_US = 5000000,
    ROUND_TRIP_US_MAX = 2000000,
    SLOWER_US = 5000,
    WORD_BYTES = 8,
    PROBE_BYTES = 2 * WORD_BYTES /* A challenge, then a response; 0 is none. */
};

lstep_path_kind lstep_path_kind_of(const lstep_connection *link, const lstep_route *route)
{
    const lstep_address *known = lstep_addresses_find(&link->search.candidates, &route->address);
    if (!lstep_address_is_ip(&route->address))
        return LSTEP_PATH_TRANSPORT;
    if (route->is_via_relay || (known && known->kind == LSTEP_ADDRESS_RELAYED))
        return LSTEP_PATH_RELAYED;
    if (lstep_ip_is_private(&route->address.ip))
        return LSTEP_PATH_LAN;
    return lstep_ip_is_v4(&route->address.ip) ? LSTEP_PATH_IPV4 : LSTEP_PATH_IPV6;
}

/* Lower is better, as the kinds are numbered. */
static unsigned rank_of(const lstep_connection *link, const lstep_route *route)
{
    return lstep_same_address(&route->address, &link->path.given) && !route->is_via_relay
               ? 0
               : lstep_path_kind_of(link, route);
}

static bool can_improve(const lstep_net *net, const lstep_connection *link)
{
    const lstep_addresses *candidates = &link->search.candidates;
    const unsigned rank = rank_of(link, &link->path.route);
    if (!link->path.is_dialler || net->internet.is_relay_only || !rank)
        return false;
    if (link->path.given.kind)
        return true;
    if (rank != LSTEP_PATH_RELAYED && link->path.improvements >= DIRECT_IMPROVEMENTS_MAX)
        return false;
    for (size_t i = 0; i < candidates->count; i++)
        if (rank_of(link, &(lstep_route){.address = candidates->items[i]}) < rank)
            return true;
    return false;
}

/* Ends any search, and plans the next: after 1, 4, 16 and then every 64 seconds, and from a relay
 * at once as well. */
static void settle(lstep_net *net, lstep_connection *link)
{
    lstep_path *path = &link->path;
    const unsigned step = path->improvements + (rank_of(link, &path->route) != LSTEP_PATH_RELAYED);
    net->paths_changed |= path->state == LSTEP_PATH_FAILED;
    link->search.is_on = false;
    path->state = LSTEP_PATH_SOUND;
    path->unanswered_us = 0;
    path->probe_us = path->improve_us = UINT64_MAX;
    if (can_improve(net, link))
        path->improve_us =
            net->now_us +
            (step ? lstep_min(UINT64_C(250000) << 2 * lstep_min(step, 4), REST_US_MAX) : 0);
}

void lstep_path_start(lstep_net *net, lstep_connection *link, uint64_t round_trip_us)
{
    link->path.round_trip_us = lstep_min(round_trip_us, ROUND_TRIP_US_MAX);
    net->paths_changed = true;
    settle(net, link);
    lstep_link_schedule(net, link);
}

void lstep_path_stop(lstep_net *net, lstep_connection *link)
{
    net->paths_changed |= lstep_link_is_open(link);
    link->search.is_on = false;
    link->path.probe_us = link->path.improve_us = UINT64_MAX;
}

/* Only this end can make it, and it holds for one route. Its last two bytes are the time. */
static uint64_t challenge_for(const lstep_net *net, const lstep_connection *link,
                              const lstep_route *route, uint64_t at_ms)
{
    const uint64_t input[] = {link->id, lstep_address_hash(net->cookie_key, &route->address),
                              route->is_via_relay, at_ms};
    return (lstep_short_hash(net->cookie_key, input, sizeof input) | 1) << 16 | (uint16_t)at_ms;
}

static void send_probe(lstep_net *net, lstep_connection *link, const lstep_route *to,
                       bool challenges, uint64_t response)
{
    uint8_t plain[PROBE_BYTES];
    lstep_datagram datagram;
    lstep_put_be(plain, challenges ? challenge_for(net, link, to, net->now_us / 1000) : 0,
                 WORD_BYTES);
    lstep_put_be(plain + WORD_BYTES, response, WORD_BYTES);
    lstep_encrypt_datagram(&link->encryption, LSTEP_DATAGRAM_PROBE,
                           (lstep_bytes){plain, sizeof plain}, &datagram);
    lstep_route_send(&net->internet, to, lstep_datagram_bytes(&datagram));
}

static void doubt(lstep_net *net, lstep_connection *link)
{
    link->search.is_on = false;
    link->path.state = LSTEP_PATH_DOUBTED;
    link->path.state_us = link->path.probe_us = net->now_us;
    link->path.improve_us = UINT64_MAX;
}

void lstep_path_note_sent(lstep_net *net, lstep_connection *link)
{
    lstep_path *path = &link->path;
    if (!path->unanswered_us)
        path->unanswered_us = net->now_us;
    else if (path->state == LSTEP_PATH_SOUND && net->now_us >= path->unanswered_us + DOUBT_US)
        doubt(net, link);
}

static void hear_on_route(lstep_net *net, lstep_connection *link)
{
    link->path.unanswered_us = 0;
    if (link->path.state != LSTEP_PATH_SOUND)
        settle(net, link);
}

static void move(lstep_net *net, lstep_connection *link, const lstep_route *to)
{
    lstep_path *path = &link->path;
    path->route = *to;
    path->offered = path->proved = (lstep_route){0};
    path->improvements = 0;
    settle(net, link);
    lstep_bulk_sender_set_path(&link->bulk_sender, path->round_trip_us, net->now_us);
    lstep_link_queue_flush(net, link);
    net->moved = link->id;
    net->paths_changed = true;
}

static bool is_proved(const lstep_net *net, const lstep_path *path, const lstep_route *route)
{
    return lstep_same_route(&path->proved, route) && net->now_us < path->proved_us + PROOF_US;
}

void lstep_path_note_heard(lstep_net *net, lstep_connection *link, const lstep_route *from,
                           bool is_newest, size_t size)
{
    lstep_path *path = &link->path;
    if (lstep_same_route(from, &path->route)) {
        hear_on_route(net, link);
        if (is_newest) {
            path->route.local = from->local;
            path->offered.address.kind = LSTEP_ADDRESS_NONE;
        }
        return;
    }
    if (!is_newest)
        return;
    path->offered = *from;
    if (is_proved(net, path, from)) {
        if (!path->is_dialler || path->state == LSTEP_PATH_FAILED)
            move(net, link, from);
    } else if (net->now_us >= path->challenged_us + PROBE_US &&
               size >= PROBE_BYTES + LSTEP_ENCRYPTION_OVERHEAD) {
        path->challenged_us = net->now_us;
        send_probe(net, link, from, true, 0);
    }
}

/* A tunnel can make IPv6 much the slower. */
static bool is_better(const lstep_connection *link, const lstep_route *route,
                      uint64_t round_trip_us)
{
    const unsigned rank = rank_of(link, route);
    const unsigned present = rank_of(link, &link->path.route);
    return rank < present && (!rank || present == LSTEP_PATH_RELAYED ||
                              round_trip_us <= link->path.round_trip_us * 5 / 4 + SLOWER_US);
}

static void take_response(lstep_net *net, lstep_connection *link, const lstep_route *from,
                          uint64_t response)
{
    lstep_path *path = &link->path;
    const uint64_t age_ms = (uint16_t)(net->now_us / 1000 - response);
    if (age_ms * 1000 > PROOF_US ||
        response != challenge_for(net, link, from, net->now_us / 1000 - age_ms))
        return;
    const uint64_t round_trip_us = lstep_min(age_ms * 1000, ROUND_TRIP_US_MAX);
    if (lstep_same_route(from, &path->route)) {
        path->round_trip_us = round_trip_us;
        path->route = *from;
    } else if (path->state == LSTEP_PATH_FAILED ||
               (path->is_dialler ? is_better(link, from, round_trip_us)
                                 : lstep_same_route(from, &path->offered))) {
        path->round_trip_us = round_trip_us;
        move(net, link, from);
    } else {
        path->proved = *from;
        path->proved_us = net->now_us;
    }
}

bool lstep_receive_probe(lstep_net *net, lstep_connection *link, const lstep_route *from,
                         lstep_bytes plain)
{
    if (plain.size != PROBE_BYTES)
        return false;
    const uint64_t challenge = lstep_get_be(plain.data, WORD_BYTES);
    const uint64_t response = lstep_get_be(plain.data + WORD_BYTES, WORD_BYTES);
    const bool is_on_route = lstep_same_route(from, &link->path.route);
    if (is_on_route)
        hear_on_route(net, link);
    if (response)
        take_response(net, link, from, response);
    /* With a challenge of its own, so that both ends have the proof in a round trip and a half. */
    if (challenge)
        send_probe(net, link, from, !is_on_route && !response, challenge);
    return true;
}

static void probe_candidates(lstep_net *net, lstep_connection *link, unsigned rank_end)
{
    const lstep_path *path = &link->path;
    lstep_route routes[LSTEP_ROUTES_MAX + 2];
    size_t count = lstep_search_routes(net, link, routes);
    const lstep_route others[] = {
        {.address = path->given, .is_via_relay = net->internet.is_relay_only}, path->offered};
    for (size_t i = 0; i < LSTEP_COUNT_OF(others); i++)
        if (others[i].address.kind &&
            !lstep_addresses_find(&link->search.candidates, &others[i].address))
            routes[count++] = others[i];
    for (size_t i = 0; i < count; i++)
        if (rank_of(link, &routes[i]) < rank_end && !lstep_same_route(&routes[i], &path->route))
            send_probe(net, link, &routes[i], true, 0);
}

static void step_doubted(lstep_net *net, lstep_connection *link)
{
    lstep_path *path = &link->path;
    const uint64_t failed_us = path->state_us + path->round_trip_us * 3 / 2 + MARGIN_US;
    if (net->now_us < failed_us) {
        send_probe(net, link, &path->route, true, 0);
        path->probe_us =
            lstep_min(failed_us, net->now_us + lstep_max(DOUBT_PROBE_US, path->round_trip_us / 2));
        return;
    }
    path->state = LSTEP_PATH_FAILED;
    path->state_us = net->now_us;
    net->paths_changed = true;
    lstep_internet_recheck(&net->internet);
    lstep_search_start(net, link, LSTEP_SEARCH_REPAIR);
}

static void step_failed(lstep_net *net, lstep_connection *link)
{
    lstep_path *path = &link->path;
    lstep_route from_anywhere = path->route;
    /* Half of the time, as the address that it sends from may be what has failed. */
    if (lstep_random_below(2))
        from_anywhere.local = (lstep_ip){{0}};
    send_probe(net, link, &from_anywhere, true, 0);
    probe_candidates(net, link, UINT32_MAX);
    const uint64_t waited_us = net->now_us - link->search.since_us;
    path->probe_us = net->now_us + lstep_max(lstep_max(PROBE_US, path->round_trip_us / 4),
                                             lstep_min(waited_us / 8, PROBE_US_MAX));
}

static void step_improving(lstep_net *net, lstep_connection *link)
{
    lstep_path *path = &link->path;
    if (net->now_us >= link->search.mapped_us + IMPROVE_FOR_US + path->round_trip_us) {
        path->improvements++;
        settle(net, link);
        return;
    }
    probe_candidates(net, link, rank_of(link, &path->route));
    path->probe_us = net->now_us + IMPROVE_PROBE_US;
}

void lstep_path_step(lstep_net *net, lstep_connection *link)
{
    lstep_path *path = &link->path;
    if (path->state == LSTEP_PATH_SOUND && !link->search.is_on && path->improve_us <= net->now_us) {
        lstep_search_start(net, link, LSTEP_SEARCH_IMPROVE);
        path->probe_us = net->now_us;
    }
    if (path->probe_us > net->now_us)
        return;
    if (path->state == LSTEP_PATH_DOUBTED)
        step_doubted(net, link);
    if (path->state == LSTEP_PATH_FAILED)
        step_failed(net, link);
    else if (path->state == LSTEP_PATH_SOUND)
        step_improving(net, link);
}

void lstep_path_reconsider(lstep_net *net, lstep_connection *link)
{
    const bool is_open = lstep_link_is_open(link);
    net->paths_changed |= is_open;
    link->path.improvements = 0;
    if (link->search.is_on && link->search.kind != LSTEP_SEARCH_IMPROVE)
        lstep_search_restart(net, link);
    else if (is_open && link->path.state == LSTEP_PATH_SOUND)
        doubt(net, link);
    lstep_link_schedule(net, link);
}
