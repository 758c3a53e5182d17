/* The model game's input. It only ever goes forward, is its driver's, and in the end arrives. */
#include "sim/harness/world.h"

#include <string.h>

static size_t slot_of(lstep_player player)
{
    return (size_t)(player - LSTEP_PLAYER_PLAYABLE_MIN);
}

static bool gives_input(const sim_run *run, lstep_player player)
{
    return run->world->config.input_percent && slot_of(player) < SIM_INPUT_SLOTS;
}

sim_input sim_input_in(const lstep_turn *turn, lstep_player player)
{
    sim_input input;
    memcpy(&input, lstep_turn_input(turn, player), sizeof input);
    return input;
}

static size_t spell_out(sim_input input, uint8_t bytes[LSTEP_INPUT_BYTES_MAX])
{
    const size_t size = input.count % 16 ? sizeof input : sizeof input + input.count % 57;
    memset(bytes, 0, LSTEP_INPUT_BYTES_MAX);
    memset(bytes, (int)(input.count % 256), size);
    memcpy(bytes, &input, sizeof input);
    return size;
}

void sim_hold_input(sim_run *run, lstep_player player)
{
    sim *world = run->world;
    if (!gives_input(run, player))
        return;
    sim_input *input = &run->game.inputs[slot_of(player)];
    uint8_t bytes[LSTEP_INPUT_BYTES_MAX];
    if (!input->count || input->count < run->game.board.input_counts[slot_of(player)] ||
        (!world->settling && sim_chance(&run->game.random, world->config.input_percent)))
        *input = (sim_input){++world->history.inputs, run->id};
    sim_expect_ok(run, "lstep_set_input",
                  lstep_set_input(run->session, player, bytes, spell_out(*input, bytes)));
}

void sim_take_input(sim_run *run, const lstep_turn *turn)
{
    lstep_side_info side = {.size = sizeof side};
    uint32_t *counts = run->game.board.input_counts;
    for (size_t i = 0; i < turn->change_count; i++)
        if (gives_input(run, turn->changes[i].player))
            counts[slot_of(turn->changes[i].player)] = 0;
    while (run->world->config.input_percent &&
           (side.player = lstep_next_side(run->session, side.player))) {
        if (!gives_input(run, side.player) || lstep_get_side(run->session, side.player, &side))
            continue;
        const sim_input input = sim_input_in(turn, side.player);
        uint32_t *count = &counts[slot_of(side.player)];
        uint8_t bytes[LSTEP_INPUT_BYTES_MAX];
        (void)spell_out(input, bytes);
        SIM_REQUIRE(run, !memcmp(bytes, lstep_turn_input(turn, side.player), sizeof bytes),
                    "input: side %d's is not as it was set", side.player);
        SIM_REQUIRE(run,
                    !input.count || (input.author == side.peer && side.state != LSTEP_SIDE_ABSENT),
                    "input: side %d holds #%u's, and is #%u's or absent", side.player, input.author,
                    side.peer);
        SIM_REQUIRE(run, input.count >= *count || side.state == LSTEP_SIDE_AUTOMATIC,
                    "input: side %d goes back from %u to %u", side.player, *count, input.count);
        *count = input.count;
    }
}

lstep_player sim_unheard_side(const sim_run *run)
{
    lstep_session *session = sim_session(run->world, run->peer->index);
    lstep_side_info side = {.size = sizeof side};
    while ((side.player = lstep_next_side(session, side.player)))
        if (gives_input(run, side.player) && !lstep_get_side(session, side.player, &side) &&
            side.commandable &&
            run->game.board.input_counts[slot_of(side.player)] !=
                run->game.inputs[slot_of(side.player)].count)
            return side.player;
    return LSTEP_PLAYER_NONE;
}
