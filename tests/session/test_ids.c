/* Entity IDs through whole matches. */
#include "sim/harness/world.h"

#include "session/scenario.h"

static lstep_id remapped(const lstep_event *event, lstep_id id)
{
    lstep_remap_apply(event->remap, &id, 1);
    return id;
}

static uint64_t handle_of(int peer, lstep_id id)
{
    uint64_t handle = 0;
    (void)lstep_find(at(peer), id, &handle);
    return handle;
}

SCENARIOS(ids, two_creators_in_one_turn_each_get_their_own, 3)
{
    IN_MATCH(.peers = 3, .by_hand = MANUAL | SIM_BIND, .start.first_id = 3);
    const int one = (int)variant;
    const int two = (one + 1) % 3;
    const lstep_id single = create(one, 128 + one, 1).first_id;
    const lstep_id pair = create(two, 128 + two, 2).first_id;
    play_turn();
    const lstep_event *swap = latest(two, LSTEP_EVENT_TURN);
    EQUAL(remapped(latest(one, LSTEP_EVENT_TURN), single), one < two ? 3 : 5);
    EQUAL(remapped(swap, pair), one < two ? 4 : 3);
    EQUAL(remapped(swap, pair + 1), one < two ? 5 : 4);
    CHECK(remapped(swap, single) == single && remapped(swap, 2) == 2);
    CHECK(!lstep_remap_range(latest((one + 2) % 3, LSTEP_EVENT_TURN)->remap, 0));
    EQUAL(lstep_resolve(at(two), single), LSTEP_ID_NONE);
}

Test(ids, a_chain_of_ranges_translates_each_id_once)
{
    lstep_remap *remap = NULL;
    lstep_id ids[] = {3, 4};
    OK(lstep_remap_create((lstep_range[]){{3, 4, 1}, {4, 5, 1}}, 2, &remap));
    lstep_remap_apply(remap, ids, 2);
    CHECK(ids[0] == 4 && ids[1] == 5);
    lstep_remap_destroy(remap);
}

SCENARIOS(ids, three_creations_in_one_tick_map_one_to_one, 4)
{
    IN_MATCH(.peers = 2, .by_hand = SIM_COMMANDS, EITHER_MODE);
    const int peer = (int)variant / 2;
    lstep_id made[3];
    for (int i = 0; i < 3; i++) {
        made[i] = sim_create_object(world, peer);
        EQUAL(lstep_id_kind(made[i]), LSTEP_KIND_PROVISIONAL);
        EQUAL(lstep_resolve(at(peer), made[i]), made[i]);
    }
    sim_settle(world);
    for (int i = 0; i < 3; i++)
        EQUAL(lstep_resolve(at(peer), made[i]), 1 + i);
}

SCENARIOS(ids, slow_confirmations_give_no_id_twice, 2)
{
    enum { COUNT = 700 };
    IN_MATCH(.peers = 2, .by_hand = SIM_COMMANDS, .delay_ms = 150, .jitter_ms = 60,
             .loss_percent = 10, .session.silence_ms = 2000, EITHER_MODE);
    static lstep_id made[COUNT];
    static bool given[COUNT + 1];
    memset(given, 0, sizeof given);
    for (int i = 0; i < COUNT; i++) {
        /* Each names an earlier one: pending, just swapped or long since. */
        const lstep_id earlier = i < 2 ? 0 : made[i - 2 * (1 + i * 7 % (i / 2))];
        made[i] = sim_command(world, i % 2, 128 + i % 2, 1, &earlier, 1).first_id;
        run_ms(4);
    }
    sim_settle(world);
    for (int i = 0; i < COUNT; i++) {
        const lstep_id global = lstep_resolve(at(i % 2), made[i]);
        CHECK(global >= 1 && global <= COUNT && !given[global]);
        given[global] = true;
    }
}

