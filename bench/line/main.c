/* bench-line: one of bench-network's line rates again, with real sockets, threads and time. */
#include "line/shaper.h"
#include "network/report.h"
#include "platform/clock.h"

#include <lockstep/lockstep.h>

#include <sodium.h>
#include <stdio.h>
#include <string.h>

enum { MEGABITS = 16, MEBIBYTES = 24, DELAY_US = 50000, PATIENCE_US = 120000000, SIDE = 128 };

static uint8_t world[MEBIBYTES << 20];

static void check(lstep_session *session, lstep_result result)
{
    if (result != LSTEP_OK)
        report_failure("%s: %s", lstep_result_name(result), lstep_error(session));
}

static lstep_session *open_session(uint32_t flags)
{
    const lstep_config config = {
        .size = sizeof config, .flags = flags | LSTEP_SNAPSHOTS, .bind_address = "127.0.0.1"};
    lstep_session *session = NULL;
    const lstep_result result = lstep_open(&config, &session);
    check(session, result);
    return session;
}

/* Handles events up to one of that type; false if they run out first. */
static bool poll_for(lstep_session *session, lstep_event_type wanted)
{
    for (const lstep_event *event = NULL; (event = lstep_poll(session));) {
        const lstep_snapshot *snapshot = event->snapshot;
        if (event->type == LSTEP_EVENT_START)
            check(session, lstep_loaded(session));
        if (event->type == LSTEP_EVENT_SNAPSHOT_WANTED)
            check(session, lstep_give_snapshot(session, snapshot->next_turn, world, sizeof world));
        if (event->type == LSTEP_EVENT_SNAPSHOT &&
            (snapshot->byte_count != sizeof world ||
             memcmp(snapshot->bytes, world, sizeof world) != 0))
            report_failure("the snapshot arrived changed");
        if (event->type == LSTEP_EVENT_ENDED)
            report_failure("a session has ended: %s", event->notice->text);
        if (event->type == wanted)
            return true;
    }
    return false;
}

/* `other` may be null. Returns the seconds that it took. */
static double await(lstep_session *session, lstep_event_type wanted, lstep_session *other)
{
    const uint64_t start_us = lstep_clock_us();
    while (!poll_for(session, wanted)) {
        if (other)
            poll_for(other, LSTEP_EVENT_ENDED);
        if (lstep_clock_us() - start_us > PATIENCE_US)
            report_failure("event %d never came", wanted);
        lstep_wait(session, 5);
    }
    return (double)(lstep_clock_us() - start_us) / 1e6;
}

static lstep_session *start_match(void)
{
    const lstep_start_options options = {
        .size = sizeof options, .mode = LSTEP_MODE_CLOCK, .turn_us = 50000};
    lstep_session *host = open_session(0);
    check(host, lstep_host(host));
    check(host, lstep_set_sides(host, &(lstep_side){.player = SIDE}, 1));
    await(host, LSTEP_EVENT_JOINED, NULL);
    check(host, lstep_claim(host, SIDE));
    check(host, lstep_ready(host, 1));
    lstep_result result = LSTEP_OK;
    while ((result = lstep_start(host, &options)) == LSTEP_ERR_NOT_READY)
        await(host, LSTEP_EVENT_LOBBY, NULL);
    check(host, result);
    await(host, LSTEP_EVENT_TURN, NULL);
    return host;
}

static void measure(report *out)
{
    const shaper_line line = {DELAY_US, MEGABITS * 125000};
    randombytes_buf_deterministic(world, sizeof world, (const uint8_t[randombytes_SEEDBYTES]){0});
    lstep_session *host = start_match();
    lstep_session *joiner = open_session(LSTEP_OBSERVER);
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", shaper_start(lstep_port(host), line));
    check(joiner, lstep_join(joiner, address));
    const double seconds = await(joiner, LSTEP_EVENT_SNAPSHOT, host);
    if (shaper_stop() < sizeof world)
        report_failure("the snapshot went round the shaper");
    report_figure(out, (figure){"time to join", seconds, "s", 0});
    report_floor(out,
                 (figure){"line filled with snapshot",
                          100 * (double)sizeof world / seconds / line.bytes_per_second, "%", 0},
                 70);
    lstep_close(joiner);
    lstep_close(host);
}

int main(int argc, char **argv)
{
    report out = report_open(argc, argv);
    if (report_case(&out, "real sockets/%d MiB at %d Mbit a second", MEBIBYTES, MEGABITS))
        measure(&out);
    return 0;
}
