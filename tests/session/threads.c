/* Real sessions on loopback, each with its network thread and a game thread of its own. */
#include "session/check.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { PLAYERS = 3, HANDOVER_TURN = 20, PATIENCE_MS = 60000 };

static lstep_session *open_session(lstep_config config)
{
    lstep_session *session = NULL;
    config.size = sizeof config;
    config.bind_address = "127.0.0.1";
    /* So that a slow machine is never taken for a lost peer. */
    config.silence_ms = config.join_ms = PATIENCE_MS;
    OK(lstep_open(&config, &session));
    return session;
}

static void join(lstep_session *session, uint16_t port)
{
    char address[32];
    (void)snprintf(address, sizeof address, "127.0.0.1:%u", port);
    OK(lstep_join(session, address));
}

static uint64_t now_ms(void)
{
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static const lstep_event *next_event(lstep_session *session)
{
    const uint64_t limit_ms = now_ms() + PATIENCE_MS;
    const lstep_event *event = NULL;
    while (!(event = lstep_poll(session))) {
        (void)lstep_wait(session, PATIENCE_MS);
        if (now_ms() >= limit_ms)
            check_failed(__FILE__, __LINE__, "peer %u, whose coordinator is %u, waits in vain",
                         lstep_self(session), lstep_coordinator(session));
    }
    return event;
}

static void check_goes_on(const lstep_event *event)
{
    if (event->type == LSTEP_EVENT_ENDED)
        check_failed(__FILE__, __LINE__, "ENDED comes early: %s", event->notice->text);
}

static const lstep_event *await(lstep_session *session, lstep_event_type type)
{
    const lstep_event *event = next_event(session);
    for (; event->type != type; event = next_event(session))
        check_goes_on(event);
    return event;
}

typedef struct game {
    pthread_t thread;
    lstep_session *session;
    lstep_mode mode;
    bool has_thread;
    bool started;
    lstep_id unit;
    uint64_t state;
    uint64_t early_state; /* After HANDOVER_TURN. */
    atomic_size_t counts[LSTEP_EVENT_CONTENT + 1];
} game;

static atomic_bool over;
static atomic_bool failed;
static char first_failure[1000];

/* The test's own thread reports it, once all others have ended. */
static void end_thread_with(const char *failure)
{
    if (!atomic_exchange(&failed, true))
        (void)snprintf(first_failure, sizeof first_failure, "%s", failure);
    over = true;
    pthread_exit(NULL);
}

static void give_orders(game *self)
{
    lstep_side_info side = {.size = sizeof side};
    while ((side.player = lstep_next_side(self->session, side.player))) {
        OK(lstep_get_side(self->session, side.player, &side));
        const lstep_command command = {sizeof command, side.player, 1, 1, .refs = &self->unit};
        lstep_receipt receipt = {.size = sizeof receipt};
        if (!side.commandable)
            continue;
        OK(lstep_submit(self->session, &command, &receipt));
        self->unit = receipt.first_id;
        OK(lstep_set_input(self->session, side.player, &receipt.ticket, sizeof receipt.ticket));
        if (self->mode == LSTEP_MODE_WAIT)
            OK(lstep_end_turn(self->session, side.player, side.open_turn));
    }
}

static void run_turn(game *self, const lstep_turn *turn)
{
    for (uint32_t i = 0; i < turn->command_count; i++) {
        const lstep_command *command = lstep_turn_command(turn, i);
        CHECK(command->refs[0] < command->first_id);
        const uint64_t facts[] = {self->state, command->first_id, command->refs[0]};
        self->state = lstep_hash(facts, sizeof facts);
    }
    OK(lstep_report_state(self->session, turn->number, "all", self->state));
    OK(lstep_get_stats(self->session, &(lstep_stats){.size = sizeof(lstep_stats)}));
    if (turn->number == HANDOVER_TURN && self->started) {
        OK(lstep_appoint(self->session, 2));
        OK(lstep_send(self->session, NULL, 0, "yours", 5));
    }
    if (turn->number == HANDOVER_TURN)
        self->early_state = self->state;
    give_orders(self);
}

static void handle(game *self, const lstep_event *event)
{
    lstep_match_info match = {.size = sizeof match};
    OK(lstep_get_match(self->session, &match));
    self->counts[event->type]++;
    lstep_remap_apply(event->remap, &self->unit, 1);
    if (event->type == LSTEP_EVENT_JOINED) {
        OK(lstep_ready(self->session, 1));
        if (lstep_self(self->session) != PLAYERS)
            OK(lstep_predict(self->session, &(lstep_prediction){.size = sizeof(lstep_prediction)}));
    }
    if (lstep_self(self->session) == 1 && match.peer_count == PLAYERS && !match.unready_count &&
        !self->started) {
        self->started = true;
        OK(lstep_start(self->session,
                       &(lstep_start_options){sizeof(lstep_start_options), self->mode, 4000,
                                              .load_deadline_ms = LSTEP_FOREVER}));
    } else if (event->start) {
        OK(lstep_loaded(self->session));
        give_orders(self);
    } else if (event->type == LSTEP_EVENT_TURN) {
        run_turn(self, event->turn);
    } else if (event->type == LSTEP_EVENT_SNAPSHOT_WANTED) {
        OK(lstep_give_snapshot(self->session, match.next_turn, &self->state, sizeof self->state));
    } else if (event->snapshot) {
        memcpy(&self->state, event->snapshot->bytes, sizeof self->state);
    }
}

static void *play(void *argument)
{
    game *self = argument;
    check_diversion = end_thread_with;
    while (!over) {
        const lstep_event *event = lstep_poll(self->session);
        if (!event) {
            (void)lstep_wait(self->session, 10);
            continue;
        }
        if (event->type == LSTEP_EVENT_ENDED && over)
            return NULL;
        check_goes_on(event);
        CHECK(!event->desync);
        handle(self, event);
    }
    if (failed)
        return NULL;
    OK(lstep_leave(self->session));
    OK(await(self->session, LSTEP_EVENT_ENDED)->notice->result);
    return NULL;
}

static void await_count(const game *self, lstep_event_type type, size_t count)
{
    for (const uint64_t limit_ms = now_ms() + PATIENCE_MS; self->counts[type] < count;) {
        if (failed || now_ms() >= limit_ms)
            check_failed(__FILE__, __LINE__, "%zu events of type %d have come, not %zu",
                         self->counts[type], (int)type, count);
        (void)nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

/* Three players, one with no network thread, a hand-over, and an observer that joins late. */
static void *direct(void *argument)
{
    static const uint32_t flags[] = {LSTEP_SNAPSHOTS, 0, LSTEP_NO_THREAD, LSTEP_OBSERVER};
    game *games = argument;
    uint16_t port = 0;
    check_diversion = end_thread_with;
    for (int i = 0; i <= PLAYERS; i++) {
        games[i].session = open_session((lstep_config){.flags = flags[i], .snapshot_turns = 16});
        if (i == PLAYERS) {
            await_count(&games[1], LSTEP_EVENT_COORDINATOR, 1);
            await_count(&games[1], LSTEP_EVENT_TURN, games[1].counts[LSTEP_EVENT_TURN] + 20);
        }
        if (i) {
            join(games[i].session, port);
        } else {
            OK(lstep_host(games[i].session));
            OK(lstep_set_sides(games[i].session, (lstep_side[]){{128, 0}, {129, 0}, {130, 0}}, 3));
            port = lstep_port(games[i].session);
        }
        games[i].has_thread = pthread_create(&games[i].thread, NULL, play, &games[i]) == 0;
        CHECK(games[i].has_thread);
    }
    await_count(&games[PLAYERS], LSTEP_EVENT_TURN, 20);
    await_count(&games[PLAYERS], LSTEP_EVENT_SNAPSHOT, 1);
    over = true;
    return NULL;
}

static void play_match(lstep_mode mode)
{
    game games[PLAYERS + 1] = {{.mode = mode}, {.mode = mode}, {.mode = mode}, {.mode = mode}};
    pthread_t director;
    over = failed = false;
    CHECK(!pthread_create(&director, NULL, direct, games));
    (void)pthread_join(director, NULL);
    for (game *each = games; each <= games + PLAYERS; each++) {
        if (each->has_thread)
            (void)pthread_join(each->thread, NULL);
        lstep_close(each->session);
    }
    if (failed)
        cr_assert_fail("%s", first_failure);
    CHECK(games[1].early_state == games[0].early_state);
    EQUAL(games[0].counts[LSTEP_EVENT_PREDICT] > 0, mode == LSTEP_MODE_CLOCK);
}

Test(threads, a_match_in_wait_mode)
{
    play_match(LSTEP_MODE_WAIT);
}

Test(threads, a_match_in_clock_mode)
{
    play_match(LSTEP_MODE_CLOCK);
}

Test(threads, a_host_whose_game_does_not_poll_still_admits_and_seals)
{
    lstep_session *host = open_session((lstep_config){.flags = LSTEP_OBSERVER});
    lstep_session *guest = open_session((lstep_config){0});
    OK(lstep_host(host));
    OK(lstep_set_sides(host, &(lstep_side){128, 0}, 1));
    OK(lstep_start(host, &(lstep_start_options){sizeof(lstep_start_options), LSTEP_MODE_CLOCK,
                                                .turn_us = 1000}));
    join(guest, lstep_port(host));
    while (await(guest, LSTEP_EVENT_TURN)->turn->number < 20)
        continue;
    lstep_close(host);
    lstep_close(guest);
}

Test(threads, a_busy_port_or_a_bad_address_leaves_the_session_usable)
{
    char port[8];
    lstep_session *first = open_session((lstep_config){0});
    OK(lstep_host(first));
    (void)snprintf(port, sizeof port, "%u", lstep_port(first));
    lstep_session *second = open_session((lstep_config){.port = lstep_port(first)});
    GIVES(lstep_host(second), LSTEP_ERR_NET);
    SAYS(lstep_error(second), port);
    CHECK(lstep_join(second, "127.0.0.1:70000") != LSTEP_OK);
    SAYS(lstep_error(second), "70000");
    CHECK(!lstep_port(second) && !lstep_poll(second) && !lstep_wait(second, 1));
    lstep_close(first);
    OK(lstep_host(second));
    await(second, LSTEP_EVENT_JOINED);
    lstep_close(second);
}

Test(threads, an_offline_match_needs_no_socket)
{
    for (lstep_mode mode = LSTEP_MODE_WAIT; mode <= LSTEP_MODE_CLOCK; mode++) {
        game alone = {.mode = mode,
                      .session = open_session((lstep_config){.flags = LSTEP_OFFLINE})};
        GIVES(lstep_join(alone.session, "127.0.0.1:1"), LSTEP_ERR_STATE);
        OK(lstep_host(alone.session));
        OK(lstep_set_sides(alone.session, (lstep_side[]){{128, 0}, {129, LSTEP_SIDE_AI}}, 2));
        OK(lstep_ready(alone.session, 1));
        OK(lstep_start(alone.session,
                       &(lstep_start_options){sizeof(lstep_start_options), mode, .turn_us = 1000}));
        while (!alone.state || alone.counts[LSTEP_EVENT_TURN] < 10)
            handle(&alone, next_event(alone.session));
        EQUAL(lstep_port(alone.session), 0);
        OK(lstep_leave(alone.session));
        OK(await(alone.session, LSTEP_EVENT_ENDED)->notice->result);
        lstep_close(alone.session);
    }
}

Test(threads, content_and_large_snapshots_pass_between_the_threads)
{
    enum { MAP_BYTES = 700000, WORLD_BYTES = 8 << 20 };
    static uint8_t map[MAP_BYTES] = {1, 2, 3};
    lstep_content content;
    lstep_session *host = open_session((lstep_config){.flags = LSTEP_SNAPSHOTS});
    lstep_session *guest = open_session((lstep_config){.flags = LSTEP_OBSERVER});
    OK(lstep_name_content(map, sizeof map, &content));
    OK(lstep_host(host));
    OK(lstep_set_sides(host, &(lstep_side){128, 0}, 1));
    OK(lstep_set_content(host, &content, 1));
    OK(lstep_ready(host, 1));
    OK(lstep_start(host, NULL));
    await(host, LSTEP_EVENT_CONTENT_WANTED);
    OK(lstep_give_content(host, &content, map, sizeof map));
    await(host, LSTEP_EVENT_START);
    OK(lstep_loaded(host));
    for (uint8_t turn = 0; turn < 4; turn++) {
        void *bytes = NULL;
        OK(lstep_end_turn(host, 128, turn));
        await(host, LSTEP_EVENT_TURN);
        OK(lstep_reserve_snapshot(host, WORLD_BYTES, &bytes));
        memset(bytes, turn, WORLD_BYTES);
        OK(lstep_commit_snapshot(host, turn + 1U, WORLD_BYTES));
    }
    join(guest, lstep_port(host));
    await(guest, LSTEP_EVENT_CONTENT_WANTED);
    OK(lstep_fetch_content(guest, &content));
    CHECK(!memcmp(await(guest, LSTEP_EVENT_CONTENT)->content->bytes, map, sizeof map));
    const lstep_snapshot *snapshot = await(guest, LSTEP_EVENT_SNAPSHOT)->snapshot;
    CHECK(snapshot->byte_count == WORLD_BYTES &&
          ((const uint8_t *)snapshot->bytes)[WORLD_BYTES - 1] == 3);
    lstep_close(host);
    lstep_close(guest);
}
