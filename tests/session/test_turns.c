/* Commands, turns and sides in a running match. */
#include "session/scenario.h"

SCENARIO(turns, bad_commands_are_refused_by_value_and_change_nothing)
{
    static const lstep_id refs[4097] = {1, LSTEP_ID_END};
    static const struct {
        lstep_command command;
        lstep_result result;
        const char *words;
    } cases[] = {
        {{.player = 128}, LSTEP_ERR_NOT_YOURS, "side 128"},
        {{.player = 130}, LSTEP_ERR_NOT_YOURS, "side 130"},
        {{.player = 256}, LSTEP_ERR_NOT_YOURS, "side 256"},
        {{.player = 0}, LSTEP_ERR_NOT_FOUND, "side 0"},
        {{.player = -7}, LSTEP_ERR_NOT_FOUND, "side -7"},
        {{.player = 129, .reserved = 5}, LSTEP_ERR_ARGUMENT, "lstep_command.reserved is 5"},
        {{.player = 129, .payload_size = 1}, LSTEP_ERR_ARGUMENT, "payload is null"},
        {{.player = 129, .ref_count = 1}, LSTEP_ERR_ARGUMENT, "refs is null"},
        {{.player = 129, .ref_count = 2, refs}, LSTEP_ERR_ARGUMENT, "refs[1] is 9007199254740992"},
        {{.player = 129, .ref_count = 4097, refs}, LSTEP_ERR_TOO_BIG, "4097*command_refs_max*4096"},
        {{.player = 129, .create_count = 65537}, LSTEP_ERR_TOO_BIG, "65537*command_creates_max"},
        {{.player = 129, .payload = refs, 16385}, LSTEP_ERR_TOO_BIG, "16385*command_bytes_max"}};
    IN_MATCH(.peers = 2, .observers = 1, .spare_sides = 1, .by_hand = MANUAL);
    for (size_t i = 0; i < LSTEP_COUNT_OF(cases); i++) {
        lstep_command command = cases[i].command;
        command.size = sizeof command;
        REFUSES(1, lstep_submit(at(1), &command, NULL), cases[i].result, cases[i].words);
    }
    const lstep_command good = {.size = sizeof good, .player = 129};
    REFUSES(1, lstep_submit(at(1), NULL, NULL), LSTEP_ERR_ARGUMENT, "lstep_command is null");
    REFUSES(1, lstep_submit(at(1), &good, &(lstep_receipt){0}), LSTEP_ERR_ARGUMENT, "receipt.size");
    REFUSES(2, lstep_submit(at(2), &good, NULL), LSTEP_ERR_NOT_YOURS, "129");
    REFUSES(1, lstep_end_turn(at(1), 128, 0), LSTEP_ERR_NOT_YOURS, "128");
    REFUSES(1, lstep_end_turn(at(1), 129, 3), LSTEP_ERR_ARGUMENT, "turn 3*open turn is 0");
    REFUSES(0, lstep_end_turn(at(0), 256, 0), LSTEP_ERR_STATE, "256*no turn waits");
    REFUSES(1, lstep_reopen_turn(at(1), 129, 0), LSTEP_ERR_STATE, "turn 0");
    REFUSES(1, lstep_reopen_turn(at(1), 129, side_at(1, 129).open_turn - 1), LSTEP_ERR_STATE,
            "turn 18446744073709551615");
    REFUSES(1, lstep_cancel(at(1), 1), LSTEP_ERR_NOT_FOUND, "ticket 1");
    CHECK(!lstep_pending(at(1), 0));
    const lstep_receipt receipt = create(1, 129, 0);
    CHECK(receipt.ticket == 1 && receipt.first_id == LSTEP_ID_NONE);
}

