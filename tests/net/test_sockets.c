/* What only real sockets can show, on loopback. */
#include "net/support/node.h"
#include "net/support/stranger.h"
#include "platform/clock.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

/* Never reached unless the code is wrong. */
enum { PATIENCE_US = 60000000 };

static void pump_until(node *first, node *second, const uint32_t *tally, uint32_t count)
{
    const uint64_t deadline_us = lstep_clock_us() + PATIENCE_US;
    while (*tally < count && lstep_clock_us() < deadline_us) {
        node_pump(first, lstep_clock_us());
        node_pump(second, lstep_clock_us());
        lstep_net_wait(first->net, 1000);
    }
    cr_assert_eq(*tally, count);
}

Test(sockets, all_lanes_work_on_a_lossy_link_after_an_oversized_datagram)
{
    node host;
    node dialler;
    node_open(&host, (lstep_net_options){0}, NULL);
    node_open(&dialler, (lstep_net_options){.delay_ms = 2, .loss_percent = 5}, NULL);
    static const uint8_t oversized[9000];
    lstep_socket stranger = stranger_open(LSTEP_LOOPBACK_IPV4);
    send_to(&stranger, host.address, (lstep_bytes){oversized, sizeof oversized});
    lstep_socket_close(&stranger);

    node_dial(&dialler, &host);
    pump_until(&host, &dialler, &dialler.connected, 1);
    for (int i = 0; i < 30; i++)
        node_send(&dialler, LSTEP_LANE_QUICK, LSTEP_QUICK_BYTES_MAX);
    node_send(&dialler, LSTEP_LANE_RELIABLE, 300000);
    node_send(&host, LSTEP_LANE_BULK, 300000);
    pump_until(&host, &dialler, &host.received[LSTEP_LANE_RELIABLE], 1);
    pump_until(&host, &dialler, &dialler.received[LSTEP_LANE_BULK], 1);
    cr_assert(host.received[LSTEP_LANE_QUICK] > 0);
    node_close(&host);
    node_close(&dialler);
}

/* A game without the network thread pumps once a frame, so a trickle of them would deafen it. */
Test(sockets, empty_datagrams_hold_up_none_behind_them)
{
    enum { EMPTY = 100 };
    node host;
    node_open(&host, (lstep_net_options){0}, NULL);
    lstep_socket stranger = stranger_open(LSTEP_LOOPBACK_IPV4);
    for (int i = 0; i < EMPTY; i++)
        send_to(&stranger, host.address, (lstep_bytes){0});
    for (int pumps = 0; pumps < EMPTY / 2 && node_stats(&host).packets_rejected < EMPTY; pumps++) {
        lstep_net_wait(host.net, PATIENCE_US);
        node_pump(&host, lstep_clock_us());
    }
    cr_assert_eq(node_stats(&host).packets_rejected, EMPTY);
    lstep_socket_close(&stranger);
    node_close(&host);
}

Test(sockets, a_busy_port_and_a_bad_address_are_named)
{
    node first;
    node_open(&first, (lstep_net_options){0}, NULL);
    lstep_net_options options = {.credentials = &first.credentials,
                                 .carrier.bind_address = "127.0.0.1",
                                 .carrier.port = first.address.port,
                                 .links_max = 1};
    lstep_net *second = NULL;
    lstep_failure failure;
    char port[16];
    (void)snprintf(port, sizeof port, "port %u", options.carrier.port);
    cr_assert_eq(lstep_net_open(&options, &second, &failure), LSTEP_ERR_NET);
    cr_assert(!second && strstr(failure.text, port) && strstr(failure.text, "in use"));
    options.carrier.bind_address = "127.0.0.x";
    cr_assert_eq(lstep_net_open(&options, &second, &failure), LSTEP_ERR_ARGUMENT);
    cr_assert(strstr(failure.text, "\"127.0.0.x\""));
    node_close(&first);
}

