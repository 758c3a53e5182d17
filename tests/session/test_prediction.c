/* Prediction, at 60 Hz and a round trip of 100 ms. */
#include "session/scenario.h"

#define PREDICTING(...)                                                                            \
    (IN_MATCH(CLOCK_MODE, .start.turn_us = 16667, .by_hand = SIM_COMMANDS, .delay_ms = 50,         \
              .prediction.size = sizeof(lstep_prediction), __VA_ARGS__),                           \
     run_ms(2000))

/* When the peer first ran, in either world, a turn in which the side holds this; 0 if never. */
static uint64_t shown_ms(int peer, lstep_player player, uint8_t input)
{
    for (size_t i = 0; i < sim_event_count(world, peer); i++) {
        const lstep_turn *turn = sim_event(world, peer, i)->turn;
        if (turn && *(const uint8_t *)lstep_turn_input(turn, player) == input)
            return sim_event_time_us(world, peer, i) / 1000;
    }
    return 0;
}

SCENARIOS(prediction, own_input_shows_at_once_and_anothers_after_one_trip_or_two, 2)
{
    PREDICTING(.peers = 4, .start.hint_peers_max = variant);
    const uint64_t given_ms = now_ms();
    OK(lstep_set_input(at(1), 129, "\7", 1));
    run_ms(500);
    BETWEEN(shown_ms(1, 129, 7) - given_ms, 0, 17);
    BETWEEN(shown_ms(2, 129, 7) - given_ms, variant ? 100 : 50, variant ? 170 : 85);
    EQUAL(stats_at(1).late_inputs, 0);
    EQUAL(stats_at(1).rewinds, 0);
    EQUAL(stats_at(2).rewinds, 1);
}

SCENARIO(prediction, a_game_that_does_not_ask_sees_none_of_it)
{
    IN_MATCH(CLOCK_MODE, .peers = 3, .input_percent = 30);
    sim_predict(world, 1, &(lstep_prediction){.size = sizeof(lstep_prediction)});
    run_ms(2000);
    CHECK(sim_count(world, 1, LSTEP_EVENT_PREDICT) && lstep_shown_world(at(1)));
    EQUAL(sim_count(world, 2, LSTEP_EVENT_PREDICT) + sim_count(world, 2, LSTEP_EVENT_COPY), 0);
    EQUAL(lstep_shown_world(at(2)), LSTEP_WORLD_VERIFIED);
    sim_predict(world, 1, NULL);
    EQUAL(lstep_shown_world(at(1)), LSTEP_WORLD_VERIFIED);
    sim_settle(world);
}

SCENARIO(prediction, a_wrong_guess_keeps_its_lasting_id)
{
    PREDICTING(.peers = 3, .start.hint_peers_max = 1);
    const lstep_id first = sim_create_object(world, 1);
    const lstep_id second = sim_create_object(world, 2);
    run_ms(20);
    const lstep_id guess = lstep_guessed_id(at(2), second);
    CHECK(guess && guess == lstep_guessed_id(at(1), first));
    EQUAL(lstep_lasting_id(at(2), guess), second);
    sim_settle(world);
    CHECK(sim_survivors_agree_on_id(world, 1, first) &&
          sim_survivors_agree_on_id(world, 2, second));
    EQUAL(lstep_resolve(at(1), first) + lstep_resolve(at(2), second), 2 * guess + 1);
}

static lstep_id guessed_shot;

/* Peer 1 orders an attack on a shot that only its predicted world has. */
static void aim_at_guess(void *unused, int peer, lstep_session *session, const lstep_event *event)
{
    (void)unused;
    if (peer == 1 && event->type == LSTEP_EVENT_PREDICT && !guessed_shot)
        guessed_shot = lstep_lasting_id(session, lstep_derive_id_for(session, 1, 1));
}

