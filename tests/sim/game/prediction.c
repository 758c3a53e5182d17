/* The model game's predicted worlds, and the promises of prediction. */
#include "sim/harness/world.h"

#include <string.h>

enum { SOUND_TAG = 1, GUESS_PERCENT = 30 };

void sim_predict(sim *world, int peer, const lstep_prediction *prediction)
{
    sim_peer *owner = sim_peer_at(world, peer);
    sim_run *run = owner->run;
    sim_note(world, peer, prediction ? "predicts" : "stops predicting");
    owner->prediction = prediction ? *prediction : (lstep_prediction){0};
    run->game.has_predicted |= prediction != NULL;
    /* What the library remembers depends on the window. */
    memset(run->game.sightings, 0, sizeof run->game.sightings);
    if (run->session)
        sim_expect_ok(run, "lstep_predict", lstep_predict(sim_session(world, peer), prediction));
}

static sim_guess_world *world_at(sim_run *run, uint32_t number)
{
    if (!run->game.worlds)
        run->game.worlds = sim_keep(run->world, (1 + SIM_SPARES_MAX) * sizeof *run->game.worlds);
    return &run->game.worlds[(number - LSTEP_WORLD_PREDICTED) % (1 + SIM_SPARES_MAX)];
}

void sim_copy_world(sim_run *run, const lstep_world_copy *copy)
{
    const sim_board *board = &run->game.board;
    const uint32_t last = LSTEP_WORLD_PREDICTED + run->peer->prediction.spare_worlds;
    SIM_REQUIRE(run, copy->to && copy->to != copy->from && copy->to <= last && copy->from <= last,
                "prediction: a copy from world %u to %u", copy->from, copy->to);
    sim_guess_world *to = world_at(run, copy->to);
    if (copy->from) {
        *to = *world_at(run, copy->from);
        return;
    }
    to->registry = run->game.registry;
    to->next_turn = board->next_turn;
    to->next_id = run->audit.position ? run->audit.position->next_id : LSTEP_ID_NONE;
    to->last_derived = board->last_derived;
    to->hashes[board->next_turn % SIM_TURNS_KEPT] = board->turns_hash;
}

static uint64_t window_turns(sim_run *run)
{
    lstep_match_info match = {.size = sizeof match};
    (void)lstep_get_match(run->session, &match);
    const uint64_t window_ms =
        run->peer->prediction.window_ms ? run->peer->prediction.window_ms : 400;
    return window_ms * 10 * match.speed_percent / lstep_max(run->game.turn_us, 1);
}

void sim_sight(sim_run *run, const sim_order *order, const lstep_command *command)
{
    sim_game *game = &run->game;
    if (!game->has_predicted || !command->create_count || run->peer->heap.failures)
        return;
    sim_sighting *last = &game->sightings[order->serial % SIM_SIGHTINGS];
    const lstep_id lasting = lstep_lasting_id(run->session, command->first_id);
    const bool is_recent = last->serial == order->serial && last->registry == game->registry &&
                           game->board.next_turn <= last->verified_turn + 4;
    const bool sounds = lstep_first_time(run->session, command->first_id, SOUND_TAG);
    SIM_REQUIRE(run, !is_recent || lstep_resolve(run->session, last->lasting) == lasting,
                "prediction: the entity of c%u does not keep its lasting ID", order->serial);
    SIM_REQUIRE(run, !is_recent || !sounds || game->speed_changed,
                "prediction: the sound of c%u is played again", order->serial);
    const bool is_new = run->game.newest_serial_seen < order->serial;
    SIM_REQUIRE(run, !is_new || sounds, "prediction: the sound of c%u is lost", order->serial);
    run->game.newest_serial_seen = (uint32_t)lstep_max(run->game.newest_serial_seen, order->serial);
    *last = (sim_sighting){order->serial, game->registry, game->board.next_turn, lasting};
}

static void show_entity(sim_run *run, lstep_id guess, uint64_t handle)
{
    const lstep_id lasting = lstep_lasting_id(run->session, guess);
    uint64_t found = 0;
    if (run->peer->heap.failures)
        return;
    SIM_REQUIRE(run,
                lstep_id_kind(lasting) == LSTEP_KIND_PROVISIONAL &&
                    lstep_guessed_id(run->session, lasting) == guess,
                "prediction: guess %" PRIu64 " has no lasting ID that leads back to it", guess);
    if (!sim_plays(run, SIM_BIND))
        return;
    if (lstep_find(run->session, guess, &found) == LSTEP_OK)
        SIM_REQUIRE(run, found == handle, "prediction: a sprite has changed its entity");
    else
        sim_expect_ok(run, "lstep_bind", lstep_bind(run->session, guess, handle));
}