SCENARIOS(turns, a_command_at_every_limit_runs, 2)
{
    static lstep_id refs[4096];
    for (size_t i = 0; i < LSTEP_COUNT_OF(refs); i++)
        refs[i] = i % 2 ? 1 : LSTEP_ID_PROVISIONAL_MIN - 1;
    IN_MATCH(.peers = 2, .observers = 1, .by_hand = SIM_COMMANDS, .loss_percent = 5, EITHER_MODE);
    const lstep_command command = {sizeof command, 129, 65536, 4096, refs, refs, 16384, 0, 0, 0};
    OK(lstep_submit(at(1), &command, NULL));
    SOON(command_at(2, 129, 0).command);
    const lstep_command *ran = command_at(2, 129, 0).command;
    CHECK(!memcmp(ran->refs, refs, sizeof refs) && !memcmp(ran->payload, refs, 16384));
}

SCENARIO(turns, the_hosts_limits_on_pending_commands_hold_for_all)
{
    IN_LOBBY(.peers = 1, .spare_sides = 1, .by_hand = MANUAL,
             LIMITS(.pending_commands_max = 3, .pending_bytes_max = 100));
    const int guest = sim_add_peer(world);
    sim_options(world, guest)->limits = NULL;
    OK(sim_join(world, guest, 0));
    SOON(match_at(0).peer_count == 2 && match_at(0).unready_count == 0);
    sim_begin(world);
    OK(submit_bytes(1, 129, 60, 0));
    REFUSES(1, submit_bytes(1, 129, 41, 0), LSTEP_ERR_FULL, "60*pending_bytes_max is 100");
    OK(submit_bytes(1, 129, 40, 0));
    OK(submit_bytes(1, 129, 0, 0));
    REFUSES(1, submit_bytes(1, 129, 0, 0), LSTEP_ERR_FULL, "3*pending_commands_max");
    play_turn();
    OK(submit_bytes(1, 129, 100, 0));
}

SCENARIOS(turns, a_burst_past_a_peers_share_goes_in_later_turns_and_delays_no_other, 4)
{
    IN_MATCH(.peers = 2, .by_hand = SIM_COMMANDS, EITHER_MODE,
             LIMITS(.turn_commands_max = variant / 2 ? 4 : 0, .turn_bytes_max = 1000));
    for (uint8_t i = 0; i < 40; i++)
        OK(submit_bytes(0, 128, variant / 2 ? 1 : 240, i));
    run_ms(100);
    OK(submit_bytes(1, 129, 2000, 0));
    SOON(command_at(1, 128, 39).command);
    const uint64_t first = command_at(1, 128, 0).event->turn->number;
    for (size_t i = 0; i < 40; i++) {
        EQUAL(command_at(1, 128, i).event->turn->number, first + i / 4);
        EQUAL(*(const uint8_t *)command_at(1, 128, i).command->payload, i);
    }
    BETWEEN(command_at(1, 129, 0).event->turn->number, first, first + 4);
}

SCENARIO(turns, wait_for_every_side_of_a_peer_and_rotate_who_is_first)
{
    IN_LOBBY(.peers = 2, .by_hand = MANUAL, SIDES({128, 0}, {129, 0}, {130, 0}));
    OK(lstep_claim(at(1), 130));
    run_ms(100);
    sim_begin(world);
    for (uint32_t turn = 0; turn < 4; turn++) {
        create(1, 130, 0);
        create(1, 129, 0);
        create(0, 128, 0);
        end_turn(0, 128);
        end_turn(1, 129);
        run_ms(400);
        const lstep_waiting *waiting = latest(0, LSTEP_EVENT_WAITING)->waiting;
        CHECK(waiting->turn == turn && waiting->player_count == 1 && waiting->players[0] == 130);
        CHECK(!waiting->loading && waiting->deadline_ms == LSTEP_FOREVER && turns_at(0) == turn);
        play_turn();
        for (uint32_t i = 0; i < 3; i++) {
            const lstep_command *command = lstep_turn_command(latest(0, LSTEP_EVENT_TURN)->turn, i);
            EQUAL(command->player, 128 + (turn + i) % 3);
            EQUAL(command->ticket, command->player == 128 ? turn + 1 : 0);
        }
    }
    CHECK(lstep_turn_fraction(at(0)) == 1);
}

