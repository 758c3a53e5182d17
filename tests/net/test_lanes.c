#include "net/support/clocks.h"
#include "net/support/scene.h"

SCENE_SUITE(lanes);

static void note_largest(void *user, lstep_address from, lstep_address to, lstep_bytes datagram)
{
    (void)from, (void)to;
    *(size_t *)user = lstep_max(*(size_t *)user, datagram.size);
}

Test(lanes, messages_of_any_size_arrive_whole_and_in_order_under_loss)
{
    static const size_t sizes[] = {5,    127,  128,   1150,  1151,   1152,
                                   1153, 1154, 16384, 70000, 1000000};
    size_t largest = 0;
    virtual_set_tap(note_largest, &largest);
    scene_set_internet(10);
    const pair link = scene_add_pair();
    for (size_t i = 0; i < LSTEP_COUNT_OF(sizes); i++) {
        node_send(link.dialler, LSTEP_LANE_RELIABLE, sizes[i]);
        node_send(link.dialler, LSTEP_LANE_BULK, sizes[i]);
        node_send(link.dialler, LSTEP_LANE_QUICK, lstep_min(sizes[i], LSTEP_QUICK_BYTES_MAX));
        node_send(link.host, LSTEP_LANE_RELIABLE, sizes[i]);
        scene_run_ms(20);
    }
    scene_run_until(&link.host->received[LSTEP_LANE_BULK], LSTEP_COUNT_OF(sizes), 60000);
    scene_run_ms(2000);
    cr_assert_eq(link.host->received[LSTEP_LANE_RELIABLE], LSTEP_COUNT_OF(sizes));
    cr_assert_eq(link.dialler->received[LSTEP_LANE_RELIABLE], LSTEP_COUNT_OF(sizes));
    cr_assert_eq(lstep_net_backlog(link.dialler->net, link.dialler->link), 0);
    cr_assert(largest > 1100 && largest <= LSTEP_DATAGRAM_BYTES_MAX, "%zu bytes", largest);
}

Test(lanes, no_mix_of_quick_and_reliable_sizes_overfills_a_datagram)
{
    size_t largest = 0;
    const pair link = scene_add_pair();
    virtual_set_tap(note_largest, &largest);
    for (size_t size = 500; size < 700; size++) {
        node_send(link.dialler, LSTEP_LANE_RELIABLE, size);
        node_send(link.dialler, LSTEP_LANE_QUICK, 600);
        scene_run_ms(3);
    }
    cr_assert_eq(largest, LSTEP_DATAGRAM_BYTES_MAX);
    cr_assert_eq(link.host->received[LSTEP_LANE_QUICK], 200);
    cr_assert_eq(link.host->received[LSTEP_LANE_RELIABLE], 200);
}

Test(lanes, sequence_numbers_wrap)
{
    const pair link = scene_add_pair();
    for (uint32_t i = 0; i < 70000; i++) {
        node_send(link.dialler, LSTEP_LANE_RELIABLE, 5);
        scene_run_ms(1);
    }
    scene_run_until(&link.host->received[LSTEP_LANE_RELIABLE], 70000, 10);
}

Test(lanes, a_quick_message_is_one_datagram_with_21_bytes_more_and_no_answer)
{
    const pair link = scene_add_pair();
    const lstep_stats before = node_stats(link.dialler);
    const uint64_t answers = node_stats(link.host).packets_sent;
    for (int i = 0; i < 600; i++) {
        node_send(link.dialler, LSTEP_LANE_QUICK, 40);
        /* Without any traffic back, the path would be probed. */
        if (i % 6 == 0)
            node_send(link.host, LSTEP_LANE_QUICK, 40);
        scene_run_ms(16);
    }
    cr_assert_eq(link.host->received[LSTEP_LANE_QUICK], 600);
    cr_assert_eq(node_stats(link.dialler).packets_sent - before.packets_sent, 600);
    cr_assert_eq(node_stats(link.dialler).bytes_sent - before.bytes_sent, 600UL * (40 + 21 + 28));
    cr_assert_eq(node_stats(link.host).bytes_received, node_stats(link.dialler).bytes_sent);
    cr_assert_eq(node_stats(link.host).packets_sent, answers + 100);
}

