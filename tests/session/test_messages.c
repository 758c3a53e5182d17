/* lstep_send() under load, loss and changes of coordinator. */
#include "session/scenario.h"

enum { PEERS = 5, MESSAGE_BYTES = 4000 };

static uint32_t sent[PEERS];
static uint32_t taken[PEERS][PEERS]; /* By receiver, then sender; missed ones count too. */
static uint64_t missed[PEERS];
static uint32_t refusals;

static void check_order(void *user, int peer, lstep_session *session, const lstep_event *event)
{
    (void)user, (void)session;
    if (event->missed) {
        taken[peer][event->missed->from - 1] += (uint32_t)event->missed->count;
        missed[peer] += event->missed->count;
    } else if (event->message) {
        uint32_t number = 0;
        memcpy(&number, event->message->bytes, sizeof number);
        EQUAL(number, taken[peer][event->message->from - 1]++);
    }
}

#define CHATTING(...)                                                                              \
    (memset(sent, 0, sizeof sent), memset(taken, 0, sizeof taken),                                 \
     memset(missed, 0, sizeof missed), refusals = 0,                                               \
     IN_MATCH(.peers = PEERS, .by_hand = SIM_COMMANDS, CLOCK_MODE, __VA_ARGS__),                   \
     sim_listen(world, check_order, NULL), run_ms(1500))

/* Peers 2 and up send all that is accepted, `each_frame` at most. */
static void chat_for(uint32_t duration_ms, int each_frame)
{
    static uint8_t bytes[MESSAGE_BYTES];
    for (uint32_t elapsed_ms = 0; elapsed_ms < duration_ms; elapsed_ms += 20) {
        for (int peer = 2; peer < PEERS; peer++)
            for (int count = 0; count < each_frame; count++) {
                memcpy(bytes, &sent[peer], sizeof *sent);
                const lstep_result result = lstep_send(at(peer), NULL, 0, bytes, sizeof bytes);
                CHECK(result == LSTEP_OK || result == LSTEP_ERR_FULL);
                sent[peer] += !result;
                refusals += result && has_words(lstep_error(at(peer)), "yet to arrive");
            }
        run_ms(20);
    }
}

static bool all_are_accounted_for(void)
{
    for (int to = 0; to < PEERS; to++)
        for (int from = 0; from < PEERS; from++)
            if (to != from && sim_in_match(world, to) && taken[to][from] != sent[from])
                return false;
    return true;
}

SCENARIOS(messages, each_arrives_once_and_in_order_across_a_change_of_coordinator, 6)
{
    CHATTING(.delay_ms = 50, .jitter_ms = 10, .loss_percent = variant / 3 * 5);
    chat_for(1000, 1);
    if (variant % 3 == 0)
        sim_crash(world, 0);
    else if (variant % 3 == 1)
        OK(lstep_appoint(at(0), id_of(3)));
    else
        sim_freeze(world, 0, 1200);
    chat_for(3000, 1);
    WITHIN(30000, all_are_accounted_for());
    for (int peer = 0; peer < PEERS; peer++)
        EQUAL(missed[peer], 0);
}

SCENARIO(messages, a_short_outage_slows_the_senders_and_loses_nothing)
{
    CHATTING(.delay_ms = 50);
    sim_isolate(world, 1);
    chat_for(4000, 8);
    sim_heal(world);
    CHECK(refusals);
    WITHIN(30000, all_are_accounted_for());
    EQUAL(missed[1], 0);
}

SCENARIO(messages, a_few_wait_for_a_receiver_however_long_it_is_absent)
{
    CHATTING(.session.absence_ms = 60000);
    sim_freeze(world, 1, 30000);
    chat_for(200, 1);
    WITHIN(40000, all_are_accounted_for());
    EQUAL(missed[1], 0);
}

SCENARIOS(messages, a_receiver_that_stops_is_skipped_and_told_how_many_it_missed, 2)
{
    CHATTING(.session.absence_ms = 60000);
    sim_freeze(world, 1, 16000);
    chat_for(12000, 2);
    CHECK(sent[2] * MESSAGE_BYTES > 2 << 20);
    run_ms(1000);
    if (variant)
        sim_crash(world, 0);
    WITHIN(20000, all_are_accounted_for());
    CHECK(missed[1] > 0 && !missed[2] && !missed[3]);
}

SCENARIO(messages, a_receiver_far_slower_than_the_others_is_skipped)
{
    CHATTING(.delay_ms = 5);
    sim_set_path(world, 0, 1, (sim_path){.delay_ms = 450});
    sim_set_path(world, 1, 0, (sim_path){.delay_ms = 450});
    sim_set_line(world, 1, (sim_line){.down_kbit = 600});
    chat_for(30000, 2);
    WITHIN(40000, all_are_accounted_for());
    CHECK(missed[1] > 0 && missed[1] < sent[2] + sent[3] + sent[4] && !missed[2]);
}

/* Peer 0 gives up on the leaver once its leave is committed, which the successor learns late. */
SCENARIOS(messages, a_leaver_is_not_told_that_it_missed_what_was_under_way, 8)
{
    IN_MATCH(.peers = 7, .by_hand = SIM_COMMANDS, .delay_ms = 10, CLOCK_MODE);
    for (int peer = 3; peer < 7; peer++)
        sim_set_path(world, peer, 1, (sim_path){.delay_ms = 200});
    sim_set_path(world, 1, 0, (sim_path){.delay_ms = 80});
    run_ms(2500);
    sim_cut(world, 0, 2);
    OK(lstep_send(at(0), NULL, 0, "hello", 5));
    run_ms(300);
    OK(sim_leave(world, 2));
    run_ms(5 * variant);
    OK(lstep_appoint(at(0), id_of(1)));
    ENDS(2, LSTEP_OK, "left");
    EQUAL(sim_count(world, 2, LSTEP_EVENT_MISSED), 0);
}

SCENARIO(messages, a_broadcast_reaches_a_peer_whose_joining_the_sender_has_not_polled)
{
    IN_MATCH(.peers = 2, .by_hand = SIM_COMMANDS, CLOCK_MODE);
    OK(lstep_hold_turns(at(1), 1));
    run_ms(200);
    const int joiner = join(0);
    run_ms(200);
    EQUAL(match_at(1).peer_count, 2);
    OK(lstep_send(at(1), NULL, 0, "hello", 5));
    SOON(latest(joiner, LSTEP_EVENT_MESSAGE));
}