SCENARIOS(prediction, a_command_that_waits_for_a_guess_runs_once_that_is_void, 2)
{
    PREDICTING(.peers = 3, .session.flags = LSTEP_SNAPSHOTS, .prediction.window_ms = 2000);
    guessed_shot = LSTEP_ID_NONE;
    sim_listen(world, aim_at_guess, NULL);
    SOON(guessed_shot);
    CHECK(sim_command(world, 1, 129, 0, &guessed_shot, 1).ticket);
    if (variant)
        sim_corrupt(world, 1);
    SOON(command_at(2, 129, 0).command);
    EQUAL(command_at(2, 129, 0).command->refs[0], LSTEP_ID_NONE);
    EQUAL(sim_count(world, 1, LSTEP_EVENT_SNAPSHOT), variant);
}

SCENARIO(prediction, a_repair_does_not_make_a_sound_new)
{
    PREDICTING(.peers = 3, .session.flags = LSTEP_SNAPSHOTS, .prediction.window_ms = 2000);
    CHECK(lstep_first_time(at(1), 1, 9));
    sim_corrupt(world, 1);
    SOON(latest(1, LSTEP_EVENT_SNAPSHOT));
    CHECK(!lstep_first_time(at(1), 1, 9));
    run_ms(3000);
    CHECK(lstep_first_time(at(1), 1, 9));
}

static uint64_t longest_freeze_ms(int peer, uint64_t since_ms)
{
    uint64_t longest_ms = 0;
    for (size_t i = 0; i < sim_event_count(world, peer); i++) {
        const lstep_turn *turn = sim_event(world, peer, i)->turn;
        const uint64_t time_ms = sim_event_time_us(world, peer, i) / 1000;
        if (!turn || turn->flags & LSTEP_TURN_AGAIN || time_ms < since_ms)
            continue;
        longest_ms = lstep_max(longest_ms, time_ms - since_ms);
        since_ms = time_ms;
    }
    return lstep_max(longest_ms, now_ms() - since_ms);
}

SCENARIOS(prediction, it_goes_on_through_a_failover, 2)
{
    PREDICTING(.peers = 4, .loss_percent = 5, .input_percent = 30,
               .prediction.window_ms = variant ? 1600 : 0);
    const uint64_t crash_ms = now_ms();
    sim_crash(world, 0);
    run_ms(3000);
    for (int peer = 1; peer < 4; peer++)
        BETWEEN(longest_freeze_ms(peer, crash_ms), 16, variant ? 51 : 999);
    sim_settle(world);
}

SCENARIO(prediction, a_far_player_gets_input_delay_and_stalls_nobody)
{
    PREDICTING(.peers = 4, .distance_ms[3] = 150, .input_percent = 30);
    const uint64_t since_ms = now_ms();
    run_ms(3000);
    BETWEEN(stats_at(3).delay_turns, 6, 9);
    for (int peer = 0; peer < 3; peer++) {
        EQUAL(stats_at(peer).delay_turns, 0);
        BETWEEN(longest_freeze_ms(peer, since_ms), 16, 34);
    }
}

SCENARIO(prediction, bad_settings_are_refused)
{
    PREDICTING(.peers = 2);
#define SETTING(...)                                                                               \
    lstep_predict(at(1), &(lstep_prediction){sizeof(lstep_prediction), __VA_ARGS__})
    REFUSES(1, SETTING(.window_ms = 2001), LSTEP_ERR_ARGUMENT, "window_ms*2000");
    REFUSES(1, SETTING(.spare_worlds = 33), LSTEP_ERR_ARGUMENT, "spare_worlds*32");
    REFUSES(1, SETTING(.flags = 4), LSTEP_ERR_ARGUMENT, "unknown flags");
    REFUSES(1, SETTING(.flags = LSTEP_PREDICT_CHECK), LSTEP_ERR_STATE, "LSTEP_OFFLINE");
    EQUAL(lstep_shown_world(at(1)), LSTEP_WORLD_PREDICTED);
}
