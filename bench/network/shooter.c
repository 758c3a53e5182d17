#include "shooter.h"

#include "report.h"

#include "net/support/virtual.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { SNAPSHOT_TURNS = 300, AFTER_SNAPSHOT_US = 500000 };

void shooter_check(const shooter *caller, lstep_result result)
{
    if (result != LSTEP_OK)
        report_failure("side %d: %s", caller->side, lstep_error(caller->session));
}

void shooter_open(shooter *opened, shooter_rules *rules, size_t machine, const shooter *host)
{
    *opened = (shooter){.rules = rules,
                        .allocator = {heap_reallocate, &opened->heap},
                        .frame_us = virtual_now_us() + virtual_random() % SHOOTER_TURN_US};
    char ip[64];
    char address[32];
    snprintf(ip, sizeof ip, "127.0.%zu.%zu", machine / 200, machine % 200 + 1);
    snprintf(address, sizeof address, "127.0.0.1:%u", host ? host->port : 0);
    const lstep_config config = {.size = sizeof config,
                                 .flags = LSTEP_NO_THREAD | LSTEP_SNAPSHOTS,
                                 .snapshot_turns = SNAPSHOT_TURNS,
                                 .bind_address = ip,
                                 .allocator = &opened->allocator};
    shooter_check(opened, lstep_open(&config, &opened->session));
    shooter_check(
        opened, lstep_predict(opened->session, rules->prediction.size ? &rules->prediction : NULL));
    shooter_check(opened,
                  host ? lstep_join(opened->session, address) : lstep_host(opened->session));
    opened->port = lstep_port(opened->session);
}

void shooter_mark(shooter *marked)
{
    samples_free(&marked->tally.seen);
    samples_free(&marked->tally.depths);
    marked->tally = (shooter_tally){0};
}

void shooter_close(shooter *closed)
{
    lstep_close(closed->session);
    closed->session = NULL;
    shooter_mark(closed);
}

static void show_entity(shooter *game, lstep_id id, uint64_t handle, uint32_t input,
                        shooter_sound *sound, bool is_verified)
{
    uint64_t found = 0;
    if (lstep_find(game->session, id, &found) == LSTEP_OK) {
        game->tally.sprites_wrong += found != handle;
    } else {
        /* A shot whose input was superseded never happened, and a later one has its number. */
        if (sound->count && sound->input != input) {
            game->tally.withdrawn++;
            sound->count = 0;
        }
        game->tally.sprites_remade += sound->count > 0;
        shooter_check(game, lstep_bind(game->session, id, handle));
    }
    sound->input = input;
    sound->count += (uint32_t)lstep_first_time(game->session, id, 0);
    if (!is_verified)
        return;
    game->tally.entities++;
    game->tally.sounds_lost += !sound->count;
    game->tally.sounds_repeated += sound->count > 1;
    sound->count = 0;
    shooter_check(game, lstep_unbind(game->session, id));
}

/* An input's low half counts its side's changes. */
static void note_seen(shooter *game, size_t side, uint32_t input)
{
    uint16_t *seen = &game->serials_seen[side];
    const bool is_own = side + LSTEP_PLAYER_PLAYABLE_MIN == (size_t)game->side;
    while (input && (int16_t)((uint16_t)input - *seen) > 0)
        if (++*seen && !is_own)
            samples_add(&game->tally.seen,
                        virtual_now_us() - game->rules->given_us[side][*seen % CHANGES_KEPT]);
}

static void run_turn(shooter *game, shooter_world *world, const lstep_turn *turn)
{
    const bool is_verified = world == game->worlds;
    for (size_t side = 0; side < game->rules->players; side++) {
        uint32_t input = 0;
        memcpy(&input, lstep_turn_input(turn, LSTEP_PLAYER_PLAYABLE_MIN + (lstep_player)side),
               sizeof input);
        game->tally.turns_without_input += is_verified && !input && world->inputs[side];
        if (input == world->inputs[side])
            continue;
        note_seen(game, side, input);
        world->inputs[side] = input;
        world->hash = (world->hash ^ input) * UINT64_C(0x100000001B3) + turn->number;
        if (game->rules->builds && input >> 16 & 1) {
            const uint32_t shot = world->shots[side]++;
            show_entity(game, lstep_derive_id_for(game->session, side + 1, shot), side << 32 | shot,
                        input, &game->sounds[side][shot % (CHANGES_KEPT / 2)], is_verified);
        }
    }
    for (uint32_t i = 0; i < turn->command_count; i++) {
        const lstep_command *command = lstep_turn_command(turn, i);
        const size_t side = (size_t)(command->player - LSTEP_PLAYER_PLAYABLE_MIN);
        uint32_t input = 0;
        memcpy(&input, command->payload, sizeof input);
        show_entity(game, command->first_id, ~(side << 32 | input), input,
                    &game->sounds[side][CHANGES_KEPT / 2 + input % (CHANGES_KEPT / 2)],
                    is_verified);
    }
    if (turn->number != world->next_turn++)
        report_failure("side %d got a turn out of order", game->side);
    game->frame_turns++;
}

static void report_sections(const shooter *game, uint64_t turn)
{
    static const char *const names[] = {"ships", "shots", "score", "random"};
    for (size_t i = 0; i < game->rules->sections; i++)
        shooter_check(game,
                      lstep_report_state(game->session, turn, names[i],
                                         (game->worlds->hash + game->is_corrupt) * (2 * i + 1)));
}