Test(lanes, a_small_reliable_message_shares_a_datagram_and_is_sent_once)
{
    scene_set_internet(0);
    const pair link = scene_add_pair();
    const uint64_t before = node_stats(link.dialler).packets_sent;
    for (int i = 0; i < 600; i++) {
        node_send(link.dialler, LSTEP_LANE_QUICK, 40);
        node_send(link.dialler, LSTEP_LANE_RELIABLE, 40);
        scene_run_ms(16);
    }
    cr_assert_eq(node_stats(link.dialler).packets_sent - before, 600);
}

Test(lanes, an_idle_link_is_silent_and_lasts)
{
    const pair link = scene_add_pair();
    node_send(link.dialler, LSTEP_LANE_RELIABLE, 10);
    scene_run_ms(10);
    const uint64_t before =
        node_stats(link.dialler).packets_sent + node_stats(link.host).packets_sent;
    scene_run_ms(300000);
    cr_assert_eq(link.dialler->due_us, UINT64_MAX);
    node_send(link.dialler, LSTEP_LANE_QUICK, 10);
    scene_run_until(&link.host->received[LSTEP_LANE_QUICK], 1, 10);
    cr_assert_eq(node_stats(link.dialler).packets_sent + node_stats(link.host).packets_sent,
                 before + 1);
}

/* ENet allocates for each chunk. A private one does so from our allocator, so there what counts is
 * that it frees as much. */
static uint32_t count_allocations(pair link)
{
    scene_run_ms(3000);
#ifdef LSTEP_PRIVATE_ENET
    return link.dialler->blocks + link.host->blocks;
#else
    return link.dialler->allocations + link.host->allocations;
#endif
}

Test(lanes, steady_traffic_takes_no_more_memory)
{
    scene_set_internet(5);
    const pair link = scene_add_pair();
    uint32_t warm = 0;
    for (int i = 0; i < 2000; i++) {
        if (i == 500)
            warm = count_allocations(link);
        node_send(link.dialler, LSTEP_LANE_QUICK, 200);
        node_send(link.dialler, LSTEP_LANE_RELIABLE, 3000);
        scene_run_ms(16);
    }
    cr_assert_eq(count_allocations(link), warm);
}

/* The slowest of 200 reliable messages, sent one at a time from the host. */
static uint32_t slowest_reliable_ms(pair link)
{
    uint32_t slowest = 0;
    for (int i = 0; i < 200; i++) {
        node_send(link.host, LSTEP_LANE_RELIABLE, 100);
        const uint32_t ms = scene_run_until(&link.dialler->received[LSTEP_LANE_RELIABLE],
                                            link.host->sent[LSTEP_LANE_RELIABLE], 5000);
        slowest = ms > slowest ? ms : slowest;
    }
    return slowest;
}

Test(lanes, bulk_delays_no_reliable_message)
{
    scene_set_internet(0);
    const pair link = scene_add_pair();
    for (int i = 0; i < 2; i++)
        node_send(link.host, LSTEP_LANE_BULK, NODE_TRUSTED_BYTES);
    cr_assert_leq(slowest_reliable_ms(link), 57);
    cr_assert_eq(link.dialler->received[LSTEP_LANE_BULK], 2);
}

Test(lanes, bulk_fills_a_slow_line_but_not_its_queue)
{
    enum { RATE = 250000 };
    scene_set_internet(0);
    const pair link = scene_add_pair();
    virtual_set_port(link.dialler->address.port, (virtual_path){.bytes_per_second = RATE});
    node_send(link.host, LSTEP_LANE_BULK, NODE_TRUSTED_BYTES);
    const uint64_t start_us = virtual_now_us();
    scene_run_ms(1500); /* The slow start overshoots once. */
    const uint32_t slowest_ms = slowest_reliable_ms(link);
    const uint64_t rate =
        node_stats(link.dialler).bytes_received * 1000000 / (virtual_now_us() - start_us);
    /* The way takes 55 ms at most. */
    cr_assert_leq(slowest_ms, 100, "%u ms", slowest_ms);
    cr_assert_geq(rate, RATE * 8 / 10, "%u bytes a second", (unsigned)rate);
}

