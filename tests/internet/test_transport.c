/* A game's own transport, through the public calls alone. */
#include "internet/support/mailbox.h"

#include <lockstep/lockstep.h>

#include <criterion/criterion.h>
#include <string.h>
#include <time.h>

/* A command takes several datagrams. The patience is only so that a slow machine passes. */
enum { FIRST_SIDE = 128, COMMANDS = 4, PAYLOAD_BYTES = 3000, PATIENCE_MS = 60000 };

static mailbox boxes[2];
static time_t started;

static void start(void)
{
    mailboxes_open(boxes);
    started = time(NULL);
}

static void end(void)
{
    mailboxes_close(boxes);
}

TestSuite(transport, .init = start, .fini = end);

typedef struct player {
    lstep_session *session;
    lstep_player side;
    bool has_started;
    unsigned submitted;
    unsigned run;
    uint64_t story; /* Which commands ran, and in which turns. */
} player;

static void require(const player *at, lstep_result result)
{
    if (result)
        cr_assert_fail("%s", lstep_error(at->session));
}

static void start_if_ready(player *at)
{
    lstep_match_info match = {.size = sizeof match};
    require(at, lstep_get_match(at->session, &match));
    if (at->side != FIRST_SIDE || at->has_started || match.peer_count < 2 || match.unready_count)
        return;
    at->has_started = true;
    require(at, lstep_start(at->session, &(lstep_start_options){.size = sizeof(lstep_start_options),
                                                                .mode = LSTEP_MODE_WAIT}));
}

/* Wait mode, so the match goes at the machine's pace. */
static void end_turn(player *at)
{
    uint8_t payload[PAYLOAD_BYTES];
    if (at->submitted == COMMANDS)
        return;
    memset(payload, (int)at->side, sizeof payload);
    const lstep_command command = {.size = sizeof command,
                                   .player = at->side,
                                   .payload = payload,
                                   .payload_size = sizeof payload};
    require(at, lstep_submit(at->session, &command, NULL));
    require(at, lstep_end_turn(at->session, at->side, at->submitted++));
}

static void run_turn(player *at, const lstep_turn *turn)
{
    for (uint32_t i = 0; i < turn->command_count; i++, at->run++) {
        const lstep_command *command = lstep_turn_command(turn, i);
        cr_assert_eq(command->payload_size, PAYLOAD_BYTES);
        cr_assert_eq(((const uint8_t *)command->payload)[PAYLOAD_BYTES - 1], command->player);
        at->story = (at->story * 31 + turn->number) * 31 + (uint64_t)command->player;
    }
    end_turn(at);
}

static void play(player *at)
{
    if (time(NULL) - started > PATIENCE_MS / 1000)
        cr_assert_fail("the match is stuck after %u commands", at->run);
    (void)lstep_wait(at->session, 1);
    for (const lstep_event *event; (event = lstep_poll(at->session));) {
        if (event->type == LSTEP_EVENT_JOINED) {
            require(at, lstep_claim(at->session, at->side));
            require(at, lstep_ready(at->session, 1));
        } else if (event->type == LSTEP_EVENT_LOBBY) {
            start_if_ready(at);
        } else if (event->type == LSTEP_EVENT_START) {
            require(at, lstep_loaded(at->session));
            end_turn(at);
        } else if (event->type == LSTEP_EVENT_TURN) {
            run_turn(at, event->turn);
        } else if (event->type == LSTEP_EVENT_ENDED) {
            cr_assert_fail("%s", event->notice->text);
        }
    }
}

static player enter(size_t index, uint32_t flags, bool waits)
{
    player made = {.side = (lstep_player)(FIRST_SIDE + index)};
    lstep_transport transport = mailbox_transport(&boxes[index]);
    if (!waits) {
        transport.wait = NULL;
        transport.wake = NULL;
    }
    const lstep_config config = {.size = sizeof config,
                                 .flags = flags,
                                 .transport = &transport,
                                 .silence_ms = PATIENCE_MS,
                                 .join_ms = PATIENCE_MS};
    require(&made, lstep_open(&config, &made.session));
    transport = (lstep_transport){0}; /* The session has a copy. */
    boxes[index].callers = MAILBOX_ANYBODY;
    require(&made,
            index ? lstep_join_address(made.session, &boxes[0].address) : lstep_host(made.session));
    boxes[index].callers = flags & LSTEP_NO_THREAD ? MAILBOX_GAME_THREAD : MAILBOX_OTHER_THREAD;
    return made;
}

static void expect_path(player *from, player *to, const char *address)
{
    lstep_path_info path = {.size = sizeof path};
    require(from, lstep_get_path(from->session, lstep_self(to->session), &path));
    /* A stall of the machine can make a path count as failed for a moment. */
    while (path.kind == LSTEP_PATH_NONE) {
        play(to);
        play(from);
        require(from, lstep_get_path(from->session, lstep_self(to->session), &path));
    }
    cr_assert_eq(path.kind, LSTEP_PATH_TRANSPORT);
    cr_assert_str_eq(path.address, address);
}

