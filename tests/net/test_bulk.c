/* The bulk lane's congestion control, on lines with a rate and a queue. */
#include "net/support/scene.h"

SCENE_SUITE(bulk);

enum { MEGABIT = 125000, MESSAGE_BYTES = 4 << 10, BACKLOG_BYTES = 192 << 10, UPLOADS_MAX = 16 };

typedef struct upload {
    node *to;
    lstep_link link;
    uint32_t sent;
} upload;

typedef struct uploader {
    node *host;
    uint32_t megabits;
    size_t count;
    upload uploads[UPLOADS_MAX];
} uploader;

typedef struct outcome {
    unsigned used_percent; /* Of the host's line, by messages that arrived. */
    unsigned percents[UPLOADS_MAX];
    unsigned mean_queue_ms;
    unsigned longest_queue_ms;
    unsigned sent_percent; /* Of the host's line, by all that it sent. */
} outcome;

static node *add_upload(uploader *from)
{
    node *to = scene_add_plain();
    node_dial(to, from->host);
    scene_run_until(&from->host->connected, (uint32_t)from->count + 1, 10000);
    from->uploads[from->count++] = (upload){to, from->host->link, 0};
    return to;
}

static uploader start(uint32_t megabits, uint32_t queue_bytes)
{
    uploader made = {.host = scene_add_plain(), .megabits = megabits};
    virtual_set_port(made.host->address.port, (virtual_path){.bytes_per_second = megabits * MEGABIT,
                                                             .queue_bytes = queue_bytes});
    add_upload(&made);
    return made;
}

/* Keeps the backlog short, as the layer above does. */
static void top_up(node *host, upload *each)
{
    host->link = each->link;
    while (lstep_net_backlog(host->net, each->link) < BACKLOG_BYTES) {
        host->sent[LSTEP_LANE_BULK] = each->sent++;
        node_send(host, LSTEP_LANE_BULK, MESSAGE_BYTES);
    }
}

static outcome run(uploader *from, uint32_t duration_ms)
{
    const uint64_t line_bytes = (uint64_t)from->megabits * MEGABIT * duration_ms / 1000;
    const uint64_t sent_before = node_stats(from->host).bytes_sent;
    uint32_t before[UPLOADS_MAX] = {0};
    uint64_t queued_us = 0;
    uint64_t longest_us = 0;
    for (size_t i = 0; i < from->count; i++)
        before[i] = from->uploads[i].to->received[LSTEP_LANE_BULK];
    for (uint32_t ms = 0; ms < duration_ms; ms++) {
        for (size_t i = 0; i < from->count; i++)
            top_up(from->host, &from->uploads[i]);
        scene_run_ms(1);
        queued_us += virtual_queued_us(from->host->address.port);
        longest_us = lstep_max(longest_us, virtual_queued_us(from->host->address.port));
    }
    outcome got = {.mean_queue_ms = (unsigned)(queued_us / duration_ms / 1000),
                   .longest_queue_ms = (unsigned)(longest_us / 1000),
                   .sent_percent = (unsigned)((node_stats(from->host).bytes_sent - sent_before) *
                                              100 / line_bytes)};
    uint64_t all_bytes = 0;
    for (size_t i = 0; i < from->count; i++) {
        const uint64_t bytes =
            (from->uploads[i].to->received[LSTEP_LANE_BULK] - before[i]) * (uint64_t)MESSAGE_BYTES;
        got.percents[i] = (unsigned)(bytes * 100 / line_bytes);
        all_bytes += bytes;
    }
    got.used_percent = (unsigned)(all_bytes * 100 / line_bytes);
    return got;
}

static void expect(outcome got, unsigned used_percent, unsigned mean_queue_ms)
{
    cr_expect_geq(got.used_percent, used_percent, "%u%% of the line is used", got.used_percent);
    cr_expect_leq(got.mean_queue_ms, mean_queue_ms, "the queue is %u ms", got.mean_queue_ms);
}

static void start_again(void)
{
    scene_end();
    scene_start();
}

Test(bulk, it_fills_lines_of_any_rate_and_keeps_their_queues_short)
{
    static const uint32_t rates[] = {1, 5, 16, 50};
    for (size_t i = 0; i < 2 * LSTEP_COUNT_OF(rates); i++) {
        start_again();
        scene_set_internet(i % 2);
        uploader from = start(rates[i / 2], 0);
        cr_expect_leq(run(&from, 2000).longest_queue_ms, i < 2 ? 130 : 80);
        expect(run(&from, 3000), 85, i < 2 ? 35 : 13);
    }
}

Test(bulk, it_fills_near_and_far_lines)
{
    static const uint32_t delays_us[] = {0, 5000, 150000, 400000};
    for (size_t i = 0; i < LSTEP_COUNT_OF(delays_us); i++) {
        start_again();
        virtual_set_core((virtual_path){.delay_us = delays_us[i]});
        uploader from = start(5, 0);
        run(&from, 1000 + delays_us[i] / 40);
        expect(run(&from, 10000), 80, 15);
    }
}

Test(bulk, heavy_loss_and_reordering_are_not_taken_for_congestion)
{
    static const virtual_path paths[] = {
        {.delay_us = 50000, .jitter_us = 5000, .loss_percent = 10},
        {.delay_us = 50000, .jitter_us = 25000},
        {.delay_us = 12000, .jitter_us = 10000},
    };
    for (size_t i = 0; i < LSTEP_COUNT_OF(paths); i++) {
        start_again();
        virtual_set_core(paths[i]);
        uploader from = start(5, 0);
        run(&from, 5000);
        expect(run(&from, 10000), 60, 20);
    }
}

