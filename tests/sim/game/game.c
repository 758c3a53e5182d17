/* How the model game answers events. */
#include "sim/harness/world.h"

enum { PROMPT_SNAPSHOT_PERCENT = 70 };

bool sim_plays(const sim_run *run, uint32_t duty)
{
    return !(run->peer->by_hand & duty);
}

void sim_by_hand(sim *world, int peer, uint32_t duties)
{
    for (int i = 0; i < world->peer_count; i++)
        if (peer == SIM_EVERYONE || peer == i)
            world->peers[i]->by_hand = duties;
    if (peer == SIM_EVERYONE)
        world->config.by_hand = duties;
}

void sim_expect_ok(sim_run *run, const char *call, lstep_result result)
{
    /* A test that plays along may have made the same call first, or left. */
    const bool crossed = result == LSTEP_ERR_STATE && (run->leaving || !run->world->strict);
    SIM_REQUIRE(run, result == LSTEP_OK || crossed || run->peer->heap.failures,
                "call: %s() gives %s: %s", call, lstep_result_name(result),
                lstep_error(run->session));
}

static void remap_selection(sim_run *run, const lstep_remap *remap)
{
    sim_selected *selection = run->game.selection;
    lstep_remap_apply_strided(remap, &selection->id, sizeof *selection, SIM_SELECTED);
    for (int i = 0; i < SIM_SELECTED; i++)
        if (selection[i].order)
            sim_check_name(run, selection[i].order, selection[i].index, selection[i].id,
                           "the remap");
}

static void replace_board(sim_run *run, const sim_board *board, bool keeps_provisional)
{
    sim_game *game = &run->game;
    game->board = *board;
    game->registry++;
    game->owes_snapshot = false;
    for (int i = 0; i < SIM_SELECTED; i++)
        if (!keeps_provisional || lstep_id_kind(game->selection[i].id) != LSTEP_KIND_PROVISIONAL)
            game->selection[i] = (sim_selected){0};
    for (int i = 0; i < SIM_ENTITIES && sim_plays(run, SIM_BIND); i++) {
        const sim_entity *entity = &board->entities[i];
        if (entity->id == LSTEP_ID_NONE)
            continue;
        SIM_REQUIRE(run, lstep_find(run->session, entity->id, NULL) == LSTEP_ERR_NOT_FOUND,
                    "registry: a snapshot does not empty it");
        sim_expect_ok(run, "lstep_bind", lstep_bind(run->session, entity->id, entity->handle));
    }
}

static void start(sim_run *run, const lstep_start_info *info)
{
    const sim_board board = {.world_tag = sim_mix(run->world->config.seed, 1),
                             .node = run->audit.position->index,
                             .turns_hash = info->seed};
    replace_board(run, &board, false);
    run->game.mode = info->mode;
    run->game.turn_us = info->turn_us;
    run->game.loading = true;
}

static void load(sim_run *run, const lstep_snapshot *snapshot)
{
    sim_board board;
    if (!sim_read_snapshot(run, snapshot, &board))
        board = (sim_board){.node = UINT64_MAX, .next_turn = snapshot->next_turn};
    replace_board(run, &board, true);
}

static void want_snapshot(sim_run *run, const lstep_snapshot *wanted)
{
    sim_game *game = &run->game;
    SIM_REQUIRE(run, wanted->next_turn == game->board.next_turn,
                "snapshot: wanted before turn %" PRIu64 " when %" PRIu64 " is next",
                wanted->next_turn, game->board.next_turn);
    game->owed = game->board;
    game->owes_snapshot = true;
    if (sim_chance(&game->random, PROMPT_SNAPSHOT_PERCENT))
        sim_give_snapshot(run);
}

static void forget_dropped(sim_run *run, const lstep_command *command)
{
    SIM_REQUIRE(run,
                !command->create_count ||
                    lstep_find(run->session, command->first_id, NULL) == LSTEP_ERR_NOT_FOUND,
                "registry: an entity of dropped c%u is still bound", sim_serial_of(command));
}

/* The next START may be long in coming, if it waits for content. */
static void forget_finished_match(sim_run *run)
{
    lstep_match_info match = {.size = sizeof match};
    if (lstep_get_match(run->session, &match) == LSTEP_OK && match.phase == LSTEP_PHASE_LOBBY)
        run->game.loading = run->game.owes_snapshot = false;
}

void sim_slow_down(sim *world, int peer, uint32_t turn_ms)
{
    sim_peer_at(world, peer)->turn_ms = turn_ms;
}

static void take_time(sim_run *run)
{
    run->game.busy_until_us = run->world->now_us + run->peer->turn_ms * UINT64_C(1000);
    (void)lstep_hold_turns(run->session, 1);
}

void sim_game_handle(sim_run *run, const lstep_event *event)
{
    sim_handle_content(run, event);
    if (event->type == LSTEP_EVENT_LOBBY)
        forget_finished_match(run);
    if (event->turn && run->peer->turn_ms)
        take_time(run);
    if (event->type == LSTEP_EVENT_SNAPSHOT)
        load(run, event->snapshot);
    if (event->turn || event->dropped || event->type == LSTEP_EVENT_SNAPSHOT)
        remap_selection(run, event->remap);
    if (event->start)
        start(run, event->start);
    if (event->type == LSTEP_EVENT_TURN)
        sim_run_turn(run, event->turn);
    if (event->type == LSTEP_EVENT_PREDICT)
        sim_run_predicted(run, event->turn);
    if (event->copy)
        sim_copy_world(run, event->copy);
    run->game.speed_changed |= event->pause && event->pause->speed_percent != 100;
    if (event->dropped)
        forget_dropped(run, event->dropped);
    if (event->type == LSTEP_EVENT_SNAPSHOT_WANTED && sim_plays(run, SIM_SNAPSHOT))
        want_snapshot(run, event->snapshot);
    if (run->game.next_frame_us == SIM_NEVER && (event->type == LSTEP_EVENT_JOINED || event->start))
        run->game.next_frame_us = run->world->now_us;
}
