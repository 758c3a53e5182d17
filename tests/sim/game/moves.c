/* What the model game does of its own accord, frame by frame. */
#include "sim/harness/world.h"

enum {
    COMMAND_PERCENT = 20,
    AUTOMATIC_COMMAND_PERCENT = 8,
    CHAIN_PERCENT = 35,
    CANCEL_PERCENT = 5,
    REOPEN_PERCENT = 4,
    END_PERCENT = 85,
    REFS_MAX = 3,
    PAYLOAD_BYTES_MAX = 1500, /* More than fits a datagram. */
    READY_AGAIN_US = 1000000
};

static sim_order *submit(sim_run *run, lstep_command command, uint32_t filler_bytes)
{
    uint8_t payload[SIM_STAMP_BYTES + PAYLOAD_BYTES_MAX];
    sim_stamp(run->world, payload);
    sim_fill(&run->game.random, payload + SIM_STAMP_BYTES, filler_bytes);
    command.size = sizeof command;
    command.payload = payload;
    command.payload_size = SIM_STAMP_BYTES + filler_bytes;
    lstep_receipt receipt = {.size = sizeof receipt};
    const lstep_result result = lstep_submit(run->session, &command, &receipt);
    if (result != LSTEP_OK) {
        sim_note(run->world, run->peer->index, "cannot submit: %s", lstep_error(run->session));
        return NULL;
    }
    sim_order *order = sim_track(run, &command, receipt);
    run->game.waits_for_guess |= order->awaits_guess;
    if (run->game.mode == LSTEP_MODE_CLOCK && !run->game.waits_for_guess)
        order->sent_us = run->world->now_us;
    sim_note(run->world, run->peer->index, "submits c%u for %d: ticket %" PRIu64 ", creates %u",
             order->serial, command.player, receipt.ticket, command.create_count);
    return order;
}

lstep_receipt sim_command(sim *world, int peer, lstep_player player, uint32_t create_count,
                          const lstep_id *refs, uint32_t ref_count)
{
    const lstep_command command = {
        .player = player, .create_count = create_count, .refs = refs, .ref_count = ref_count};
    const sim_order *order =
        sim_session(world, peer) ? submit(world->peers[peer]->run, command, 0) : NULL;
    return order ? order->receipt : (lstep_receipt){.size = sizeof(lstep_receipt)};
}

lstep_id sim_create_object(sim *world, int peer)
{
    const lstep_receipt receipt = sim_command(world, peer, sim_side(world, peer), 1, NULL, 0);
    if (!receipt.ticket)
        sim_violate(world, peer, "scenario: cannot create an object");
    return receipt.first_id;
}

static lstep_id some_id(sim_run *run)
{
    sim_game *game = &run->game;
    const sim_history *history = &run->world->history;
    const lstep_id guess = sim_some_guess(run);
    if (guess)
        return guess;
    const uint32_t kind = sim_below(&game->random, 10);
    if (kind < 3 || !history->orders.count)
        return game->board.entities[sim_below(&game->random, SIM_ENTITIES)].id;
    if (kind < 5)
        return game->selection[sim_below(&game->random, SIM_SELECTED)].id;
    /* A provisional ID as it was given out: the latest, an old one, or now and then a stranger's.
     */
    const size_t own = run->audit.orders.count;
    const sim_order *order =
        kind == 5 || !own
            ? history->orders.items[sim_below(&game->random, history->orders.count)]
            : run->audit.orders.items[kind == 6 ? sim_below(&game->random, own) : own - 1];
    return order->receipt.first_id + sim_below(&game->random, order->create_count);
}

static void keep_entities(sim_run *run, sim_order *order)
{
    sim_game *game = &run->game;
    const lstep_id first = order->receipt.first_id;
    const uint32_t index = sim_below(&game->random, order->create_count);
    game->selection[sim_below(&game->random, SIM_SELECTED)] =
        (sim_selected){first + index, order, index};
    if (!sim_plays(run, SIM_BIND) || sim_chance(&game->random, 25))
        return;
    sim_expect_ok(run, "lstep_bind",
                  lstep_bind(run->session, first, sim_handle_of(order->serial, 0)));
    order->bound = !sim_chance(&game->random, 15);
    if (!order->bound)
        sim_expect_ok(run, "lstep_unbind", lstep_unbind(run->session, first));
}

static void give_command(sim_run *run, lstep_player player)
{
    sim_random *random = &run->game.random;
    lstep_id refs[REFS_MAX];
    lstep_command command = {.player = player, .refs = refs};
    command.create_count = sim_below(random, sim_chance(random, 3) ? 300 : 3);
    command.ref_count = sim_below(random, REFS_MAX + 1);
    for (uint32_t i = 0; i < command.ref_count; i++)
        refs[i] = some_id(run);
    const uint32_t filler_bytes = sim_below(random, sim_chance(random, 2) ? PAYLOAD_BYTES_MAX : 12);
    sim_order *order = submit(run, command, filler_bytes);
    if (order && order->create_count)
        keep_entities(run, order);
}

static void cancel_something(sim_run *run)
{
    const size_t count = run->audit.orders.count;
    if (!count)
        return;
    sim_order *order =
        run->audit.orders.items[count - 1 - sim_below(&run->game.random, lstep_min(count, 3))];
    if (lstep_cancel(run->session, order->receipt.ticket) != LSTEP_OK)
        return;
    order->cancelled = true;
    sim_note(run->world, run->peer->index, "cancels c%u", order->serial);
}