Test(bulk, a_shallow_buffer_is_not_overrun)
{
    for (size_t count = 1; count <= 4; count += 3) {
        start_again();
        scene_set_internet(0);
        uploader from = start(16, 6000);
        while (from.count < count)
            add_upload(&from);
        run(&from, 5000);
        const outcome got = run(&from, 15000);
        expect(got, 65, 3);
        /* Headers take 5%. */
        cr_expect_leq(got.sent_percent, got.used_percent * 112 / 100);
    }
}

Test(bulk, uploads_that_start_one_by_one_share_the_line_and_one_queue)
{
    for (uint32_t megabits = 1; megabits <= 16; megabits *= 16) {
        start_again();
        scene_set_internet(0);
        uploader from = start(megabits, 0);
        for (run(&from, 2000); from.count < 4; run(&from, 2000))
            add_upload(&from);
        run(&from, 5000);
        const outcome got = run(&from, 10000);
        expect(got, 85, megabits == 1 ? 40 : 12);
        for (size_t i = 0; i < from.count; i++)
            cr_expect_geq(got.percents[i], 10);
    }
}

Test(bulk, sixteen_uploads_queue_little_more_than_one)
{
    scene_set_internet(0);
    uploader from = start(1, 0);
    while (from.count < UPLOADS_MAX)
        add_upload(&from);
    cr_expect_leq(run(&from, 3000).longest_queue_ms, 250);
    expect(run(&from, 20000), 80, 50);
}

Test(bulk, small_messages_earn_an_upload_no_wider_window)
{
    for (uint32_t messages = 1; messages <= 20; messages += 19) {
        start_again();
        scene_set_internet(0);
        uploader from = start(1, 0);
        while (from.count < 4)
            add_upload(&from);
        for (uint32_t message = 0; message < messages; message++) {
            for (upload *each = from.uploads; each < from.uploads + from.count; each++) {
                from.host->link = each->link;
                from.host->sent[LSTEP_LANE_BULK] = each->sent++;
                node_send(from.host, LSTEP_LANE_BULK, 100);
            }
            scene_run_ms(300);
        }
        const unsigned queue_ms = run(&from, 3000).longest_queue_ms;
        cr_expect_leq(queue_ms, 130, "the queue reaches %u ms", queue_ms);
        expect(run(&from, 5000), 80, 40);
    }
}

Test(bulk, a_slow_receiver_does_not_hold_back_a_fast_one)
{
    scene_set_internet(0);
    uploader from = start(16, 0);
    virtual_set_port(add_upload(&from)->address.port, (virtual_path){.bytes_per_second = MEGABIT});
    run(&from, 4000);
    const outcome got = run(&from, 6000);
    cr_expect(got.percents[0] >= 75 && got.percents[1] >= 4);
}

Test(bulk, it_follows_a_line_that_narrows_and_widens)
{
    scene_set_internet(0);
    uploader from = start(16, 0);
    run(&from, 3000);
    for (size_t i = 0; i < 2; i++) {
        from.megabits = i ? 16 : 2;
        virtual_set_port(from.host->address.port,
                         (virtual_path){.bytes_per_second = from.megabits * MEGABIT});
        run(&from, 4000);
        expect(run(&from, 3000), 80, 40);
    }
}

Test(bulk, a_longer_route_is_not_taken_for_a_queue_for_long)
{
    virtual_set_core((virtual_path){.delay_us = 20000});
    uploader from = start(5, 0);
    run(&from, 3000);
    virtual_set_core((virtual_path){.delay_us = 50000});
    run(&from, 3000);
    expect(run(&from, 3000), 80, 12);
}

Test(bulk, the_queue_does_not_creep_up)
{
    scene_set_internet(0);
    uploader from = start(1, 0);
    add_upload(&from);
    run(&from, 200000);
    expect(run(&from, 20000), 85, 35);
}

Test(bulk, it_is_back_to_speed_soon_after_a_minute_without_a_network)
{
    scene_set_internet(0);
    uploader from = start(5, 0);
    run(&from, 3000);
    scene_set_internet(100);
    cr_expect_leq(run(&from, 60000).sent_percent, 1);
    scene_set_internet(0);
    cr_expect_leq(run(&from, 2500).longest_queue_ms, 100);
    expect(run(&from, 2000), 80, 15);
}

Test(bulk, it_is_back_to_speed_soon_after_the_sender_has_slept)
{
    scene_set_internet(0);
    uploader from = start(5, 0);
    run(&from, 3000);
    from.host->frame_ms = UINT32_MAX;
    scene_run_ms(50000);
    from.host->frame_ms = 0;
    run(&from, 2000);
    expect(run(&from, 2000), 80, 15);
}

Test(bulk, peers_that_poll_once_a_frame_fill_the_line_too)
{
    scene_set_internet(0);
    uploader from = start(16, 0);
    from.host->frame_ms = 16;
    from.uploads[0].to->frame_ms = 17;
    run(&from, 4000);
    expect(run(&from, 5000), 85, 50);
}

Test(bulk, acknowledgements_are_few)
{
    scene_set_internet(1);
    uploader from = start(50, 0);
    run(&from, 4000);
    const lstep_stats stats = node_stats(from.uploads[0].to);
    cr_expect_leq(stats.packets_sent * 30, stats.packets_received);
    cr_expect_leq(stats.bytes_sent * 200, stats.bytes_received);
}

Test(bulk, bulk_unanswered_for_two_minutes_times_out)
{
    const pair link = scene_add_pair();
    node_close(link.host);
    node_send(link.dialler, LSTEP_LANE_BULK, 100000);
    cr_assert_geq(scene_run_until(&link.dialler->closed, 1, 121000), 120000);
    cr_assert_eq(link.dialler->why, LSTEP_ERR_TIMEOUT);
}