Test(lanes, a_step_in_the_round_trip_does_not_narrow_the_window)
{
    virtual_set_core((virtual_path){.delay_us = 5000});
    const pair link = scene_add_pair();
    node_send(link.dialler, LSTEP_LANE_RELIABLE, 100000);
    scene_run_ms(1000);
    virtual_set_core((virtual_path){.delay_us = 50000});
    node_send(link.dialler, LSTEP_LANE_RELIABLE, 10 * 60000);
    scene_run_until(&link.host->received[LSTEP_LANE_RELIABLE], 2, 1100);
}

Test(lanes, a_link_resumes_promptly_after_a_minute_without_a_network)
{
    scene_set_internet(0);
    const pair link = scene_add_pair();
    scene_set_internet(100);
    for (int i = 0; i < 3000; i++) {
        node_send(link.dialler, LSTEP_LANE_RELIABLE, 10);
        scene_run_ms(20);
    }
    cr_assert_eq(lstep_net_backlog(link.dialler->net, link.dialler->link), 3000UL * 11);
    scene_set_internet(0);
    scene_run_until(&link.host->received[LSTEP_LANE_RELIABLE], 3000, 600);
    cr_assert_eq(link.dialler->closed + link.host->closed, 0);
}

Test(lanes, a_link_with_data_unanswered_for_two_minutes_times_out)
{
    const pair link = scene_add_pair();
    node_close(link.host);
    node_send(link.dialler, LSTEP_LANE_RELIABLE, 10);
    cr_assert_geq(scene_run_until(&link.dialler->closed, 1, 121000), 120000);
    cr_assert_eq(link.dialler->why, LSTEP_ERR_TIMEOUT);
}

/* When each of some messages arrives over a lossy link, if the wall clock steps while it travels.
 */
static void time_messages(const int32_t *shifts_ms, uint32_t count, uint32_t *taken_ms)
{
    scene_end();
    scene_start();
    scene_set_internet(10);
    const pair link = scene_add_pair();
    for (uint32_t i = 0; i < count; i++) {
        node_send(link.dialler, i % 2 ? LSTEP_LANE_BULK : LSTEP_LANE_RELIABLE, 30000);
        scene_run_ms(20);
        shift_wall_clock(shifts_ms[i]);
        taken_ms[i] = scene_run_until(
            &link.host->received[i % 2 ? LSTEP_LANE_BULK : LSTEP_LANE_RELIABLE], i / 2 + 1, 7000);
    }
}

Test(lanes, steps_of_the_wall_clock_delay_nothing)
{
    enum { COUNT = 8 };
    static const int32_t still_ms[COUNT];
    static const int32_t shifts_ms[COUNT] = {20000,   20000,    -20000,     -20000,
                                             3600000, -7200000, 1000000000, -1000000000};
    uint32_t usual_ms[COUNT];
    uint32_t taken_ms[COUNT];
    time_messages(still_ms, COUNT, usual_ms);
    time_messages(shifts_ms, COUNT, taken_ms);
    cr_assert_arr_eq(taken_ms, usual_ms, sizeof usual_ms);
}

Test(lanes, simulated_delay_and_loss_apply)
{
    node *host = scene_add_plain();
    node *slow = scene_add((lstep_net_options){.delay_ms = 80, .jitter_ms = 10}, NULL);
    node *lossy = scene_add((lstep_net_options){.loss_percent = 20}, NULL);
    node_dial(slow, host);
    scene_run_until(&slow->connected, 1, 1000);
    for (uint32_t i = 1; i <= 20; i++) {
        node_send(slow, LSTEP_LANE_RELIABLE, 5000);
        const uint32_t ms = scene_run_until(&host->received[LSTEP_LANE_RELIABLE], i, 93);
        cr_assert_geq(ms, 70);
    }
    node_dial(lossy, host);
    scene_run_until(&lossy->connected, 1, 2000);
    for (int i = 0; i < 1000; i++) {
        node_send(lossy, LSTEP_LANE_QUICK, 10);
        node_send(host, LSTEP_LANE_QUICK, 10);
    }
    node_send(lossy, LSTEP_LANE_BULK, 100000);
    scene_run_until(&host->received[LSTEP_LANE_BULK], 1, 5000);
    cr_assert_float_eq(host->received[LSTEP_LANE_QUICK], 800.0, 50);
    cr_assert_float_eq(lossy->received[LSTEP_LANE_QUICK], 800.0, 50);
}