SCENARIO(turns, pending_commands_are_listed_and_can_be_cancelled_until_they_leave)
{
    IN_MATCH(.peers = 2, .by_hand = MANUAL);
    const lstep_receipt first = create(1, 129, 2);
    OK(submit_bytes(1, 129, 3, 'x'));
    OK(lstep_submit(at(1), lstep_pending(at(1), 1), NULL));
    EQUAL(lstep_pending(at(1), 0)->first_id, first.first_id);
    OK(lstep_cancel(at(1), 2));
    REFUSES(1, lstep_cancel(at(1), 2), LSTEP_ERR_NOT_FOUND, "ticket 2");
    EQUAL(lstep_pending(at(1), 1)->ticket, 3);
    CHECK(!lstep_pending(at(1), 3) && !lstep_pending(at(1), UINT64_MAX));
    end_turn(1, 129);
    REFUSES(1, lstep_cancel(at(1), 1), LSTEP_ERR_TOO_LATE, "command 1");
    play_turn();
    CHECK(!memcmp(latest(1, LSTEP_EVENT_DROPPED)->dropped->payload, "xxx", 3));
    CHECK(!memcmp(command_at(0, 129, 1).command->payload, "xxx", 3));
    CHECK(!lstep_pending(at(1), 0) && !command_at(0, 129, 2).command);
    REFUSES(1, lstep_cancel(at(1), 2), LSTEP_ERR_TOO_LATE, "command 2*dropped");
}

SCENARIOS(turns, a_reopened_turn_waits_again_unless_it_was_sealed_first, 2)
{
    IN_MATCH(.peers = 2, .by_hand = MANUAL);
    const lstep_receipt regretted = create(1, 129, 1);
    end_turn(1, 129);
    run_ms(300);
    if (variant)
        end_turn(0, 128);
    OK(lstep_reopen_turn(at(1), 129, 0));
    EQUAL(side_at(1, 129).open_turn, 0);
    OK(lstep_cancel(at(1), regretted.ticket));
    run_ms(300);
    if (!variant) {
        end_turn(0, 128);
        run_ms(300);
        EQUAL(turns_at(0), 0);
        play_turn();
    }
    EQUAL(lstep_resolve(at(1), regretted.first_id), variant);
    EQUAL(sim_count(world, 1, LSTEP_EVENT_DROPPED), !variant);
    REFUSES(1, lstep_reopen_turn(at(1), 129, 0), LSTEP_ERR_TOO_LATE, "turn 0");
    EQUAL(side_at(1, 129).open_turn, 1);
}

SCENARIO(turns, a_command_in_a_reopened_turn_outlasts_many_others_and_a_hand_over)
{
    IN_MATCH(.peers = 2, .by_hand = MANUAL | SIM_REPORT, .delay_ms = 1,
             .start.turn_deadline_ms = 20, SIDES({128, 0}, {129, 0}, {130, 0}));
    OK(lstep_claim(at(1), 130));
    SOON(side_at(1, 130).commandable);
    const lstep_id old = create(1, 130, 1).first_id;
    const uint64_t turn = side_at(1, 130).open_turn;
    OK(lstep_end_turn(at(1), 130, turn));
    OK(lstep_reopen_turn(at(1), 130, turn));
    for (int burst = 0; burst < 15; burst++) {
        for (int i = 0; i < 200; i++)
            OK(submit_bytes(1, 129, 1, 0));
        end_turn(1, 129);
        run_ms(40);
    }
    OK(lstep_appoint(at(0), id_of(1)));
    run_ms(100);
    EQUAL(lstep_resolve(at(1), old), old);
    end_turn(1, 130);
    SOON(lstep_resolve(at(1), old) == 1);
}

SCENARIO(turns, a_deadline_closes_a_turn_and_the_commands_stay_for_the_next)
{
    IN_MATCH(.peers = 2, .by_hand = MANUAL, .start.turn_deadline_ms = 2000);
    play_turn();
    const uint64_t opened_ms = now_ms();
    create(1, 129, 1);
    end_turn(0, 128);
    run_ms(500);
    BETWEEN(latest(1, LSTEP_EVENT_WAITING)->waiting->deadline_ms, 1500, 2000);
    SOON(turns_at(1) == 2);
    BETWEEN(now_ms() - opened_ms, 1900, 2100);
    REFUSES(1, lstep_end_turn(at(1), 129, 1), LSTEP_ERR_TOO_LATE, "turn 1*open turn is 2");
    play_turn();
    EQUAL(command_at(0, 129, 0).event->turn->number, 2);
}