static void execute(sim_run *run, sim_guess_world *predicted, const lstep_command *command)
{
    sim_order *order = sim_order_of(run->world, command);
    if (command->create_count)
        predicted->last_creator = order;
    SIM_REQUIRE(run,
                !command->create_count || !predicted->next_id ||
                    command->first_id == predicted->next_id,
                "prediction: %" PRIu64 " is guessed when %" PRIu64 " is next", command->first_id,
                predicted->next_id);
    predicted->next_id += predicted->next_id ? command->create_count : 0;
    for (uint32_t i = 0; i < command->ref_count; i++)
        SIM_REQUIRE(run, command->refs[i] < LSTEP_ID_PROVISIONAL_MIN,
                    "prediction: a turn holds a provisional ID");
    if (!order)
        return;
    SIM_REQUIRE(run, !sim_execution_by(order, run->audit.position),
                "prediction: c%u has run already", order->serial);
    SIM_REQUIRE(run, !order->dropped || order->author != run, "prediction: c%u has been dropped",
                order->serial);
    SIM_REQUIRE(run,
                order->author != run || !command->create_count ||
                    lstep_lasting_id(run->session, command->first_id) == order->receipt.first_id,
                "prediction: the lasting ID of c%u is not its receipt's", order->serial);
    sim_sight(run, order, command);
    if (command->create_count)
        show_entity(run, command->first_id, sim_handle_of(order->serial, 0));
    if (sim_derives(run, command)) {
        const lstep_id id = lstep_derive_id_for(run->session, command->refs[0], order->serial);
        SIM_REQUIRE(run, id == lstep_max(predicted->last_derived + 1, LSTEP_ID_DERIVED_MIN),
                    "prediction: derived %" PRIu64 " after %" PRIu64, id, predicted->last_derived);
        predicted->last_derived = id;
        show_entity(run, id, sim_derived_handle(command));
    }
}

void sim_run_predicted(sim_run *run, const lstep_turn *turn)
{
    sim_guess_world *predicted = world_at(run, LSTEP_WORLD_PREDICTED);
    const uint64_t verified = run->game.board.next_turn;
    run->game.window_turns_max = lstep_max(run->game.window_turns_max, window_turns(run) + 1);
    SIM_REQUIRE(run,
                predicted->registry == run->game.registry && turn->number == predicted->next_turn &&
                    turn->number >= verified && turn->flags & LSTEP_TURN_PREDICTED,
                "prediction: got turn %" PRIu64 " instead of %" PRIu64, turn->number,
                predicted->next_turn);
    SIM_REQUIRE(run, turn->number < verified + run->game.window_turns_max,
                "prediction: turn %" PRIu64 " is past the window", turn->number);
    for (uint32_t i = 0; i < turn->command_count; i++)
        execute(run, predicted, lstep_turn_command(turn, i));
    predicted->hashes[++predicted->next_turn % SIM_TURNS_KEPT] =
        sim_hash_after(predicted->hashes[turn->number % SIM_TURNS_KEPT], turn);
}

void sim_check_worlds(sim_run *run)
{
    const sim_board *board = &run->game.board;
    if (lstep_shown_world(run->session) == LSTEP_WORLD_VERIFIED || run->ended)
        return;
    const sim_guess_world *predicted = world_at(run, LSTEP_WORLD_PREDICTED);
    SIM_REQUIRE(run,
                predicted->registry == run->game.registry &&
                    predicted->next_turn >= board->next_turn &&
                    (predicted->next_turn >= board->next_turn + SIM_TURNS_KEPT ||
                     predicted->hashes[board->next_turn % SIM_TURNS_KEPT] == board->turns_hash),
                "prediction: the shown world does not go on from the verified one");
}

lstep_id sim_some_guess(sim_run *run)
{
    if (lstep_shown_world(run->session) == LSTEP_WORLD_VERIFIED || !run->audit.position ||
        !sim_chance(&run->game.random, GUESS_PERCENT))
        return LSTEP_ID_NONE;
    const sim_guess_world *predicted = world_at(run, LSTEP_WORLD_PREDICTED);
    return predicted->next_id > run->audit.position->next_id && predicted->last_creator
               ? predicted->next_id - 1
               : LSTEP_ID_NONE;
}