static void give_input(shooter *game)
{
    const size_t side = (size_t)(game->side - LSTEP_PLAYER_PLAYABLE_MIN);
    const bool changes = !game->input || virtual_random() % 10 == 0;
    const uint16_t serial = (uint16_t)(game->input + 1);
    const uint32_t input =
        changes ? ((uint32_t)virtual_random() | 1U << 31) >> 16 << 16 | serial : game->input;
    if (lstep_set_input(game->session, game->side, &input, sizeof input) != LSTEP_OK || !changes)
        return;
    game->input = input;
    game->rules->given_us[side][serial % CHANGES_KEPT] = virtual_now_us();
    game->tally.changes++;
    if (game->rules->builds && input >> 17 & 1)
        shooter_check(game, lstep_submit(game->session,
                                         &(lstep_command){.size = sizeof(lstep_command),
                                                          .player = game->side,
                                                          .create_count = 1,
                                                          .payload = &input,
                                                          .payload_size = sizeof input},
                                         NULL));
}

static void end_turns(shooter *game)
{
    lstep_side_info side = {.size = sizeof side};
    while (game->rules->ahead_turns && !lstep_get_side(game->session, game->side, &side) &&
           side.commandable &&
           side.open_turn < game->worlds->next_turn + game->rules->ahead_turns) {
        give_input(game);
        shooter_check(game, lstep_end_turn(game->session, game->side, side.open_turn));
    }
}

static void find_side(shooter *game)
{
    lstep_peer_info self = {.size = sizeof self};
    if (!lstep_get_peer(game->session, lstep_self(game->session), &self) &&
        self.player != LSTEP_PLAYER_OBSERVER)
        game->side = self.player;
}

static void take_turn(shooter *game, const lstep_turn *turn)
{
    game->tally.reruns += turn->flags & LSTEP_TURN_PREDICTED && turn->number < game->high_turn;
    game->high_turn = lstep_max(game->high_turn, turn->number + 1);
    if (turn->flags & LSTEP_TURN_PREDICTED) {
        run_turn(game, &game->worlds[LSTEP_WORLD_PREDICTED], turn);
        return;
    }
    run_turn(game, game->worlds, turn);
    report_sections(game, turn->number);
    game->tally.turns++;
    if (turn->change_count)
        find_side(game);
    end_turns(game);
}

static void copy_world(shooter *game, const lstep_world_copy *copy)
{
    game->worlds[copy->to] = game->worlds[copy->from];
    game->tally.copies++;
    if (copy->to == LSTEP_WORLD_PREDICTED && game->high_turn > game->worlds[copy->to].next_turn)
        samples_add(&game->tally.depths, game->high_turn - game->worlds[copy->to].next_turn);
}

static void handle(shooter *game, const lstep_event *event)
{
    switch (event->type) {
    case LSTEP_EVENT_JOINED:
        game->has_joined = true;
        break;
    case LSTEP_EVENT_START:
        find_side(game);
        shooter_check(game, lstep_loaded(game->session));
        end_turns(game);
        break;
    case LSTEP_EVENT_TURN:
    case LSTEP_EVENT_PREDICT:
        take_turn(game, event->turn);
        break;
    case LSTEP_EVENT_COPY:
        copy_world(game, event->copy);
        break;
    case LSTEP_EVENT_SNAPSHOT_WANTED:
        game->snapshot_us = virtual_now_us();
        shooter_check(game, lstep_give_snapshot(game->session, event->snapshot->next_turn,
                                                game->worlds, sizeof *game->worlds));
        break;
    case LSTEP_EVENT_SNAPSHOT:
        memcpy(game->worlds, event->snapshot->bytes, sizeof *game->worlds);
        game->is_corrupt = false;
        break;
    case LSTEP_EVENT_DESYNC:
        game->tally.desyncs++;
        break;
    case LSTEP_EVENT_REFUSED:
    case LSTEP_EVENT_ENDED:
        report_failure("side %d: %s", game->side, event->notice->text);
    default:
        break;
    }
}

static uint64_t cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void draw(shooter *game, bool has_changed)
{
    const uint64_t now_us = virtual_now_us();
    const shooter_world *shown = &game->worlds[lstep_shown_world(game->session)];
    shooter_tally *tally = &game->tally;
    tally->frames++;
    tally->most_turns_in_a_frame = lstep_max(tally->most_turns_in_a_frame, game->frame_turns);
    tally->changes_unshown +=
        has_changed && shown->inputs[game->side - LSTEP_PLAYER_PLAYABLE_MIN] != game->input;
    tally->allocating_frames += game->heap.allocations != game->allocations &&
                                now_us > game->snapshot_us + AFTER_SNAPSHOT_US;
    game->allocations = game->heap.allocations;
    if (shown->next_turn <= game->shown_turn) {
        tally->stalled_frames++;
        return;
    }
    if (game->moved_us) {
        tally->longest_freeze_us = lstep_max(tally->longest_freeze_us, now_us - game->moved_us);
        tally->hitches += now_us - game->moved_us > SHOOTER_TURN_US * 3 / 2;
    }
    game->moved_us = now_us;
    game->shown_turn = shown->next_turn;
}

void shooter_run(shooter *running)
{
    if (!running->session)
        return;
    (void)lstep_wait(running->session, 0);
    /* A game in wait mode has no frames of its own: it runs each turn as it comes. */
    if (virtual_now_us() < running->frame_us && !running->rules->ahead_turns)
        return;
    running->frame_us += SHOOTER_TURN_US;
    running->frame_turns = 0;
    const uint32_t input = running->input;
    const uint64_t start_ns = running->rules->ahead_turns ? 0 : cpu_ns();
    if (running->side && !running->rules->ahead_turns)
        give_input(running);
    for (const lstep_event *event = NULL; (event = lstep_poll(running->session));)
        handle(running, event);
    running->tally.cpu_ns += start_ns ? cpu_ns() - start_ns : 0;
    draw(running, running->input != input);
}
