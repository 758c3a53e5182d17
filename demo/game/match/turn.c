#include "match/turn.h"

#include "match/news.h"
#include "match/roster.h"
#include "match/seats.h"
#include "rules/archive.h"

#include <inttypes.h>

static void adopt(struct match *match, const struct world *world)
{
    match->world = *world;
    match->plan = *world;
    match->in_play = true;
    match->download = 0;
    forecast_make(&match->forecast, world);
}

bool turn_load_map(struct match *match, const lstep_start_info *start)
{
    const int planets = seat_count(match);
    if (planets < PLANETS_MIN) {
        match_fail(match, "the match has too few sides for this game");
        return false;
    }

    struct world fresh;
    world_create(&fresh, start->seed, planets);
    adopt(match, &fresh);
    show_clear(&match->show);
    match->selected = LSTEP_ID_NONE;
    memset(match->swaps, 0, sizeof match->swaps);
    match->asked_seat = false;
    trace(match->options, "start: %d planets", planets);
    return true;
}

void turn_load_snapshot(struct match *match, const lstep_snapshot *snapshot)
{
    struct world loaded;
    if (!restore_world(&loaded, snapshot->bytes, snapshot->byte_count) ||
        loaded.turn != snapshot->next_turn) {
        match_fail(match, "the match's snapshot is not a world of this game");
        return;
    }
    adopt(match, &loaded);
    show_clear(&match->show);
    trace(match->options, "snapshot: turn %" PRIu64 " state %016" PRIx64, loaded.turn,
          world_hash(&loaded));
}

lstep_result turn_give_snapshot(struct match *match)
{
    struct archive archive;
    archive_world(&archive, &match->world);
    return lstep_give_snapshot(match->session, match->world.turn, archive.bytes, archive.size);
}

static void execute(struct match *match, const lstep_command *command)
{
    struct order order;
    if (!order_from_command(command, &order) || !order_apply(&match->world, &order))
        trace(match->options, "ignored: a command of player %d", command->player);
    else
        trace(match->options, "ran: player %d %s %" PRIu64, order.player,
              order.type == ORDER_BUILD ? "builds" : "aims", order.building);
}

static void report_state(struct match *match, uint64_t turn)
{
    struct archive archive;
    archive_world(&archive, &match->world);
    for (int i = 0; i < SECTIONS; i++)
        succeeded(match, lstep_report_state(match->session, turn, section_name(i),
                                            section_hash(&archive, i)));
    trace(match->options, "turn %" PRIu64 " state %016" PRIx64, match->world.turn,
          world_hash(&match->world));
}

/* A peer that is catching up, or winding a replay, goes straight on to the next turn. */
static bool is_behind(const struct match *match, uint64_t turn)
{
    if (match->kind == REPLAY)
        return turn < match->replay_target;
    lstep_stats stats = {.size = sizeof stats};
    lstep_get_stats(match->session, &stats);
    return stats.turns_ready > 0;
}

void turn_run(struct match *match, const lstep_turn *turn)
{
    const bool behind = is_behind(match, turn->number);
    for (uint32_t i = 0; i < turn->change_count && !behind; i++)
        seats_announce(match, &turn->changes[i]);
    match->asked_seat &= own_seat(match) == NO_PLANET;
    for (uint32_t i = 0; i < turn->command_count; i++)
        execute(match, lstep_turn_command(turn, i));

    struct battle battle;
    battle_begin(&battle, &match->world);
    for (int i = 0; i < battle.shot_count; i++)
        battle.shots[i].id = lstep_derive_id(match->session);
    show_begin(&match->show, &battle);
    if (behind || (match->autoplay && !match->options->animate))
        show_skip(&match->show);

    while (battle_step(&battle))
        continue;
    adopt(match, &battle.world);
    report_state(match, turn->number);
    memset(match->awaited, 0, sizeof match->awaited);
}