SCENARIO(turns, a_side_may_end_only_so_many_ahead)
{
    IN_MATCH(.peers = 2, .by_hand = MANUAL | SIM_REPORT);
    uint64_t turn = 0;
    while (turn < 5000 && lstep_end_turn(at(1), 129, turn) == LSTEP_OK)
        turn++;
    BETWEEN(turn, 4096, 4097);
    REFUSES(1, lstep_end_turn(at(1), 129, turn), LSTEP_ERR_FULL, "4096 turns ahead");
    for (int i = 0; i < 300; i++)
        end_turn(0, 128);
    SOON(turns_at(1) == 300);
}

SCENARIO(turns, wait_for_an_ai_and_for_no_locked_or_neutral_side)
{
    IN_MATCH(.peers = 2, .by_hand = MANUAL,
             SIDES({128, 0}, {129, 0}, {130, LSTEP_SIDE_AI}, {131, LSTEP_SIDE_LOCKED}, {256, 0}));
    create(0, 256, 1);
    REFUSES(0, lstep_cancel(at(0), create(0, 131, 1).ticket), LSTEP_ERR_TOO_LATE, "has left");
    end_turn(0, 128);
    end_turn(1, 129);
    run_ms(500);
    CHECK(turns_at(1) == 0 && latest(1, LSTEP_EVENT_WAITING)->waiting->players[0] == 130);
    end_turn(0, 130);
    SOON(turns_at(1) == 1);
    EQUAL(latest(1, LSTEP_EVENT_TURN)->turn->command_count, 2);
}

SCENARIO(turns, a_referee_has_every_odd_turn_to_itself_with_no_deadline)
{
    IN_MATCH(.peers = 2, .by_hand = MANUAL, .start.turn_deadline_ms = 1000,
             SIDES({128, 0}, {129, 0}, {256, LSTEP_SIDE_REFEREE}));
    EQUAL(side_at(0, 256).open_turn, 1);
    play_turn();
    EQUAL(side_at(1, 129).open_turn, 2);
    create(1, 129, 1);
    end_turn(1, 129);
    OK(lstep_reopen_turn(at(1), 129, 2));
    end_turn(1, 129);
    run_ms(3000);
    EQUAL(turns_at(1), 1);
    create(0, 256, 1);
    play_turn();
    play_turn();
    EQUAL(command_at(1, 256, 0).event->turn->number, 1);
    EQUAL(command_at(1, 129, 0).event->turn->number, 2);
    REFUSES(0, lstep_set_sides(at(0), &(lstep_side){256, 0}, 1), LSTEP_ERR_STATE, "256*referee");
}

SCENARIOS(sides, change_hands_mid_match_in_a_turn, 2)
{
    IN_MATCH(.peers = 3, .observers = 1, EITHER_MODE);
    OK(lstep_release(at(1), 129));
    ALL_SEE(129, LSTEP_SIDE_OPEN, LSTEP_REASON_RELEASED);
    OK(lstep_claim(at(2), 129));
    REFUSES(2, submit_bytes(2, 129, 1, 0), LSTEP_ERR_NOT_YOURS, "129");
    ALL_SEE(129, LSTEP_SIDE_CONTROLLED, LSTEP_REASON_CLAIMED);
    CHECK(side_at(2, 129).commandable && peer_at(0, 1).player == LSTEP_PLAYER_OBSERVER);

    const lstep_side more[] = {{150, 0}, {130, LSTEP_SIDE_AI}};
    REFUSES(0, lstep_set_sides(at(0), more, 2), LSTEP_ERR_TAKEN, "130*peer 3");
    OK(lstep_release(at(0), 130));
    OK(lstep_set_sides(at(0), more, 2));
    ALL_SEE(150, LSTEP_SIDE_OPEN, LSTEP_REASON_DECLARED);
    ALL_SEE(130, LSTEP_SIDE_AUTOMATIC, LSTEP_REASON_DECLARED);
    CHECK(side_at(0, 130).commandable && side_at(3, 128).peer == id_of(0));
    sim_settle(world);
}