/* A command that refers to another side's may wait for that one, so it is not counted on. */
static void note_sent(sim_run *run, lstep_player player, uint64_t turn)
{
    size_t i = run->audit.orders.count;
    while (i > 0 && (run->audit.orders.items[i - 1]->player != player ||
                     !run->audit.orders.items[i - 1]->sent_us))
        i--;
    for (; i < run->audit.orders.count; i++) {
        sim_order *order = run->audit.orders.items[i];
        if (order->player != player)
            return;
        order->sent_us = run->world->now_us;
        order->ended_turn = turn;
    }
}

static void note_reopened(sim_run *run, sim_ending ended)
{
    for (size_t i = 0; i < run->audit.orders.count; i++) {
        sim_order *order = run->audit.orders.items[i];
        if (order->player == ended.player && order->ended_turn >= ended.turn)
            order->sent_us = 0;
    }
    sim_note(run->world, run->peer->index, "reopens turn %" PRIu64 " for %d", ended.turn,
             ended.player);
}

static void end_turns(sim_run *run, lstep_side_info *side)
{
    const uint64_t last = run->game.board.next_turn + run->world->config.ahead_turns;
    while (side->commandable && side->open_turn <= last && !sim_failed(run->world)) {
        const uint64_t turn = side->open_turn;
        const lstep_result result = lstep_end_turn(run->session, side->player, turn);
        if (result != LSTEP_OK) {
            sim_expect_ok(run, "lstep_end_turn", result == LSTEP_ERR_TOO_LATE ? LSTEP_OK : result);
            return;
        }
        sim_note(run->world, run->peer->index, "ends turn %" PRIu64 " for %d", turn, side->player);
        note_sent(run, side->player, turn);
        run->game.last_ended = (sim_ending){side->player, turn};
        (void)lstep_get_side(run->session, side->player, side);
        SIM_REQUIRE(run, side->open_turn > turn, "call: turn %" PRIu64 " stays open", turn);
    }
}

static void drive(sim_run *run, lstep_side_info *side, bool gives_commands)
{
    sim_random *random = &run->game.random;
    const bool automatic = side->state == LSTEP_SIDE_AUTOMATIC;
    const bool waits =
        run->game.mode == LSTEP_MODE_WAIT &&
        (!automatic || side->flags & (LSTEP_SIDE_AI | LSTEP_SIDE_REFEREE | LSTEP_SIDE_STAND_IN));
    sim_hold_input(run, side->player);
    uint32_t percent = automatic ? AUTOMATIC_COMMAND_PERCENT : COMMAND_PERCENT;
    for (; gives_commands && sim_chance(random, percent); percent = CHAIN_PERCENT)
        give_command(run, side->player);
    if (gives_commands && waits && sim_chance(random, CANCEL_PERCENT))
        cancel_something(run);
    if (waits && sim_plays(run, SIM_END_TURNS) && sim_chance(random, END_PERCENT))
        end_turns(run, side);
}

static void play(sim_run *run)
{
    const bool gives_commands = sim_plays(run, SIM_COMMANDS) && !run->world->settling;
    const sim_ending ended = run->game.last_ended;
    if (gives_commands && ended.player && sim_chance(&run->game.random, REOPEN_PERCENT) &&
        lstep_reopen_turn(run->session, ended.player, ended.turn) == LSTEP_OK)
        note_reopened(run, ended);
    lstep_side_info side = {.size = sizeof side};
    while ((side.player = lstep_next_side(run->session, side.player)) != LSTEP_PLAYER_NONE &&
           lstep_get_side(run->session, side.player, &side) == LSTEP_OK)
        if (side.commandable)
            drive(run, &side, gives_commands);
}

static void get_ready(sim_run *run)
{
    lstep_peer_info self = {.size = sizeof self};
    if (run->world->now_us < run->game.next_ready_us ||
        lstep_get_peer(run->session, run->id, &self) != LSTEP_OK ||
        self.flags & (LSTEP_PEER_READY | LSTEP_PEER_OBSERVER))
        return;
    run->game.next_ready_us = run->world->now_us + READY_AGAIN_US;
    (void)lstep_ready(run->session, 1);
}

void sim_game_frame(sim_run *run)
{
    sim_game *game = &run->game;
    const uint32_t frame_us = run->world->config.frame_ms * 1000;
    game->next_frame_us = run->world->now_us + frame_us / 2 + sim_below(&game->random, frame_us);
    if (game->busy_until_us && run->world->now_us >= game->busy_until_us) {
        game->busy_until_us = 0;
        (void)lstep_hold_turns(run->session, 0);
    }
    lstep_match_info match = {.size = sizeof match};
    if (run->leaving || lstep_get_match(run->session, &match) != LSTEP_OK)
        return;
    if (match.phase == LSTEP_PHASE_LOBBY) {
        game->loading = game->owes_snapshot = false;
        if (sim_plays(run, SIM_READY))
            get_ready(run);
        return;
    }
    if (game->loading && sim_plays(run, SIM_LOAD)) {
        game->loading = false;
        sim_expect_ok(run, "lstep_loaded", lstep_loaded(run->session));
    }
    if (game->owes_snapshot)
        sim_give_snapshot(run);
    play(run);
}