static void play_match(uint32_t flags, bool waits)
{
    player players[] = {enter(0, flags, waits), enter(1, flags, waits)};
    require(players, lstep_set_sides(players[0].session,
                                     (lstep_side[]){{FIRST_SIDE, 0}, {FIRST_SIDE + 1, 0}}, 2));
    while (players[0].run < 2 * COMMANDS || players[1].run < 2 * COMMANDS) {
        play(&players[0]);
        play(&players[1]);
    }
    cr_assert_eq(players[0].story, players[1].story);
    expect_path(&players[1], &players[0], "00");
    expect_path(&players[0], &players[1],
                "00000000000000000000000000000000000000000000000000000000000000fe");
    for (size_t i = 0; i < 2; i++) {
        cr_assert_eq(lstep_port(players[i].session), 0);
        lstep_close(players[i].session);
        boxes[i].callers = MAILBOX_NOBODY;
    }
    for (size_t i = 0; i < 2; i++) {
        const char *broken = boxes[i].broken_promise;
        cr_assert_null(broken, "%s", broken);
        cr_assert(boxes[i].calls > 0 && boxes[i].retries > 0);
        cr_assert_gt(boxes[i].largest, MAILBOX_LETTER_BYTES - 100);
    }
}

Test(transport, a_match_runs_on_the_network_thread)
{
    play_match(0, true);
    /* One wake is lstep_close()'s. */
    cr_assert(boxes[1].waits > 0 && boxes[1].wakes > 1);
}

Test(transport, a_match_runs_without_wait_and_wake)
{
    play_match(0, false);
}

Test(transport, with_no_thread_every_call_is_on_the_games)
{
    play_match(LSTEP_NO_THREAD, true);
}

static void expect_refusal(lstep_config config, lstep_transport transport, const char *words)
{
    lstep_session *session = NULL;
    config.size = sizeof config;
    config.transport = &transport;
    cr_assert_eq(lstep_open(&config, &session), LSTEP_ERR_ARGUMENT, "%s", words);
    cr_assert(strstr(lstep_error(session), words), "%s", lstep_error(session));
    lstep_close(session);
}

#define EXPECT_REFUSAL(field, value, words)                                                        \
    do {                                                                                           \
        lstep_transport changed = mailbox_transport(boxes);                                        \
        changed.field = (value);                                                                   \
        expect_refusal((lstep_config){0}, changed, words);                                         \
    } while (0)

Test(transport, a_bad_transport_is_refused_with_its_fault)
{
    EXPECT_REFUSAL(send, NULL, "both send and receive");
    EXPECT_REFUSAL(receive, NULL, "both send and receive");
    EXPECT_REFUSAL(wait, NULL, "both wait and wake");
    EXPECT_REFUSAL(wake, NULL, "both wait and wake");
    EXPECT_REFUSAL(datagram_bytes_max, 1023, "datagram_bytes_max is 1023, under 1024");
    EXPECT_REFUSAL(size, 0, "set it to sizeof(lstep_transport)");
    EXPECT_REFUSAL(size, sizeof(lstep_transport) - 1, "set it to sizeof(lstep_transport)");
    EXPECT_REFUSAL(size, 8, "both send and receive");
    EXPECT_REFUSAL(flags, 2, "unknown bits");
    EXPECT_REFUSAL(reserved, 1, "reserved");
    expect_refusal((lstep_config){.port = 7777}, mailbox_transport(boxes), "are for UDP");
    expect_refusal((lstep_config){.rendezvous = "any"}, mailbox_transport(boxes),
                   "LSTEP_TRANSPORT_IP");
    cr_assert_eq(boxes[0].calls, 0);
}

Test(transport, a_bad_address_is_refused)
{
    const lstep_transport transport = mailbox_transport(boxes);
    const lstep_config config = {.size = sizeof config, .transport = &transport};
    lstep_session *session = NULL;
    cr_assert_eq(lstep_open(&config, &session), LSTEP_OK);
    cr_assert_eq(lstep_join_address(session, NULL), LSTEP_ERR_ARGUMENT);
    cr_assert_eq(lstep_join_address(session, &(lstep_transport_address){0}), LSTEP_ERR_ARGUMENT);
    cr_assert_eq(lstep_join_address(session, &(lstep_transport_address){.byte_count = 33}),
                 LSTEP_ERR_ARGUMENT);
    cr_assert_eq(lstep_join(session, "127.0.0.1:7777"), LSTEP_ERR_STATE);
    cr_assert(strstr(lstep_error(session), "lstep_join_address()"));
    lstep_close(session);
    cr_assert_eq(boxes[0].calls, 0);
}
