/* The public calls that find matches on the LAN. */
#include "base/sized.h"
#include "crypto/primitives.h"
#include "net/discovery.h"
#include "platform/clock.h"
#include "platform/network.h"
#include "transport/address_text.h"
#include "transport/udp.h"

#include <string.h>

/* Time is counted in rounds of questions, so a browser that is polled seldom forgets nothing. */
enum {
    ROUND_US = 500000,
    MOVED_AFTER_ROUNDS = 2,
    GONE_AFTER_ROUNDS = 5,
    RELIST_ROUNDS = 6, /* Listing the networks takes milliseconds on Windows. */
    MATCHES_MAX = 256,
    ANSWERS_IN_A_ROW_MAX = 1024
};

typedef struct found_match {
    lstep_listing listing;
    lstep_address address;
    uint32_t heard_round;
} found_match;

struct lstep_browser {
    lstep_socket sockets[LSTEP_FAMILIES];
    lstep_address target; /* None for every network. */
    size_t interface_count;
    lstep_interface interfaces[LSTEP_INTERFACES_MAX];
    bool has_game;
    char game[LSTEP_NAME_MAX + 1];
    uint64_t token;
    uint32_t round;
    uint64_t asked_us;
    size_t count;
    found_match matches[MATCHES_MAX];
};

/* Either family will do. */
static bool open_sockets(lstep_browser *browser)
{
    const lstep_address *target = &browser->target;
    const bool is_loopback = lstep_address_reach(target) == 1;
    const lstep_ip locals[] = {lstep_ipv4(is_loopback ? LSTEP_LOOPBACK_IPV4 : 0),
                               {{[15] = is_loopback}}};
    lstep_system_error error;
    bool has_any = false;
    for (size_t i = 0; i < LSTEP_FAMILIES; i++)
        if (!target->kind || lstep_family_of(&target->ip) == i)
            has_any |= lstep_socket_open(&browser->sockets[i], lstep_ip_address(locals[i], 0),
                                         LSTEP_SOCKET_DISCOVERY, &error);
    return has_any;
}

lstep_result lstep_browser_open(const lstep_browser_config *config, lstep_browser **browser)
{
    lstep_browser_config ours = {0};
    lstep_address target = {0};
    if (!browser)
        return LSTEP_ERR_ARGUMENT;
    *browser = NULL;
    if ((config && lstep_sized_read(&ours, sizeof ours, config, "lstep_browser_config", NULL)) ||
        ours.reserved || (ours.game && strlen(ours.game) > LSTEP_NAME_MAX) ||
        (ours.address && !lstep_parse_ip(ours.address, &target)))
        return LSTEP_ERR_ARGUMENT;
    if (!lstep_crypto_start())
        return LSTEP_ERR_STATE;

    lstep_browser *made = lstep_alloc_zeroed(NULL, sizeof *made);
    if (!made)
        return LSTEP_ERR_MEMORY;
    if (!lstep_ip_is_any(&target.ip))
        made->target = target;
    if (!open_sockets(made)) {
        lstep_browser_close(made);
        return LSTEP_ERR_NET;
    }
    made->has_game = ours.game != NULL;
    lstep_copy(made->game, ours.game, ours.game ? strlen(ours.game) : 0);
    lstep_random(&made->token, sizeof made->token);
    *browser = made;
    return LSTEP_OK;
}

void lstep_browser_close(lstep_browser *browser)
{
    for (size_t i = 0; browser && i < LSTEP_FAMILIES; i++)
        lstep_socket_close(&browser->sockets[i]);
    lstep_free(NULL, browser);
}

static void ask(const lstep_browser *browser, lstep_address address)
{
    const lstep_socket *through = &browser->sockets[lstep_family_of(&address.ip)];
    lstep_route to = {.address = address};
    lstep_datagram question;
    lstep_write_question(&question, browser->token);
    for (unsigned i = 0; through->is_open && i < LSTEP_DISCOVERY_PORTS; i++) {
        to.address.port = (uint16_t)(LSTEP_DISCOVERY_PORT + i);
        (void)lstep_socket_send(through, &to, lstep_datagram_bytes(&question));
    }
}

/* An IPv4 network's own broadcast address, as 255.255.255.255 would leave by one interface only,
 * and by none without a default route. For IPv6 it is ff02::1, all nodes. */