SCENARIO(sides, held_commands_are_dropped_with_their_side)
{
    IN_MATCH(.peers = 2, .by_hand = MANUAL);
    const lstep_receipt held = create(1, 129, 1);
    OK(lstep_release(at(0), 129));
    end_turn(0, 128);
    SOON(turns_at(1) == 1);
    EQUAL(latest(1, LSTEP_EVENT_DROPPED)->dropped->ticket, held.ticket);
    CHECK(!lstep_resolve(at(1), held.first_id) && !lstep_pending(at(1), 0));
}

SCENARIO(sides, a_stand_in_plays_whenever_no_peer_does)
{
    IN_MATCH(.peers = 1, .by_hand = MANUAL, SIDES({128, 0}, {129, LSTEP_SIDE_STAND_IN}));
    CHECK(side_at(0, 129).state == LSTEP_SIDE_AUTOMATIC && side_at(0, 129).commandable);
    end_turn(0, 128);
    run_ms(300);
    EQUAL(turns_at(0), 0);
    play_turn();
    const int guest = join(0);
    OK(lstep_claim(at(guest), 129));
    run_ms(500);
    play_turn();
    ALL_SEE(129, LSTEP_SIDE_CONTROLLED, LSTEP_REASON_CLAIMED);
    CHECK(side_at(guest, 129).commandable && !side_at(0, 129).commandable);
    OK(sim_leave(world, guest));
    run_ms(500);
    play_turn();
    ALL_SEE(129, LSTEP_SIDE_AUTOMATIC, LSTEP_REASON_LEFT);
    OK(lstep_finish(at(0)));
    SOON(side_at(0, 129).state == LSTEP_SIDE_OPEN);
}

SCENARIO(sides, a_stand_in_plays_on_while_the_peer_that_claimed_its_side_loads)
{
    IN_MATCH(.peers = 1, .by_hand = MANUAL, SIDES({128, 0}, {129, LSTEP_SIDE_STAND_IN}));
    play_turn();
    const int guest = sim_add_joiner(world, 0);
    sim_by_hand(world, guest, MANUAL | SIM_LOAD);
    SOON(latest(guest, LSTEP_EVENT_START));
    OK(lstep_claim(at(guest), 129));
    run_ms(500);
    for (uint64_t turn = 0; turn < 3; turn++) {
        CHECK(side_at(0, 129).state == LSTEP_SIDE_AUTOMATIC && side_at(0, 129).commandable);
        create(0, 129, 1);
        end_turn(0, 128);
        end_turn(0, 129);
        run_ms(100);
        EQUAL(latest(0, LSTEP_EVENT_TURN)->turn->command_count, 1);
    }
    OK(lstep_loaded(at(guest)));
    run_ms(500);
    play_turn();
    ALL_SEE(129, LSTEP_SIDE_CONTROLLED, LSTEP_REASON_CLAIMED);
}

static size_t turns_in(int peer, uint32_t duration_ms)
{
    const size_t before = turns_at(peer);
    run_ms(duration_ms);
    return turns_at(peer) - before;
}

SCENARIOS(pause, a_pause_stops_everyone_and_outlives_the_coordinator, 2)
{
    IN_MATCH(.peers = 3, .observers = 1, .session.absence_ms = 300, EITHER_MODE);
    REFUSES(3, lstep_pause(at(3), 1), LSTEP_ERR_NOT_YOURS, "a peer with a side");
    OK(lstep_pause(at(2), 1));
    run_ms(500);
    const lstep_pause_info *pause = latest(3, LSTEP_EVENT_PAUSE)->pause;
    CHECK(pause->paused && pause->by == id_of(2) && pause->speed_percent == 100);
    sim_crash(world, 0);
    EQUAL(turns_in(1, 3000), 0);
    const int late = join(LSTEP_OBSERVER);
    SOON(latest(late, LSTEP_EVENT_PAUSE) && match_at(late).paused);
    OK(lstep_pause(at(1), 0));
    BETWEEN(turns_in(1, 1000), 5, 21);
}

