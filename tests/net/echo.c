/* The library's end of the tests that scripts drive.
 *
 *   net-echo BIND_ADDRESS PASSWORD [HOST:PORT]   echoes each message, reliably if it starts with R
 *   net-echo announce BIND_ADDRESS NAME          answers browsers
 *   net-echo browse COUNT                        lists that many matches, and any that follow soon
 *
 * The first two print their port and key, and then their events. */
#include "net/support/addresses.h"
#include "platform/clock.h"

#include <lockstep/state.h>

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LIFETIME_US = 60000000, STRAGGLERS_US = 600000 };

static void print_key(const char *label, const lstep_key *key)
{
    char hex[2 * LSTEP_KEY_BYTES + 1];
    printf("%s %s\n", label, sodium_bin2hex(hex, sizeof hex, key->bytes, sizeof key->bytes));
}

static void echo_until_closed(lstep_net *net)
{
    for (const uint64_t end_us = lstep_clock_us() + LIFETIME_US; lstep_clock_us() < end_us;) {
        for (lstep_net_event event; lstep_net_next(net, lstep_clock_us(), &event);) {
            if (event.type == LSTEP_NET_CLOSED) {
                printf("closed %s\n", lstep_result_name(event.why));
                return;
            }
            if (event.type == LSTEP_NET_CONNECTED) {
                print_key("connected", &event.key);
                lstep_net_trust(net, event.link, LSTEP_STRANGER_BYTES_MAX);
                continue;
            }
            if (event.type != LSTEP_NET_RECEIVED)
                continue;
            const bool is_reliable = event.message.size && event.message.data[0] == 'R';
            lstep_net_send(net, event.link, is_reliable ? LSTEP_LANE_RELIABLE : LSTEP_LANE_QUICK,
                           event.message);
        }
        const uint64_t now_us = lstep_clock_us();
        lstep_net_wait(net, lstep_min(lstep_net_flush(net, now_us) - now_us, 100000));
    }
}

static int serve(const char *bind_address, const char *password, const char *target,
                 const char *name)
{
    lstep_credentials credentials;
    const lstep_net_options options = {.credentials = &credentials,
                                       .carrier.bind_address = bind_address,
                                       .links_max = 4,
                                       .handshakes_max = 4,
                                       .handshakes_per_address_max = 4};
    lstep_listing listing = {0};
    lstep_failure failure = {0};
    lstep_addresses addresses;
    lstep_net *net = NULL;
    (void)snprintf(listing.name, sizeof listing.name, "%s", name ? name : "");
    listing.match_id = lstep_hash(listing.name, sizeof listing.name);
    if (lstep_credentials_make(&credentials, NULL, password, &failure) ||
        lstep_net_open(&options, &net, &failure) ||
        lstep_net_announce(net, name ? &listing : NULL, &failure) ||
        (target && lstep_resolve_address(target, &addresses, &failure))) {
        (void)fprintf(stderr, "%s\n", failure.text);
    } else {
        printf("port %u\n", lstep_net_port(net));
        print_key("key", &credentials.public_key);
        if (target)
            dial_address(net, addresses.items[0]);
        echo_until_closed(net);
    }
    lstep_net_close(net);
    return failure.result != LSTEP_OK;
}

static int browse(size_t count)
{
    lstep_browser *browser = NULL;
    if (lstep_browser_open(NULL, &browser) != LSTEP_OK)
        return 1;
    for (uint64_t end_us = lstep_clock_us() + LIFETIME_US; lstep_clock_us() < end_us;) {
        if (lstep_browser_poll(browser) >= count)
            end_us = lstep_min(end_us, lstep_clock_us() + STRAGGLERS_US);
        lstep_clock_sleep(10000);
    }
    const lstep_listing *listing = NULL;
    for (size_t i = 0; (listing = lstep_browser_match(browser, i)); i++)
        printf("%s %s\n", listing->name, listing->address);
    lstep_browser_close(browser);
    return 0;
}

int main(int argc, char **argv)
{
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc == 3 && strcmp(argv[1], "browse") == 0)
        return browse(strtoul(argv[2], NULL, 10));
    if (argc == 4 && strcmp(argv[1], "announce") == 0)
        return serve(argv[2], NULL, NULL, argv[3]);
    return argc == 3 || argc == 4 ? serve(argv[1], argv[2], argv[3], NULL) : 2;
}