Test(sockets, addresses_are_parsed_strictly)
{
    static const char *const bad[] = {"",
                                      "127.0.0.1",
                                      ":7777",
                                      "127.0.0.1:",
                                      "127.0.0.1:0",
                                      "127.0.0.1:65536",
                                      "127.0.0.1:-1",
                                      "127.0.0.1:7x",
                                      "::1:7777",
                                      "[::1]",
                                      "[::1:7777",
                                      "[]:7777",
                                      "[host]:7777",
                                      "[::1 x]:7777",
                                      "[ff02::1]:7777",
                                      "224.0.0.1:7777",
                                      " \n",
                                      " :7777",
                                      "127.0.0.1 x:7777",
                                      "127.0.0.1\n1:7777",
                                      "127.0.0.1:77 77",
                                      NULL};
    static const char *const good[][2] = {
        {"127.0.0.9:65535", "127.0.0.9:65535"},
        /* Only the resolver reads this form, and it needs neither /etc/hosts nor DNS for it. */
        {"127.1:1", "127.0.0.1:1"},
        {"[ 2001:DB8:0::2 ] : 7777", "[2001:db8::2]:7777"},
        {"[fe80::1%1]:1", "[fe80::1%1]:1"},
        {"[::ffff:10.0.0.1]:1", "10.0.0.1:1"},
        {"0.0.0.0:1", "127.0.0.1:1"}};
    lstep_addresses found;
    char text[LSTEP_ADDRESS_TEXT_BYTES];
    for (size_t i = 0; i < LSTEP_COUNT_OF(good); i++) {
        cr_assert_eq(lstep_resolve_address(good[i][0], &found, NULL), LSTEP_OK, "case %zu", i);
        cr_assert_str_eq(lstep_address_text(found.items, text), good[i][1]);
    }
    for (size_t i = 0; i < LSTEP_COUNT_OF(bad); i++)
        cr_assert_eq(lstep_resolve_address(bad[i], &found, NULL), LSTEP_ERR_ARGUMENT, "case %zu",
                     i);
}

Test(sockets, an_address_may_be_pasted_with_blanks)
{
    /* Then a no-break, a narrow, a wide and a zero-width space, a direction mark and a BOM. */
    static const char *const blanks[] = {" ",
                                         "\t",
                                         "\n",
                                         "\r\n",
                                         "\xC2\xA0",
                                         "\xE2\x80\xAF",
                                         "\xE3\x80\x80",
                                         "\xE2\x80\x8B",
                                         "\xE2\x80\x8E",
                                         "\xEF\xBB\xBF"};
    for (size_t i = 0; i < LSTEP_COUNT_OF(blanks); i++) {
        const char *blank = blanks[i];
        char text[64];
        lstep_addresses found;
        char written[LSTEP_ADDRESS_TEXT_BYTES];
        (void)snprintf(text, sizeof text, "%s127.0.0.9%s:%s7777%s", blank, blank, blank, blank);
        cr_assert_eq(lstep_resolve_address(text, &found, NULL), LSTEP_OK, "case %zu", i);
        cr_assert_str_eq(lstep_address_text(found.items, written), "127.0.0.9:7777");
        (void)snprintf(text, sizeof text, "%s127.0.0.1%s", blank, blank);
        cr_assert(lstep_parse_ip(text, found.items));
        cr_assert_str_eq(lstep_address_text(found.items, written), "127.0.0.1:0");
    }
}

Test(sockets, an_identity_fixes_the_public_key)
{
    lstep_identity identity;
    lstep_credentials made[3];
    cr_assert_eq(lstep_make_identity(&identity), LSTEP_OK);
    for (size_t i = 0; i < 3; i++)
        cr_assert_eq(lstep_credentials_make(&made[i], i ? &identity : NULL, NULL, NULL), LSTEP_OK);
    cr_assert_arr_eq(&made[1].public_key, &made[2].public_key, LSTEP_KEY_BYTES);
    cr_assert_arr_neq(&made[0].public_key, &made[1].public_key, LSTEP_KEY_BYTES);
}

Test(sockets, an_identity_that_was_never_made_is_refused)
{
    lstep_credentials made;
    lstep_failure failure;
    cr_assert_eq(lstep_credentials_make(&made, &(lstep_identity){0}, NULL, &failure),
                 LSTEP_ERR_ARGUMENT);
    cr_assert(strstr(failure.text, "lstep_make_identity"));
}

static void *wake(void *net)
{
    lstep_net_wake(net);
    return NULL;
}

Test(sockets, a_wake_or_a_datagram_ends_a_wait)
{
    node sleeper;
    pthread_t thread;
    node_open(&sleeper, (lstep_net_options){0}, NULL);
    const uint64_t start_us = lstep_clock_us();
    cr_assert_eq(pthread_create(&thread, NULL, wake, sleeper.net), 0);
    lstep_net_wait(sleeper.net, PATIENCE_US);
    pthread_join(thread, NULL);

    const uint64_t woken_us = lstep_clock_us();
    lstep_net_wait(sleeper.net, 20000);
    cr_assert_geq(lstep_clock_us() - woken_us, 20000, "the wake was not used up");

    node_dial(&sleeper, &sleeper);
    lstep_net_flush(sleeper.net, lstep_clock_us());
    lstep_net_wait(sleeper.net, PATIENCE_US);
    cr_assert_lt(lstep_clock_us() - start_us, PATIENCE_US);
    node_close(&sleeper);
}