SCENARIOS(pace, the_speed_scales_the_turn_rate, 2)
{
    IN_MATCH(.peers = 2, .start.turn_us = 100000, .ahead_turns = 8, EITHER_MODE);
    BETWEEN(turns_in(1, 2000), 19, 21);
    REFUSES(1, lstep_set_speed(at(1), 200), LSTEP_ERR_NOT_HOST, "speed");
    REFUSES(0, lstep_set_speed(at(0), 0), LSTEP_ERR_ARGUMENT, "0 percent");
    REFUSES(0, lstep_set_speed(at(0), 10001), LSTEP_ERR_ARGUMENT, "10001 percent");
    OK(lstep_set_speed(at(0), 250));
    SOON(match_at(1).speed_percent == 250);
    BETWEEN(turns_in(1, 2000), 49, 52);
}

SCENARIO(pace, the_fraction_runs_from_one_turn_to_the_next)
{
    IN_MATCH(.peers = 2, .start.turn_us = 100000, CLOCK_MODE);
    REFUSES(1, lstep_end_turn(at(1), 129, 0), LSTEP_ERR_STATE, "clock mode");
    run_ms(1000);
    CHECK(sim_await(world, 1, LSTEP_EVENT_TURN, 200));
    for (int percent = 25; percent < 100; percent += 25) {
        run_ms(25);
        BETWEEN(lstep_turn_fraction(at(1)) * 100, percent - 2, percent + 2);
    }
    sim_isolate(world, 1);
    run_ms(400);
    CHECK(lstep_turn_fraction(at(1)) == 1);
}

SCENARIO(pace, a_held_game_gets_messages_and_no_turns_and_holds_nobody_up)
{
    IN_MATCH(.peers = 2, CLOCK_MODE);
    OK(lstep_hold_turns(at(1), 1));
    const size_t turns = turns_at(1);
    OK(lstep_send(at(0), NULL, 0, "hi", 2));
    BETWEEN(turns_in(0, 2000), 39, 41);
    CHECK(turns_at(1) == turns && latest(1, LSTEP_EVENT_MESSAGE));
    BETWEEN(stats_at(1).turns_ready, 39, 41);
    OK(lstep_hold_turns(at(1), 0));
    WITHIN(1000, stats_at(1).turns_ready == 0);
}

SCENARIO(pace, the_stats_describe_the_link)
{
    IN_MATCH(.peers = 2, .delay_ms = 40, .jitter_ms = 20, .loss_percent = 10,
             .start.turn_us = 20000, CLOCK_MODE);
    run_ms(15000);
    const lstep_stats stats = stats_at(1);
    BETWEEN(stats.round_trip_us, 85000, 115000);
    BETWEEN(stats_at(0).round_trip_us, 85000, 115000);
    BETWEEN(stats.loss_ppm, 50000, 160000);
    BETWEEN(stats.lead_us, 100000, 220000);
    BETWEEN(stats.buffer_us, 10000, 80000);
    BETWEEN(stats.packets_received * 100 / stats_at(0).packets_sent, 85, 95);
    CHECK(stats.bytes_sent > 28 * stats.packets_sent && stats.bytes_received > 0);
}

/* The worst time from submitting to running, of ten commands. */
static uint64_t worst_delay_ms(int peer)
{
    uint64_t worst_ms = 0;
    for (int i = 0; i < 10; i++) {
        const uint64_t sent_ms = now_ms();
        OK(submit_bytes(peer, 128 + peer, 4, 0));
        SOON(!lstep_pending(at(peer), 0));
        worst_ms = lstep_max(worst_ms, now_ms() - sent_ms);
        run_ms(3 * (uint32_t)i);
    }
    return worst_ms;
}