SCENARIOS(ids, an_entity_destroyed_while_provisional_stays_destroyed, 2)
{
    IN_MATCH(.peers = 2, .by_hand = SIM_COMMANDS | SIM_BIND, EITHER_MODE);
    const lstep_id first = create(1, 129, 3).first_id;
    for (uint64_t i = 0; i < 3; i++)
        OK(lstep_bind(at(1), first + i, 10 + i));
    OK(lstep_unbind(at(1), first + 1));
    sim_settle(world);
    EQUAL(lstep_resolve(at(1), first + 1), 2);
    CHECK(!handle_of(1, first + 1) && !handle_of(1, 2));
    CHECK(handle_of(1, first) == 10 && handle_of(1, 1) == 10 && handle_of(1, 3) == 12);
    OK(lstep_bind(at(1), first, 20));
    EQUAL(handle_of(1, 1), 20);
    OK(lstep_unbind(at(1), first + 2));
    REFUSES(1, lstep_unbind(at(1), 3), LSTEP_ERR_NOT_FOUND, "ID 3");
    GIVES(lstep_find(at(1), 99, NULL), LSTEP_ERR_NOT_FOUND);
    SAYS(lstep_error(at(1)), "ID 3");
}

SCENARIOS(ids, cancelled_previews_leave_no_trace, 3)
{
    static uint64_t without_previews;
    IN_MATCH(.peers = 2, .by_hand = MANUAL | SIM_BIND, .start.seed = 5);
    const uint64_t bytes_before = stats_at(1).bytes_sent;
    lstep_receipt preview = {0};
    for (int i = 0; variant && i < 200; i++) {
        preview = create(1, 129, 5);
        OK(lstep_bind(at(1), preview.first_id, 7));
        if (variant == 2) {
            end_turn(1, 129);
            OK(lstep_reopen_turn(at(1), 129, 0));
        }
        OK(lstep_cancel(at(1), preview.ticket));
    }
    run_ms(10);
    CHECK(variant == 2 || stats_at(1).bytes_sent < bytes_before + 200);
    for (int peer = 0; peer < 2; peer++) {
        const lstep_command real = {.size = sizeof real,
                                    .player = 128 + peer,
                                    .create_count = 1,
                                    .ref_count = 1,
                                    .refs = &preview.first_id};
        OK(lstep_submit(at(peer), &real, NULL));
    }
    run_ms(200);
    play_turn();
    EQUAL(command_at(0, 129, 0).command->first_id, 2);
    EQUAL(sim_count(world, 1, LSTEP_EVENT_DROPPED), variant ? 200 : 0);
    CHECK(!lstep_resolve(at(1), preview.first_id) && !handle_of(1, preview.first_id));
    CHECK(!variant || !remapped(latest(1, LSTEP_EVENT_DROPPED), preview.first_id + 4));
    without_previews = variant ? without_previews : sim_state_hash(world, 0);
    CHECK(sim_state_hash(world, 0) == without_previews);
    CHECK(sim_state_hash(world, 1) == without_previews);
}

/* Its packets are lost, or the answers, or both for long, or the coordinator itself. */
SCENARIOS(ids, creations_across_a_reconnection_are_confirmed_once_and_in_order, 10)
{
    enum { COUNT = 40 };
    IN_MATCH(.peers = 3, .by_hand = SIM_COMMANDS, .session.snapshot_turns = 5,
             .session.flags = variant / 2 == 4 ? LSTEP_SNAPSHOTS : 0, EITHER_MODE);
    run_ms(500);
    lstep_id made[COUNT];
    for (int i = 0; i < COUNT; i++) {
        if (i == 5 && variant / 2 == 3)
            sim_crash(world, 0);
        else if (i == 5 && variant / 2 < 2)
            sim_cut(world, variant / 2 ? SIM_EVERYONE : 2, variant / 2 ? 2 : SIM_EVERYONE);
        else if (i == 5)
            sim_isolate(world, 2);
        if (i == 20) {
            run_ms(3000);
            sim_heal(world);
        }
        made[i] = sim_command(world, 2, 130, 1, made + (i ? i - 1 : 0), i > 0).first_id;
        run_ms(15);
    }
    sim_settle(world);
    for (int i = 0; i < COUNT; i++) {
        EQUAL(lstep_resolve(at(2), made[i]), i + 1);
        CHECK(!i || command_at(1, 130, (size_t)i).command->refs[0] == (lstep_id)i);
    }
    CHECK(!command_at(1, 130, COUNT).command);
}

