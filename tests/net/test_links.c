#include "net/support/raw_peer.h"
#include "net/support/scene.h"

SCENE_SUITE(links);

Test(links, each_end_learns_the_others_key_in_two_round_trips)
{
    virtual_set_core((virtual_path){.delay_us = 50000});
    const uint64_t start_us = virtual_now_us();
    const pair link = scene_add_pair();
    cr_assert_leq(virtual_now_us() - start_us, 201000);
    cr_assert_eq(link.host->connected, 1);
    cr_assert_arr_eq(&link.host->remote_key, &link.dialler->credentials.public_key, 32);
    cr_assert_arr_eq(&link.dialler->remote_key, &link.host->credentials.public_key, 32);
}

Test(links, handshakes_are_quick_at_ten_percent_loss)
{
    scene_set_internet(10);
    node *host = scene_add_plain();
    node *dialler = scene_add_plain();
    uint32_t total_ms = 0;
    for (uint32_t i = 1; i <= 200; i++) {
        node_dial(dialler, host);
        total_ms += scene_run_until(&dialler->connected, i, 600);
    }
    cr_assert_leq(total_ms / 200, 250);
    cr_assert_eq(host->connected, 200);
}

Test(links, a_dial_reaches_a_host_that_starts_late)
{
    node *dialler = scene_add_plain();
    dial_address(dialler->net, loopback(7777));
    scene_run_ms(20000);
    scene_add((lstep_net_options){.carrier.port = 7777}, NULL);
    scene_run_until(&dialler->connected, 1, 250);
}

Test(links, only_the_right_password_gets_in)
{
    scene_set_internet(30);
    node *host = scene_add((lstep_net_options){0}, "open sesame");
    node *right = scene_add((lstep_net_options){0}, "open sesame");
    node *wrong = scene_add((lstep_net_options){0}, "open sesamE");
    node *none = scene_add((lstep_net_options){0}, "");
    node_dial(right, host);
    node_dial(wrong, host);
    node_dial(none, host);
    scene_run_ms(10000);
    cr_assert(host->connected == 1 && right->connected == 1 && host->closed == 0);
    cr_assert(wrong->connected == 0 && wrong->closed == 1 && wrong->why == LSTEP_ERR_PASSWORD);
    cr_assert(none->connected == 0 && none->closed == 1 && none->why == LSTEP_ERR_PASSWORD);
}

Test(links, a_handshake_allows_one_guess)
{
    node *host = scene_add_plain();
    raw_peer right;
    raw_peer_open(&right, LSTEP_LOOPBACK_IPV4, host->address);
    raw_peer wrong = right;
    wrong.credentials.shared_key[0] = 1;
    raw_peer_greet(&right);
    raw_peer_greet(&right);
    scene_run_ms(1);
    lstep_route from;
    lstep_datagram welcome;
    cr_assert(lstep_udp_receive(&right.socket, &from, &welcome));
    cr_assert(!lstep_answer_welcome(&wrong.handshake, &wrong.credentials, welcome.data,
                                    &wrong.encryption));
    raw_peer_listen(&right);
    cr_assert(right.has_keys);

    raw_peer_greet(&wrong);
    raw_peer_greet(&right);
    scene_run_ms(1);
    cr_assert_eq(host->connected, 0);
    raw_peer_close(&right);
}

Test(links, a_crowd_from_one_address_gets_in_by_retrying)
{
    enum { CROWD = 128 };
    scene_set_internet(10);
    node *host = scene_add_plain();
    node *crowd[CROWD];
    uint32_t refusals = 0;
    for (size_t i = 0; i < CROWD; i++) {
        crowd[i] = scene_add_plain();
        node_dial(crowd[i], host);
    }
    for (int round = 0; round < 50; round++) {
        scene_run_ms(100);
        for (size_t i = 0; i < CROWD; i++)
            if (crowd[i]->why == LSTEP_ERR_FULL) {
                crowd[i]->why = LSTEP_OK;
                refusals++;
                node_dial(crowd[i], host);
            }
    }
    cr_assert_eq(host->connected, CROWD);
    cr_assert_gt(refusals, 0);
}

