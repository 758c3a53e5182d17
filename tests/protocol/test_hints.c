/* Input from a peer that is played by hand: false hints, and input that is sent again. */
#include "protocol/rogue.h"
#include "session/scenario.h"

enum { OWN_SIDE = 131 };

static bool predicts(lstep_player player, char input)
{
    for (size_t i = 0; i < sim_event_count(world, 1); i++) {
        const lstep_turn *turn = sim_event(world, 1, i)->turn;
        if (turn && *(const char *)lstep_turn_input(turn, player) == input)
            return true;
    }
    return false;
}

static lstep_item input_for(rogue *villain, lstep_player player, const char *input)
{
    lstep_item item = {.head = rogue_head(villain, LSTEP_ITEM_INPUT, player),
                       .bytes = {(const uint8_t *)input, 1}};
    item.head.turn = villain->match.next_turn + 4;
    return item;
}

static void hint(rogue *villain, lstep_item item)
{
    rogue_hint(villain, 1, &item);
    rogue_run_ms(villain, 500);
}

SCENARIO(hints, they_count_only_for_the_senders_sides_and_until_one_is_false)
{
    IN_MATCH(CLOCK_MODE, .peers = 3, .spare_sides = 1, .start.turn_us = 20000,
             .prediction.size = sizeof(lstep_prediction));
    rogue villain = rogue_make(world);
    CHECK(rogue_join(&villain, false));
    rogue_take_side(&villain, OWN_SIDE);
    rogue_request(&villain, (lstep_request){.type = LSTEP_REQUEST_PREDICT,
                                            .value = LSTEP_PREDICTS_WITH_HINTS});
    rogue_post(&villain, &(lstep_item){.head.type = LSTEP_ITEM_PRESENT});
    rogue_run_ms(&villain, 500);

    hint(&villain, input_for(&villain, 130, "a"));
    CHECK(!predicts(130, 'a'));

    hint(&villain, input_for(&villain, OWN_SIDE, "b"));
    CHECK(predicts(OWN_SIDE, 'b'));
    /* The log never had it, so it has lapsed. */
    EQUAL(*(const char *)lstep_turn_input(latest(1, LSTEP_EVENT_PREDICT)->turn, OWN_SIDE), 0);

    lstep_item item = input_for(&villain, OWN_SIDE, "c");
    rogue_post(&villain, &item);
    item.bytes.data = (const uint8_t *)"d";
    hint(&villain, item);
    CHECK(predicts(OWN_SIDE, 'c') && predicts(OWN_SIDE, 'd'));
    hint(&villain, input_for(&villain, OWN_SIDE, "e"));
    CHECK(!predicts(OWN_SIDE, 'e'));
    rogue_free(&villain);
}

SCENARIO(hints, input_that_is_sent_again_counts_only_once_it_has_all_come)
{
    IN_MATCH(CLOCK_MODE, .peers = 3, .spare_sides = 1, .start.turn_us = 20000);
    rogue villain = rogue_make(world);
    CHECK(rogue_join(&villain, false));
    rogue_take_side(&villain, OWN_SIDE);
    rogue_run_ms(&villain, 500);
    const lstep_item stale = input_for(&villain, OWN_SIDE, "a");
    rogue_post(&villain, &stale);
    rogue_run_ms(&villain, 300);
    const lstep_item latest_input = input_for(&villain, OWN_SIDE, "b");
    rogue_post(&villain, &latest_input);
    rogue_run_ms(&villain, 300);
    rogue_post(&villain, &(lstep_item){.head.type = LSTEP_ITEM_PRESENT});
    rogue_run_ms(&villain, 300);
    CHECK(!predicts(OWN_SIDE, 'a') && predicts(OWN_SIDE, 'b'));
    rogue_free(&villain);
}