SCENARIO(ids, those_of_lost_turns_are_remapped_to_none_though_a_fork_has_given_them_again)
{
    IN_MATCH(.peers = 3, .observers = 1, .by_hand = SIM_COMMANDS, .session.snapshot_turns = 10,
             .session.flags = LSTEP_SNAPSHOTS, CLOCK_MODE);
    sim_create_object(world, 1);
    run_ms(1000);
    sim_isolate(world, 2);
    const lstep_id lost = sim_create_object(world, 1);
    run_ms(300);
    EQUAL(lstep_resolve(at(1), lost), 2);
    sim_crash(world, 0);
    sim_crash(world, 1);
    SOON(match_at(2).cut_off && match_at(3).cut_off);
    OK(lstep_continue(at(2)));
    SOON(!match_at(2).cut_off);
    const lstep_id other = sim_create_object(world, 2);
    run_ms(2000);
    EQUAL(lstep_resolve(at(2), other), 2);
    sim_heal(world);
    OK(lstep_continue(at(3)));
    const lstep_event *reset = sim_await(world, 3, LSTEP_EVENT_SNAPSHOT, 5000);
    CHECK(reset && reset->snapshot->next_turn > command_at(2, 130, 0).event->turn->number);
    EQUAL(remapped(reset, 1), 1);
    EQUAL(remapped(reset, 2), LSTEP_ID_NONE);
    EQUAL(remapped(reset, LSTEP_ID_DERIVED_MIN), LSTEP_ID_NONE);
}

SCENARIO(ids, those_of_a_finished_match_stay_forgotten_when_a_fork_undoes_the_finish)
{
    IN_MATCH(.peers = 3, .by_hand = SIM_COMMANDS, CLOCK_MODE);
    world->strict = true; /* Or the checker takes the second START for a rematch. */
    const lstep_id made = sim_create_object(world, 1);
    run_ms(1000);
    EQUAL(lstep_resolve(at(1), made), 1);
    sim_isolate(world, 2);
    OK(lstep_finish(at(0)));
    SOON(match_at(1).phase == LSTEP_PHASE_LOBBY);
    EQUAL(lstep_resolve(at(1), made), LSTEP_ID_NONE);
    sim_crash(world, 0);
    SOON(match_at(1).cut_off && match_at(2).cut_off);
    OK(lstep_continue(at(2)));
    SOON(!match_at(2).cut_off);
    sim_heal(world);
    OK(lstep_continue(at(1)));
    SOON(match_at(1).phase == LSTEP_PHASE_RUNNING && side_at(1, 129).commandable);
    EQUAL(sim_count(world, 1, LSTEP_EVENT_START), 2);
    EQUAL(lstep_resolve(at(1), made), LSTEP_ID_NONE);
    refer(1, 129, made);
    SOON(command_at(2, 129, 1).command);
    EQUAL(command_at(2, 129, 1).command->refs[0], LSTEP_ID_NONE);
}

SCENARIO(ids, a_command_slips_to_after_the_one_that_creates_what_it_names)
{
    IN_MATCH(.peers = 1, .by_hand = MANUAL, SIDES({128, 0}, {129, LSTEP_SIDE_AI}));
    refer(0, 128, create(0, 129, 2).first_id + 1);
    create(0, 128, 1);
    play_turn();
    const lstep_turn *turn = latest(0, LSTEP_EVENT_TURN)->turn;
    EQUAL(turn->command_count, 3);
    EQUAL(lstep_turn_command(turn, 0)->player, 129);
    EQUAL(lstep_turn_command(turn, 1)->refs[0], 2);
    EQUAL(lstep_turn_command(turn, 2)->first_id, 3);
}

SCENARIO(ids, a_strangers_or_an_earlier_runs_provisional_id_arrives_as_none)
{
    IN_MATCH(.peers = 3, .by_hand = SIM_COMMANDS, CLOCK_MODE);
    const lstep_id old = sim_create_object(world, 1);
    sim_settle(world);
    OK(sim_restart(world, 1));
    SOON(side_at(1, 129).commandable);
    refer(1, 129, old);
    refer(2, 130, old);
    sim_settle(world);
    EQUAL(command_at(0, 129, 1).command->refs[0], LSTEP_ID_NONE);
    EQUAL(command_at(0, 130, 0).command->refs[0], LSTEP_ID_NONE);
    REFUSES(1, lstep_bind(at(1), old, 1), LSTEP_ERR_NOT_FOUND, "names no entity");
}

