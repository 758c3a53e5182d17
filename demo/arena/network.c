/* docs/arena.md walks through this file. */
#include "network.h"

#include "rules/archive.h"

#include <stdio.h>
#include <string.h>

static void fail(struct match *match, const char *why)
{
    if (!match->ended)
        snprintf(match->failure, sizeof match->failure, "%s", why);
    match->ended = true;
}

static void require(struct match *match, lstep_result result)
{
    if (result != LSTEP_OK)
        fail(match, lstep_error(match->session));
}

/* There is no lobby: the host starts at once, and everyone else joins late. */
static void host(struct match *match)
{
    lstep_side sides[SHIPS_MAX];
    for (int i = 0; i < match->ships_to_host; i++)
        sides[i] = (lstep_side){side_of(i), 0};
    const lstep_start_options start = {.size = sizeof start,
                                       .mode = LSTEP_MODE_CLOCK,
                                       .turn_us = 1000000 / TURNS_A_SECOND,
                                       .first_id = ship_id(SHIPS_MAX)};
    require(match, lstep_host(match->session));
    require(match, lstep_set_sides(match->session, sides, (size_t)match->ships_to_host));
    require(match, lstep_ready(match->session, 1));
    require(match, lstep_start(match->session, &start));
}

void match_open(struct match *match, lstep_config config, const char *address)
{
    config.game = ARENA_GAME;
    config.flags |= LSTEP_SNAPSHOTS;
    config.snapshot_turns = 2 * TURNS_A_SECOND;
    config.reservation_ms = 1; /* A lost player's ship is soon free for anyone. */
    match->ship = NO_SHIP;
    require(match, lstep_open(&config, &match->session));
    if (!match->ended && address)
        require(match, lstep_join(match->session, address));
    else if (!match->ended)
        host(match);
}

void match_predict(struct match *match, bool predicts, uint32_t delay_turns)
{
    const lstep_prediction prediction = {.size = sizeof prediction,
                                         .flags = match->checking ? LSTEP_PREDICT_CHECK : 0,
                                         .window_ms = 1000,
                                         .delay_turns = delay_turns,
                                         .spare_worlds = SPARE_WORLDS};
    require(match, lstep_predict(match->session, predicts ? &prediction : NULL));
}

static lstep_id name_shot(void *user, lstep_id ship, uint32_t shots_fired)
{
    const struct match *match = user;
    return lstep_derive_id_for(match->session, ship, shots_fired);
}

/* A turn may run many times, and an incident may first appear in any of those runs. */
static void report_guess(void *user, const struct incident *incident)
{
    struct match *match = user;
    if (lstep_first_time(match->session, incident->cause, incident->tag))
        show_incident(&match->show, incident);
}

/* A rollback can undo a death, so only a verified turn announces one. */
static void report_fact(void *user, const struct incident *incident)
{
    struct match *match = user;
    report_guess(match, incident);
    if (incident->kind == DESTROYED)
        show_kill(&match->show, incident);
}

static void run_turn(struct match *match, const lstep_turn *turn)
{
    const bool verified = !(turn->flags & LSTEP_TURN_PREDICTED);
    struct world *world = &match->worlds[verified ? LSTEP_WORLD_VERIFIED : LSTEP_WORLD_PREDICTED];
    struct controls held[SHIPS_MAX];
    for (int i = 0; i < SHIPS_MAX; i++)
        memcpy(&held[i], lstep_turn_input(turn, side_of(i)), sizeof held[i]);
    world_step(world, held,
               &(struct hooks){match, name_shot, verified ? report_fact : report_guess});
    if (verified || match->checking)
        require(match,
                lstep_report_state(match->session, turn->number, "world", world_hash(world)));
    match->ended |= verified && match->checking && world->turn == CHECKED_TURNS;
}

static void copy_world(struct match *match, const lstep_world_copy *copy)
{
    if (copy->to == LSTEP_WORLD_PREDICTED)
        show_rollback(&match->show, match->worlds[copy->to].turn, match->worlds[copy->from].turn);
    match->worlds[copy->to] = match->worlds[copy->from];
}

static void start(struct match *match, const lstep_start_info *info)
{
    if (info->side_count < SHIPS_MIN || info->side_count > SHIPS_MAX) {
        fail(match, "the match has too few ships, or too many");
        return;
    }
    world_start(&match->worlds[LSTEP_WORLD_VERIFIED], info->seed, (int)info->side_count);
    show_forget_sprites(&match->show);
    match->started = true;
    require(match, lstep_loaded(match->session));
}

static void give_snapshot(struct match *match, uint64_t next_turn)
{
    uint8_t bytes[ARCHIVE_BYTES_MAX];
    const size_t size = world_save(&match->worlds[LSTEP_WORLD_VERIFIED], bytes);
    require(match, lstep_give_snapshot(match->session, next_turn, bytes, size));
}

static void load_snapshot(struct match *match, const lstep_snapshot *snapshot)
{
    if (!world_load(&match->worlds[LSTEP_WORLD_VERIFIED], snapshot->bytes, snapshot->byte_count))
        fail(match, "the match sent a damaged snapshot");
    show_forget_sprites(&match->show);
}

static void handle(struct match *match, const lstep_event *event)
{
    show_remap(&match->show, event->remap);
    switch (event->type) {
    case LSTEP_EVENT_START:
        start(match, event->start);
        break;
    case LSTEP_EVENT_TURN:
    case LSTEP_EVENT_PREDICT:
        run_turn(match, event->turn);
        break;
    case LSTEP_EVENT_COPY:
        copy_world(match, event->copy);
        break;
    case LSTEP_EVENT_SNAPSHOT_WANTED:
        give_snapshot(match, event->snapshot->next_turn);
        break;
    case LSTEP_EVENT_SNAPSHOT:
        load_snapshot(match, event->snapshot);
        break;
    case LSTEP_EVENT_DESYNC:
        match->desyncs++; /* The library repairs it with a snapshot. */
        break;
    case LSTEP_EVENT_ENDED:
        fail(match, event->notice->result ? event->notice->text : "");
        break;
    default:
        break;
    }
}

/* While every ship is taken the claim fails, and this player watches and asks again. */
static void find_ship(struct match *match)
{
    lstep_peer_info self = {.size = sizeof self};
    if (lstep_get_peer(match->session, lstep_self(match->session), &self) != LSTEP_OK)
        return;
    const int ship = self.player - side_of(0);
    match->ship = ship >= 0 && ship < match->worlds->ship_count ? ship : NO_SHIP;
    if (match->ship == NO_SHIP)
        (void)lstep_claim(match->session, LSTEP_PLAYER_ANY);
}

void match_update(struct match *match, struct controls held)
{
    /* This is refused while the side is not yet ours to command, and the next frame tries again. */
    if (match->ship != NO_SHIP)
        (void)lstep_set_input(match->session, side_of(match->ship), &held, sizeof held);
    for (const lstep_event *event; !match->ended && (event = lstep_poll(match->session));)
        handle(match, event);
    if (match->started && !match->ended)
        find_ship(match);
}
