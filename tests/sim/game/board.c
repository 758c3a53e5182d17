/* Running a turn on the model game's state. */
#include "sim/harness/world.h"

enum { ENTITIES_KEPT_OF_A_COMMAND = 2 };

uint64_t sim_turn_digest(const lstep_turn *turn)
{
    uint64_t digest = lstep_hash(turn->changes, turn->change_count * sizeof *turn->changes);
    digest = sim_mix(digest, lstep_held_digest(lstep_held_in(turn)));
    for (uint32_t i = 0; i < turn->command_count; i++) {
        const lstep_command *command = lstep_turn_command(turn, i);
        digest = sim_mix(digest, (uint64_t)command->player << 32 | command->create_count);
        digest = sim_mix(digest, command->first_id);
        digest = sim_mix(digest, lstep_hash(command->refs, command->ref_count * sizeof(lstep_id)));
        digest = sim_mix(digest, lstep_hash(command->payload, command->payload_size));
    }
    return digest;
}

uint64_t sim_handle_of(uint32_t serial, uint32_t index)
{
    return (uint64_t)serial << 32 | index;
}

uint64_t sim_hash_after(uint64_t hash, const lstep_turn *turn)
{
    return sim_mix(hash, sim_turn_digest(turn));
}

bool sim_derives(const sim_run *run, const lstep_command *command)
{
    return command->ref_count > 1 && sim_plays(run, SIM_DERIVE);
}

uint64_t sim_derived_handle(const lstep_command *command)
{
    return sim_handle_of(sim_serial_of(command), UINT32_MAX);
}

static void require_bound(sim_run *run, lstep_id id, uint64_t expected)
{
    uint64_t handle = 0;
    SIM_REQUIRE(run,
                (lstep_find(run->session, id, &handle) == LSTEP_OK && handle == expected) ||
                    run->peer->heap.failures,
                "registry: %" PRIu64 " has lost its handle", id);
}

static void add_entity(sim_run *run, sim_entity entity, bool already_bound)
{
    sim_board *board = &run->game.board;
    sim_entity *slot = &board->entities[board->entity_count++ % SIM_ENTITIES];
    const sim_entity oldest = *slot;
    *slot = entity;
    if (!sim_plays(run, SIM_BIND))
        return;
    if (oldest.id != LSTEP_ID_NONE) {
        require_bound(run, oldest.id, oldest.handle);
        sim_expect_ok(run, "lstep_unbind", lstep_unbind(run->session, oldest.id));
    }
    if (already_bound)
        return;
    uint64_t handle = 0;
    SIM_REQUIRE(run,
                lstep_find(run->session, entity.id, &handle) == LSTEP_ERR_NOT_FOUND ||
                    (run->game.has_predicted && handle == entity.handle),
                "registry: new entity %" PRIu64 " is bound already", entity.id);
    sim_expect_ok(run, "lstep_bind", lstep_bind(run->session, entity.id, entity.handle));
}

static void derive(sim_run *run, const lstep_command *command)
{
    sim_board *board = &run->game.board;
    const lstep_id id =
        run->game.has_predicted
            ? lstep_derive_id_for(run->session, command->refs[0], sim_serial_of(command))
            : lstep_derive_id(run->session);
    SIM_REQUIRE(run, lstep_id_kind(id) == LSTEP_KIND_DERIVED && id > board->last_derived,
                "ID: derived %" PRIu64 " after %" PRIu64, id, board->last_derived);
    board->last_derived = id;
    add_entity(run, (sim_entity){id, sim_derived_handle(command)}, false);
}

static void execute(sim_run *run, const lstep_command *command)
{
    const sim_order *order = sim_order_of(run->world, command);
    if (!order)
        return;
    sim_sight(run, order, command);
    const bool bound =
        order->author == run && order->bound && order->author_registry == run->game.registry;
    if (bound) {
        require_bound(run, command->first_id, sim_handle_of(order->serial, 0));
        require_bound(run, order->receipt.first_id, sim_handle_of(order->serial, 0));
    }
    for (uint32_t i = 0; i < command->create_count && i < ENTITIES_KEPT_OF_A_COMMAND; i++)
        add_entity(run, (sim_entity){command->first_id + i, sim_handle_of(order->serial, i)},
                   bound && i == 0);
    if (sim_derives(run, command))
        derive(run, command);
}

static uint64_t board_hash(const sim_board *board)
{
    return sim_mix(sim_mix(board->turns_hash, board->last_derived), board->taint);
}

void sim_run_turn(sim_run *run, const lstep_turn *turn)
{
    sim_board *board = &run->game.board;
    const sim_node *node = run->audit.position;
    for (uint32_t i = 0; i < turn->command_count; i++)
        execute(run, lstep_turn_command(turn, i));
    sim_take_input(run, turn);
    board->node = node ? node->index : UINT64_MAX;
    board->next_turn = turn->number + 1;
    board->turns_hash =
        node ? sim_mix(board->turns_hash, node->digest) : sim_hash_after(board->turns_hash, turn);
    sim_check_board(run);
    if (!sim_plays(run, SIM_REPORT))
        return;
    sim_expect_ok(run, "lstep_report_state",
                  lstep_report_state(run->session, turn->number, "turns", board->turns_hash));
    sim_expect_ok(run, "lstep_report_state",
                  lstep_report_state(run->session, turn->number, "board", board_hash(board)));
}

void sim_corrupt(sim *world, int peer)
{
    sim_note(world, peer, "IS CORRUPTED");
    sim_peer_at(world, peer)->run->game.board.taint = sim_draw(&world->random) | 1;
}

uint64_t sim_next_turn(const sim *world, int peer)
{
    return sim_peer_at(world, peer)->run->game.board.next_turn;
}

uint64_t sim_state_hash(const sim *world, int peer)
{
    return board_hash(&sim_peer_at(world, peer)->run->game.board);
}