static lstep_address everyone_on(const lstep_interface *network)
{
    lstep_address address = lstep_ip_address((lstep_ip){{0xFF, 2, [15] = 1}}, 0);
    address.scope = network->scope;
    if (lstep_ip_is_v4(&network->ip)) {
        address.ip = network->ip;
        for (unsigned bit = network->prefix_bits; bit < LSTEP_IP_BITS; bit++)
            address.ip.bytes[bit / 8] |= (uint8_t)(0x80U >> bit % 8);
    }
    return address;
}

static void ask_everywhere(lstep_browser *browser)
{
    if (browser->round % RELIST_ROUNDS == 1)
        browser->interface_count = lstep_list_interfaces(browser->interfaces);
    for (size_t i = 0; i < browser->interface_count; i++) {
        const lstep_interface *network = &browser->interfaces[i];
        if (network->broadcasts &&
            (lstep_ip_is_v4(&network->ip) || lstep_ip_is_link_local(&network->ip)))
            ask(browser, everyone_on(network));
    }
    ask(browser, lstep_ipv4_address(LSTEP_LOOPBACK_IPV4, 0));
    ask(browser, lstep_ip_address((lstep_ip){{[15] = 1}}, 0));
}

static void start_round(lstep_browser *browser)
{
    size_t kept = 0;
    browser->round++;
    for (size_t i = 0; i < browser->count; i++)
        if (browser->round - browser->matches[i].heard_round < GONE_AFTER_ROUNDS)
            browser->matches[kept++] = browser->matches[i];
    browser->count = kept;
    if (browser->target.kind)
        ask(browser, browser->target);
    else
        ask_everywhere(browser);
}

/* Hosts that resume the same save have the same ID. */
static bool is_same_match(const lstep_listing *a, const lstep_listing *b)
{
    return a->match_id == b->match_id && strcmp(a->name, b->name) == 0;
}

/* Which of a match's addresses to show. IPv4 is the easier to read out. */
static unsigned merit_of(const lstep_address *address)
{
    return 2U * !lstep_ip_is_loopback(&address->ip) + lstep_ip_is_v4(&address->ip);
}

/* The place for this answer, or null if it is to be ignored. A match may answer from several
 * addresses; it keeps one until that falls silent, as it does in a failover. */
static found_match *place_for(lstep_browser *browser, const lstep_listing *heard,
                              lstep_address from)
{
    found_match *same_address = NULL;
    for (size_t i = 0; i < browser->count; i++) {
        found_match *match = &browser->matches[i];
        if (lstep_same_address(&match->address, &from)) {
            same_address = match;
        } else if (is_same_match(&match->listing, heard)) {
            const bool is_better = merit_of(&from) > merit_of(&match->address);
            const bool is_silent = browser->round - match->heard_round >= MOVED_AFTER_ROUNDS;
            return is_better || is_silent ? match : NULL;
        }
    }
    if (same_address || browser->count == MATCHES_MAX)
        return same_address;
    return &browser->matches[browser->count++];
}

static void hear(lstep_browser *browser, lstep_address from, lstep_bytes answer)
{
    lstep_listing listing;
    if (!lstep_read_answer(answer, browser->token, &listing) ||
        (browser->has_game && strcmp(listing.game, browser->game) != 0))
        return;
    (void)lstep_address_text(&from, listing.address);
    found_match *place = place_for(browser, &listing, from);
    if (place)
        *place = (found_match){listing, from, browser->round};
}

size_t lstep_browser_poll(lstep_browser *browser)
{
    if (!browser)
        return 0;
    lstep_datagram answer;
    lstep_route from;
    for (const lstep_socket *at = browser->sockets; at < browser->sockets + LSTEP_FAMILIES; at++)
        for (unsigned i = 0;
             at->is_open && i < ANSWERS_IN_A_ROW_MAX && lstep_udp_receive(at, &from, &answer); i++)
            hear(browser, from.address, lstep_datagram_bytes(&answer));

    const uint64_t now_us = lstep_clock_us();
    if (browser->round == 0 || now_us - browser->asked_us >= ROUND_US) {
        browser->asked_us = now_us;
        start_round(browser);
    }
    return browser->count;
}

const lstep_listing *lstep_browser_match(const lstep_browser *browser, size_t index)
{
    return browser && index < browser->count ? &browser->matches[index].listing : NULL;
}