Test(links, strangers_are_limited_and_dropped_after_five_seconds)
{
    const lstep_net_options limits = {.handshakes_max = 6, .handshakes_per_address_max = 4};
    node *host = scene_add(limits, NULL);
    node *first = scene_add((lstep_net_options){.carrier.bind_address = "127.0.0.2"}, NULL);
    node *second = scene_add((lstep_net_options){.carrier.bind_address = "127.0.0.3"}, NULL);
    host->distrusts = true;
    for (int i = 0; i < 5; i++)
        node_dial(first, host);
    scene_run_ms(100);
    for (int i = 0; i < 5; i++)
        node_dial(second, host);
    scene_run_ms(4800);
    cr_assert(first->connected == 4 && first->closed == 1 && first->why == LSTEP_ERR_FULL);
    cr_assert(second->connected == 2 && second->closed == 3 && second->why == LSTEP_ERR_FULL);
    scene_run_ms(300);
    cr_assert(host->closed == 6 && host->why == LSTEP_ERR_TIMEOUT);
    cr_assert(first->closed == 5 && first->why == LSTEP_ERR_TIMEOUT);
    node_dial(first, host);
    scene_run_until(&first->connected, 5, 10);
}

Test(links, hellos_from_deaf_addresses_keep_nobody_out_and_gain_no_bytes)
{
    node *host = scene_add_plain();
    for (uint32_t i = 0; i < 200; i++) {
        lstep_handshake forged;
        lstep_write_hello(&forged, 0, &(lstep_key){{0}});
        virtual_inject(lstep_ipv4_address(LSTEP_LOOPBACK_IPV4 + i / 20, 9), host->address.port,
                       lstep_greeting_bytes(&forged.last));
        scene_run_ms(1);
        cr_assert_leq(node_stats(host).bytes_sent, node_stats(host).bytes_received);
    }
    node *dialler = scene_add_plain();
    node_dial(dialler, host);
    scene_run_until(&dialler->connected, 1, 10);
    scene_run_ms(10000);
    cr_assert_eq(node_stats(host).packets_sent, 200 + 3);
}

Test(links, an_abandoned_handshake_gives_way)
{
    node *host = scene_add((lstep_net_options){.handshakes_per_address_max = 1}, NULL);
    node *dialler = scene_add_plain();
    node_dial(dialler, host);
    scene_run_ms(1);
    lstep_net_hang_up(dialler->net, dialler->link);
    node_dial(dialler, host);
    scene_run_ms(1100);
    cr_assert(dialler->closed == 1 && dialler->why == LSTEP_ERR_FULL);
    node_dial(dialler, host);
    scene_run_until(&dialler->connected, 1, 10);
}

Test(links, one_socket_carries_1024_links_and_no_more)
{
    const lstep_net_options wide = {
        .links_max = 1024, .handshakes_max = 1024, .handshakes_per_address_max = 1024};
    node *host = scene_add(wide, NULL);
    node *dialler = scene_add(wide, NULL);
    lstep_link links[1024];
    for (size_t i = 0; i < LSTEP_COUNT_OF(links); i++)
        links[i] = dial_address(dialler->net, host->address);
    cr_assert_eq(dial_address(dialler->net, host->address), 0);
    scene_run_until(&dialler->connected, 1024, 100);
    for (size_t i = 0; i < LSTEP_COUNT_OF(links); i++) {
        dialler->link = links[i];
        node_send(dialler, LSTEP_LANE_RELIABLE, 2000);
    }
    scene_run_until(&host->received[LSTEP_LANE_RELIABLE], 1024, 100);
    node *late = scene_add_plain();
    node_dial(late, host);
    scene_run_until(&late->closed, 1, 10);
    cr_assert_eq(late->why, LSTEP_ERR_FULL);
}

