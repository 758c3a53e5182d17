/* The harness's own promises, and that its checker can fail. */
#include "sim/harness/world.h"

#include <criterion/criterion.h>
#include <string.h>

static bool hash_traffic(void *user, sim_message *message)
{
    uint64_t *hash = user;
    *hash = sim_mix(*hash, lstep_hash(message->bytes.data, message->bytes.size));
    return true;
}

static uint64_t traffic_of_a_failover(uint64_t seed, bool unwatched)
{
    sim *world = sim_start(&(sim_config){.seed = seed,
                                         .peers = 3,
                                         .jitter_ms = 10,
                                         .loss_percent = 5,
                                         .drift_ppm = 1000,
                                         .unwatched = unwatched});
    uint64_t hash = 0;
    sim_set_tap(world, hash_traffic, &hash);
    sim_run_turns(world, 5);
    sim_crash(world, sim_coordinator(world));
    sim_settle(world);
    sim_destroy(world);
    return hash;
}

Test(harness, a_seed_repeats_every_byte_whether_watched_or_not)
{
    const uint64_t first = traffic_of_a_failover(sim_seed(), false);
    cr_assert_eq(traffic_of_a_failover(sim_seed(), true), first);
    cr_assert_neq(traffic_of_a_failover(sim_seed() + 1, false), first);
}

Test(harness, a_match_can_be_driven_by_hand)
{
    sim *world = sim_start(
        &(sim_config){.seed = sim_seed(), .peers = 2, .by_hand = SIM_COMMANDS | SIM_END_TURNS});
    sim_run_ms(world, 1000);
    const lstep_command command = {
        .size = sizeof command, .player = 129, .payload = "go", .payload_size = 3};
    cr_assert_eq(lstep_submit(sim_session(world, 1), &command, NULL), LSTEP_OK);
    cr_assert_eq(lstep_end_turn(sim_session(world, 1), 129, 0), LSTEP_OK);
    cr_assert_null(sim_await(world, 0, LSTEP_EVENT_TURN, 1000));

    cr_assert_eq(lstep_end_turn(sim_session(world, 0), 128, 0), LSTEP_OK);
    const lstep_event *event = sim_await(world, 0, LSTEP_EVENT_TURN, 1000);
    cr_assert_not_null(event);
    sim_run_ms(world, 1000);
    cr_assert_str_eq(lstep_turn_command(event->turn, 0)->payload, "go");
    sim_destroy(world);
}

static const char greeting[] = "hello there";
enum { HELD_BYTES_MAX = 200 };

typedef struct held {
    sim_message message;
    uint8_t bytes[HELD_BYTES_MAX];
} held;

static bool hold_greeting(void *user, sim_message *message)
{
    held *kept = user;
    const lstep_bytes bytes = message->bytes;
    for (size_t at = 0; bytes.size <= HELD_BYTES_MAX && at + sizeof greeting <= bytes.size; at++)
        if (memcmp(bytes.data + at, greeting, sizeof greeting) == 0) {
            kept->message = *message;
            kept->message.bytes.data = memcpy(kept->bytes, bytes.data, bytes.size);
            kept->bytes[at] = 'j';
            return false;
        }
    return true;
}

Test(harness, a_message_can_be_taken_altered_and_put_back)
{
    sim *world = sim_lobby(&(sim_config){.seed = sim_seed(), .peers = 2});
    held kept = {0};
    sim_set_tap(world, hold_greeting, &kept);
    cr_assert_eq(lstep_send(sim_session(world, 1), NULL, 0, greeting, sizeof greeting), LSTEP_OK);
    cr_assert_null(sim_await(world, 0, LSTEP_EVENT_MESSAGE, 200));

    cr_assert(sim_inject(world, &kept.message));
    const lstep_event *event = sim_await(world, 0, LSTEP_EVENT_MESSAGE, 200);
    cr_assert_not_null(event);
    cr_assert_str_eq(event->message->bytes, "jello there");
    sim_destroy(world);
}

Test(harness, a_raw_link_reaches_a_session)
{
    sim *world = sim_lobby(&(sim_config){.seed = sim_seed(), .peers = 2});
    const sim_raw *raw = sim_raw_dial(world, sim_add_peer(world), 0);
    cr_assert(raw->connected);
    sim_raw_send(world, raw, LSTEP_LANE_RELIABLE, (lstep_bytes){(const uint8_t *)"\xC1", 1});
    sim_run_ms(world, 1000);
    cr_assert_not(raw->connected);
    sim_destroy(world);
}

Test(harness, an_allocation_can_be_made_to_fail)
{
    sim *world = sim_create(&(sim_config){.seed = sim_seed()});
    const int peer = sim_add_peer(world);
    sim_heap_of(world, peer)->fail_at = 1;
    cr_assert_eq(sim_host(world, peer), LSTEP_ERR_MEMORY);
    cr_assert_eq(sim_host(world, peer), LSTEP_OK);
    cr_assert_gt(sim_heap_of(world, peer)->bytes, 0);
    sim_destroy(world);
}

static sim *unwatched_match(int peers)
{
    sim *world = sim_start(&(sim_config){
        .seed = sim_seed(), .peers = peers, .start.mode = LSTEP_MODE_CLOCK, .unwatched = true});
    sim_run_turns(world, 40);
    return world;
}

static void assert_violation(sim *world, const char *kind)
{
    char verdict[SIM_VERDICT_BYTES];
    cr_assert_not(sim_conclude(world, verdict));
    cr_assert_eq(strncmp(verdict, kind, strlen(kind)), 0, "the verdict is: %s", verdict);
}

Test(checker, notices_a_match_that_stops)
{
    sim *world = unwatched_match(2);
    sim_crash(world, sim_coordinator(world));
    sim_settle(world);
    assert_violation(world, "progress:");
}

Test(checker, notices_a_leak)
{
    sim *world = unwatched_match(2);
    sim_heap_of(world, 1)->blocks++;
    assert_violation(world, "leak:");
}

Test(checker, notices_a_desync_between_equal_states)
{
    sim *world = unwatched_match(3);
    world->peers[2]->run->game.board.turns_hash++;
    sim_run_ms(world, 3000);
    assert_violation(world, "false DESYNC:");
}

Test(checker, notices_a_registry_that_forgets)
{
    sim *world = unwatched_match(2);
    const lstep_id entity = world->peers[1]->run->game.board.entities[0].id;
    cr_assert_eq(lstep_unbind(sim_session(world, 1), entity), LSTEP_OK);
    sim_run_turns(world, 200);
    assert_violation(world, "registry:");
}

Test(checker, notices_a_turn_replaced_without_warning)
{
    sim *world = unwatched_match(2);
    sim_run *run = world->peers[1]->run;
    run->audit.position = run->audit.position->parent;
    const lstep_side_change change = {.player = 128};
    const lstep_turn other = {
        .number = run->audit.position->next_turn, .changes = &change, .change_count = 1};
    sim_check_turn(run, &other);
    assert_violation(world, "history:");
}