static void derive_two(void *last, int peer, lstep_session *session, const lstep_event *event)
{
    for (int i = 0; i < 2; i++) {
        const lstep_id id = lstep_derive_id(session);
        EQUAL(id, event->turn ? LSTEP_ID_DERIVED_MIN + 2 * event->turn->number + (uint64_t)i : 0);
        ((lstep_id *)last)[peer] = id ? id : ((lstep_id *)last)[peer];
    }
}

SCENARIOS(ids, derived_ids_are_the_same_for_all_and_for_a_late_joiner, 2)
{
    static lstep_id last[3];
    IN_LOBBY(.peers = 2, .by_hand = SIM_DERIVE | SIM_REPORT, CLOCK_MODE,
             .session.flags = variant ? LSTEP_SNAPSHOTS : 0);
    sim_listen(world, derive_two, last);
    sim_begin(world);
    sim_run_turns(world, 20);
    last[join(LSTEP_OBSERVER)] = 0;
    run_ms(2000);
    sim_settle(world);
    CHECK(last[2] > LSTEP_ID_DERIVED_MIN + 40);
    EQUAL(sim_count(world, 2, LSTEP_EVENT_SNAPSHOT), variant);
    EQUAL(lstep_derive_id(at(0)), LSTEP_ID_NONE);
    EQUAL(lstep_resolve(at(0), last[2]), last[2]);
}

SCENARIO(ids, no_player_is_still_zero_after_a_rejoin)
{
    IN_MATCH(.peers = 3, .spare_sides = 1, .by_hand = SIM_COMMANDS, CLOCK_MODE);
    OK(submit_bytes(0, 128, sizeof(lstep_player), LSTEP_PLAYER_NONE));
    refer(0, 128, LSTEP_ID_NONE);
    sim_settle(world);
    OK(sim_restart(world, 1));
    SOON(side_at(1, 129).commandable);
    CHECK(!memcmp(command_at(1, 128, 0).command->payload, &(lstep_player){0}, 4));
    EQUAL(command_at(1, 128, 1).command->refs[0], LSTEP_ID_NONE);
    CHECK(side_at(1, 131).player == 131 && side_at(1, 131).peer == LSTEP_PEER_NONE);
    CHECK(!side_at(1, LSTEP_PLAYER_NONE).player);
}

SCENARIO(ids, a_fork_that_never_knew_this_peers_epoch_voids_the_ids_that_it_gives_again)
{
    IN_MATCH(CLOCK_MODE, .peers = 5, .by_hand = SIM_COMMANDS, .start.first_id = 100,
             .session.flags = LSTEP_SNAPSHOTS, .session.snapshot_turns = 5);
    sim_isolate(world, 2);
    sim_crash(world, 0);
    const lstep_id lost = sim_create_object(world, 3);
    SOON(lstep_resolve(at(3), lost) == 100);
    sim_crash(world, 1);
    sim_crash(world, 4);
    SOON(latest(2, LSTEP_EVENT_CUT_OFF) && latest(3, LSTEP_EVENT_CUT_OFF));
    OK(lstep_continue(at(2)));
    SOON(latest(2, LSTEP_EVENT_RECONNECTED));
    const lstep_id other = sim_create_object(world, 2);
    WITHIN(20000, lstep_resolve(at(2), other) == 100);
    run_ms(2000);
    sim_heal(world);
    OK(lstep_continue(at(3)));
    WITHIN(20000, latest(3, LSTEP_EVENT_SNAPSHOT));
    lstep_id kept[] = {99, 100};
    lstep_remap_apply(latest(3, LSTEP_EVENT_SNAPSHOT)->remap, kept, 2);
    EQUAL(kept[0], 99);
    EQUAL(kept[1], LSTEP_ID_NONE);
}