Test(links, hanging_up_delivers_first_and_tells_only_the_other_end)
{
    scene_set_internet(10);
    const pair link = scene_add_pair();
    node_send(link.dialler, LSTEP_LANE_RELIABLE, 20000);
    lstep_net_hang_up(link.dialler->net, link.dialler->link);
    node_send(link.host, LSTEP_LANE_RELIABLE, 10);
    scene_run_until(&link.host->closed, 1, 2000);
    cr_assert(link.host->received[LSTEP_LANE_RELIABLE] == 1 && link.host->why == LSTEP_ERR_CLOSED);
    scene_run_ms(3000);
    cr_assert(link.dialler->closed == 0 && link.dialler->received[LSTEP_LANE_RELIABLE] == 0);
    cr_assert(link.dialler->due_us == UINT64_MAX && link.host->due_us == UINT64_MAX);
}

Test(links, a_number_is_not_reused_with_its_slot)
{
    const lstep_net_options narrow = {.links_max = 1, .handshakes_max = 1};
    node *host = scene_add(narrow, NULL);
    node *dialler = scene_add(narrow, NULL);
    lstep_link first = 0;
    for (uint32_t i = 1; i <= 10; i++) {
        node_dial(dialler, host);
        cr_assert_neq(dialler->link, first);
        scene_run_until(&dialler->connected, i, 10);
        lstep_net_hang_up(dialler->net, first);
        first = first ? first : dialler->link;
        node_send(dialler, LSTEP_LANE_QUICK, 10);
        lstep_net_hang_up(dialler->net, dialler->link);
        scene_run_until(&host->closed, i, 10);
        cr_assert_eq(host->received[LSTEP_LANE_QUICK], i);
    }
}

Test(links, a_message_over_the_limit_closes_the_link)
{
    node *host = scene_add_plain();
    node *dialler = scene_add_plain();
    host->distrusts = true;
    node_dial(dialler, host);
    scene_run_until(&dialler->connected, 1, 10);
    node_send(dialler, LSTEP_LANE_RELIABLE, LSTEP_STRANGER_BYTES_MAX);
    node_send(dialler, LSTEP_LANE_RELIABLE, LSTEP_STRANGER_BYTES_MAX + 1);
    scene_run_until(&dialler->closed, 1, 10);
    cr_assert_eq(host->received[LSTEP_LANE_RELIABLE], 1);
    cr_assert(host->why == LSTEP_ERR_PROTOCOL && dialler->why == LSTEP_ERR_PROTOCOL);
}

/* A private ENet's allocations are among them. */
#ifdef LSTEP_PRIVATE_ENET
enum { FAILURES_MIN = 100 };
#else
enum { FAILURES_MIN = 20 };
#endif

Test(links, each_allocation_may_fail)
{
    for (uint32_t failing = 1;; failing++) {
        scene_end();
        scene_start();
        node *ends[] = {scene_add_plain(), scene_add_plain()};
        node *victim = ends[failing % 2];
        node_close(victim);
        victim->failing_allocation = (failing + 1) / 2;
        const lstep_result opened = node_try_open(victim, (lstep_net_options){0}, NULL);
        if (opened != LSTEP_OK) {
            cr_assert_eq(opened, LSTEP_ERR_MEMORY);
            continue;
        }
        node_dial(ends[0], ends[1]);
        const bool dialled = ends[0]->link != 0;
        scene_run_ms(10);
        for (size_t i = 0; i < 6; i++)
            node_send(ends[i % 2], (lstep_lane)(i / 2), i < 2 ? 100 : 5000);
        scene_run_ms(10);
        if (victim->allocations < victim->failing_allocation) {
            cr_assert(failing > FAILURES_MIN && victim->received[LSTEP_LANE_BULK] == 1);
            break;
        }
        /* A link that failed before it was ever reported is only the dialler's to know of. */
        const bool was_turned_away =
            !ends[1]->connected && victim == ends[1] &&
            (ends[0]->why == LSTEP_ERR_FULL || ends[0]->why == LSTEP_ERR_CLOSED);
        cr_assert(!dialled || victim->why == LSTEP_ERR_MEMORY || was_turned_away, "at %u", failing);
    }
}
