/* Held input, and claiming any side. */
#include "session/scenario.h"

static uint32_t held_at(int viewer, lstep_player player)
{
    uint32_t input = 0;
    memcpy(&input, lstep_turn_input(latest(viewer, LSTEP_EVENT_TURN)->turn, player), sizeof input);
    return input;
}

static void hold(int peer, lstep_player player, uint32_t input)
{
    OK(lstep_set_input(at(peer), player, &input, sizeof input));
}

#define HELD_MATCH(...)                                                                            \
    IN_MATCH(CLOCK_MODE, .start.turn_us = 20000, .by_hand = SIM_COMMANDS, .delay_ms = 50,          \
             .session.flags = LSTEP_SNAPSHOTS, __VA_ARGS__)

SCENARIO(input, it_holds_in_every_turn_through_loss_and_a_failover)
{
    HELD_MATCH(.peers = 4, .loss_percent = 5);
    hold(2, 130, 77);
    SOON(held_at(3, 130) == 77);
    const size_t first = turns_at(3);
    sim_crash(world, 0);
    SOON(turns_at(3) > first + 100);
    for (size_t i = first; i < turns_at(3); i++) {
        const lstep_turn *turn = sim_nth(world, 3, LSTEP_EVENT_TURN, i)->turn;
        EQUAL(*(const uint8_t *)lstep_turn_input(turn, 130), 77);
        EQUAL(turn->command_count, 0);
    }
}

SCENARIO(input, what_was_set_during_an_outage_does_not_flood_in)
{
    HELD_MATCH(.peers = 3);
    sim_crash(world, 0);
    run_ms(200);
    const size_t first = turns_at(2);
    for (uint32_t input = 1; input <= 20; input++) {
        hold(1, 129, input);
        run_ms(20);
    }
    SOON(held_at(2, 129) == 20);
    uint8_t last = 0;
    size_t changes = 0;
    for (size_t i = first; i < turns_at(2); i++) {
        const lstep_turn *turn = sim_nth(world, 2, LSTEP_EVENT_TURN, i)->turn;
        const uint8_t input = *(const uint8_t *)lstep_turn_input(turn, 129);
        changes += input != last;
        last = input;
    }
    BETWEEN(changes, 1, 4);
}

SCENARIO(input, a_late_joiner_has_it_and_an_absent_side_loses_it)
{
    HELD_MATCH(.peers = 3);
    hold(1, 129, 5);
    run_ms(1000);
    const int late = join(LSTEP_OBSERVER);
    SOON(turns_at(late));
    CHECK(latest(late, LSTEP_EVENT_SNAPSHOT));
    EQUAL(held_at(late, 129), 5);
    sim_crash(world, 1);
    SOON(side_at(late, 129).state == LSTEP_SIDE_ABSENT);
    EQUAL(held_at(late, 129), 0);
}

SCENARIO(input, in_wait_mode_it_goes_with_the_end_of_the_turn)
{
    IN_MATCH(.peers = 2, .by_hand = MANUAL);
    hold(1, 129, 1);
    end_turn(1, 129);
    hold(1, 129, 2);
    end_turn(0, 128);
    SOON(turns_at(0) == 1 && turns_at(1) == 1);
    EQUAL(held_at(0, 129), 1);
    play_turn();
    EQUAL(held_at(0, 129), 2);
}

SCENARIO(input, bad_calls_are_refused)
{
    const uint8_t bytes[LSTEP_INPUT_BYTES_MAX + 1] = {1};
    HELD_MATCH(.peers = 2);
    GIVES(lstep_set_input(at(1), 128, bytes, 1), LSTEP_ERR_NOT_YOURS);
    REFUSES(1, lstep_set_input(at(1), 129, bytes, sizeof bytes), LSTEP_ERR_TOO_BIG, "64");
    GIVES(lstep_set_input(at(1), 129, NULL, 1), LSTEP_ERR_ARGUMENT);
    EQUAL(held_at(0, 999), 0);
}

SCENARIO(input, joiners_that_claim_any_side_get_one_each_while_they_last)
{
    HELD_MATCH(.peers = 2, .spare_sides = 2);
    const int joiners[] = {join(0), join(0), join(0)};
    for (size_t i = 0; i < 2; i++)
        OK(lstep_claim(at(joiners[i]), LSTEP_PLAYER_ANY));
    SOON(sim_side(world, joiners[0]) && sim_side(world, joiners[1]));
    EQUAL(sim_side(world, joiners[0]) + sim_side(world, joiners[1]), 130 + 131);
    run_ms(500);
    if (lstep_claim(at(joiners[2]), LSTEP_PLAYER_ANY) != LSTEP_ERR_TAKEN)
        NOTICES(joiners[2], LSTEP_EVENT_REFUSED, LSTEP_ERR_TAKEN, "free");
}
