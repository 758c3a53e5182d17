#include "game.h"

#include "report.h"

#include "net/support/virtual.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void game_check(const game *caller, lstep_result result)
{
    if (result != LSTEP_OK)
        report_failure("side %d: %s: %s", caller->side, lstep_result_name(result),
                       lstep_error(caller->session));
}

void game_open(game *opened, game_rules *rules, lstep_player side, size_t machine, const game *host)
{
    *opened = (game){.rules = rules, .side = side, .allocator = {heap_reallocate, &opened->heap}};
    char ip[64];
    snprintf(ip, sizeof ip, "127.0.%zu.%zu", machine / 200, machine % 200 + 1);
    const lstep_config config = {.size = sizeof config,
                                 .flags = LSTEP_NO_THREAD | (side ? 0 : LSTEP_OBSERVER) |
                                          (rules->snapshot_bytes ? LSTEP_SNAPSHOTS : 0),
                                 .bind_address = ip,
                                 .allocator = &opened->allocator};
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", host ? host->port : 0);
    game_check(opened, lstep_open(&config, &opened->session));
    game_check(opened, host ? lstep_join(opened->session, address) : lstep_host(opened->session));
    opened->port = lstep_port(opened->session);
}

void game_close(game *closed)
{
    lstep_close(closed->session);
    closed->session = NULL;
    samples_free(&closed->tally.latencies);
}

void game_mark(game *marked)
{
    marked->tally.latencies.count = 0;
    marked->tally = (tally){.latencies = marked->tally.latencies};
}

uint64_t game_stalled_ticks(const game *of)
{
    const uint64_t ticks = (virtual_now_us() - of->last_turn_us) / of->rules->turn_us;
    return of->tally.stalled_ticks + (of->last_turn_us && ticks > 1 ? ticks - 1 : 0);
}

bool game_submit(game *player, const void *payload, uint32_t size)
{
    const lstep_command command = {.size = sizeof command,
                                   .player = player->side,
                                   .create_count = player->rules->creates,
                                   .payload = payload,
                                   .payload_size = size};
    lstep_receipt receipt = {.size = sizeof receipt};
    const lstep_result result = lstep_submit(player->session, &command, &receipt);
    if (result == LSTEP_ERR_NOT_YOURS)
        return false;
    game_check(player, result);
    player->submitted_us[receipt.ticket % INPUTS_UNDER_WAY_MAX] = virtual_now_us();
    return true;
}

static bool give_input(game *player)
{
    const uint32_t input = (uint32_t)virtual_random();
    return game_submit(player, &input, sizeof input);
}

static void play_open_turn(game *player)
{
    if (player->side && player->rules->mode == LSTEP_MODE_WAIT && give_input(player))
        game_check(player, lstep_end_turn(player->session, player->side, player->next_turn));
}

static void compare_worlds(const game *player, uint64_t turn)
{
    game_rules *rules = player->rules;
    if (turn == rules->worlds.count && !LSTEP_PUSH(NULL, rules->worlds, player->world))
        report_failure("out of memory");
    if (turn != player->next_turn || rules->worlds.items[turn] != player->world)
        report_failure("side %d disagrees on turn %" PRIu64, player->side, turn);
}

static void run_turn(game *player, const lstep_turn *turn)
{
    const uint64_t now_us = virtual_now_us();
    for (uint32_t i = 0; i < turn->command_count; i++) {
        const lstep_command *command = lstep_turn_command(turn, i);
        uint32_t input = 0;
        memcpy(&input, command->payload, sizeof input);
        player->world = (player->world ^ input ^ command->first_id) * UINT64_C(0x100000001B3) +
                        (uint64_t)command->player;
        if (command->ticket)
            samples_add(&player->tally.latencies,
                        now_us - player->submitted_us[command->ticket % INPUTS_UNDER_WAY_MAX]);
    }
    compare_worlds(player, turn->number);
    if (player->rules->reports_state)
        game_check(player,
                   lstep_report_state(player->session, turn->number, "world", player->world));
    for (uint32_t i = 0; i < turn->change_count; i++)
        player->tally.absences += turn->changes[i].state == LSTEP_SIDE_ABSENT;
    player->tally.stalled_ticks = game_stalled_ticks(player);
    player->tally.turns++;
    player->last_turn_us = now_us;
    player->resumed_us = player->resumed_us ? player->resumed_us : now_us;
    player->next_turn++;
    play_open_turn(player);
}

static void give_snapshot(const game *player, uint64_t next_turn)
{
    const game_rules *rules = player->rules;
    memcpy(rules->snapshot, &player->world, sizeof player->world);
    game_check(player, lstep_give_snapshot(player->session, next_turn, rules->snapshot,
                                           rules->snapshot_bytes));
}

static void load_snapshot(game *player, const lstep_snapshot *snapshot)
{
    const size_t fixed = sizeof player->world;
    if (snapshot->byte_count != player->rules->snapshot_bytes ||
        memcmp((const uint8_t *)snapshot->bytes + fixed, player->rules->snapshot + fixed,
               snapshot->byte_count - fixed) != 0)
        report_failure("a snapshot arrived changed");
    memcpy(&player->world, snapshot->bytes, sizeof player->world);
    player->next_turn = snapshot->next_turn;
    player->tally.snapshots_loaded++;
}

static void handle(game *player, const lstep_event *event)
{
    switch (event->type) {
    case LSTEP_EVENT_JOINED:
        player->has_joined = true;
        break;
    case LSTEP_EVENT_START:
        player->world = player->next_turn = 0;
        /* Each game's frames have a phase of their own. */
        player->next_input_us = virtual_now_us() + virtual_random() % player->rules->turn_us;
        game_check(player, lstep_loaded(player->session));
        play_open_turn(player);
        break;
    case LSTEP_EVENT_TURN:
        run_turn(player, event->turn);
        break;
    case LSTEP_EVENT_SNAPSHOT_WANTED:
        give_snapshot(player, event->snapshot->next_turn);
        break;
    case LSTEP_EVENT_SNAPSHOT:
        load_snapshot(player, event->snapshot);
        break;
    case LSTEP_EVENT_COORDINATOR:
        player->tally.coordinator_changes++;
        player->resumed_us = 0;
        break;
    case LSTEP_EVENT_CUT_OFF:
        player->tally.cut_offs++;
        break;
    case LSTEP_EVENT_DESYNC:
    case LSTEP_EVENT_DROPPED:
    case LSTEP_EVENT_REFUSED:
    case LSTEP_EVENT_ENDED:
        report_failure("side %d got event %d at turn %" PRIu64 ": %s", player->side, event->type,
                       player->next_turn, event->notice ? event->notice->text : "");
    default:
        break;
    }
}

void game_run(game *running)
{
    const uint64_t now_us = virtual_now_us();
    const uint32_t tick_us = running->rules->turn_us;
    if (running->next_input_us && running->next_input_us <= now_us) {
        running->next_input_us += ((now_us - running->next_input_us) / tick_us + 1) * tick_us;
        if (running->side && running->last_turn_us && running->rules->mode == LSTEP_MODE_CLOCK)
            give_input(running);
    }
    for (const lstep_event *event = NULL; (event = lstep_poll(running->session));)
        handle(running, event);
}