SCENARIOS(timing, delay_returns_to_what_it_was_after_an_outage_or_a_spike, 5)
{
    IN_MATCH(.peers = 3, .by_hand = SIM_COMMANDS, .start.turn_us = 20000, CLOCK_MODE);
    run_ms(6000);
    const uint64_t before_ms = worst_delay_ms(2);
    BETWEEN(before_ms, 40, 70);
    if (variant < 2)
        sim_isolate(world, 2);
    else if (variant == 2)
        sim_freeze(world, 2, 2000);
    else
        sim_set_path(world, SIM_EVERYONE, SIM_EVERYONE,
                     (sim_path){.delay_ms = variant == 3 ? 200 : 20, .jitter_ms = 70});
    run_ms(variant ? 3000 : 300);
    sim_heal(world);
    sim_set_path(world, SIM_EVERYONE, SIM_EVERYONE, (sim_path){.delay_ms = 20});
    run_ms(6000);
    BETWEEN(worst_delay_ms(2), 40, before_ms + 5);
}

SCENARIO(timing, delay_stays_flat_under_a_reliable_message_every_tick_for_minutes)
{
    IN_MATCH(.peers = 2, .by_hand = SIM_COMMANDS | SIM_REPORT, .drift_ppm = 500, .frame_ms = 1000,
             .loss_percent = 1, CLOCK_MODE);
    uint64_t totals_ms[5] = {0};
    for (uint32_t tick = 0; tick < 5 * 1200; tick++) {
        OK(lstep_send(at(1), NULL, 0, &tick, sizeof tick));
        OK(lstep_send(at(0), NULL, 0, &tick, sizeof tick));
        OK(lstep_submit(at(1), &(lstep_command){sizeof(lstep_command), 129, .create_count = 1},
                        NULL));
        run_ms(50);
        totals_ms[tick / 1200] += stats_at(1).lead_us / 1000;
        BETWEEN(tick + 1 - sim_count(world, 1, LSTEP_EVENT_MESSAGE), 0, 10);
    }
    for (int minute = 0; minute < 5; minute++)
        BETWEEN(totals_ms[minute] / 1200, 40, 130);
}

SCENARIOS(timing, no_turn_is_lost_of_eight_ended_in_one_frame_under_loss, 3)
{
    IN_MATCH(.peers = 3, .by_hand = MANUAL, .loss_percent = 20, .jitter_ms = 30,
             .session.silence_ms = 2000);
    for (uint8_t turn = 0; turn < 40; turn++) {
        for (int peer = 0; peer < 3; peer++) {
            OK(submit_bytes(peer, 128 + peer, 1 + variant * 400, turn));
            OK(lstep_end_turn(at(peer), 128 + peer, turn));
        }
        if (turn % 8 == 7)
            WITHIN(30000, turns_at(1) == turn + 1U && turns_at(2) == turn + 1U);
    }
    for (size_t i = 0; i < 3 * 40; i++) {
        const sighting ran = command_at(2, 128 + (lstep_player)i % 3, i / 3);
        CHECK(ran.event->turn->number == i / 3 && *(const uint8_t *)ran.command->payload == i / 3);
    }
}

SCENARIOS(sides, a_stand_in_keeps_its_turn_when_a_loading_claimer_goes, 3)
{
    IN_MATCH(.peers = 1, .by_hand = MANUAL, SIDES({128, 0}, {129, LSTEP_SIDE_STAND_IN}));
    play_turn();
    const int guest = sim_add_joiner(world, 0);
    sim_by_hand(world, guest, MANUAL | SIM_LOAD);
    SOON(latest(guest, LSTEP_EVENT_START));
    OK(lstep_claim(at(guest), 129));
    run_ms(500);
    create(0, 129, 1);
    end_turn(0, 129);
    if (variant == 1)
        OK(lstep_release(at(guest), 129));
    if (variant == 2)
        OK(sim_leave(world, guest));
    run_ms(500);
    end_turn(0, 128);
    run_ms(500);
    EQUAL(latest(0, LSTEP_EVENT_TURN)->turn->command_count, 1);
    EQUAL(latest(0, LSTEP_EVENT_TURN)->turn->change_count, 0);
}
