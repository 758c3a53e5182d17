#include "match/match.h"

#include "match/events.h"
#include "match/news.h"
#include "match/orders.h"
#include "match/roster.h"
#include "match/seats.h"
#include "match/turn.h"

#include <stdio.h>

enum { SNAPSHOT_TURNS = 5 };

static lstep_result open_session(struct match *match, const struct match_request *request,
                                 uint32_t port)
{
    const struct options *options = match->options;
    const bool online = request->kind == HOST || request->kind == JOIN;
    const lstep_config config = {
        .size = sizeof config,
        .flags = LSTEP_SNAPSHOTS | (online ? 0 : LSTEP_OFFLINE) |
                 (request->kind == HOST ? LSTEP_ANNOUNCE : 0) |
                 (request->observe ? LSTEP_OBSERVER : 0) |
                 (options->take_over ? LSTEP_TAKE_OVER : 0) |
                 (online && options->relay_only ? LSTEP_RELAY_ONLY : 0),
        .game = GAME_NAME,
        .name = request->name,
        .bind_address = options->bind,
        .rendezvous = online ? options->rendezvous : NULL,
        .password = online && *request->password ? request->password : NULL,
        .identity_file = online && *match->storage->identity ? match->storage->identity : NULL,
        .port = port,
        .silence_ms = options->silence_ms,
        .absence_ms = options->absence_ms,
        .snapshot_turns = SNAPSHOT_TURNS,
        .simulated_delay_ms = options->lag_ms};
    lstep_close(match->session);
    return lstep_open(&config, &match->session);
}

static lstep_result join(struct match *match, const char *host)
{
    char address[ADDRESS_BYTES];
    complete_address(host, match->options->rendezvous, address);
    return lstep_join(match->session, address);
}

static lstep_result play(struct match *match, const char *path)
{
    lstep_file_info file = {.size = sizeof file};
    const lstep_result result = lstep_replay_info(match->session, path, &file);
    match->replay_first = file.first_turn;
    match->replay_end = file.end_turn;
    return result ? result : lstep_play(match->session, path);
}

static lstep_result begin(struct match *match, const struct match_request *request, uint32_t port)
{
    const lstep_result result = open_session(match, request, port);
    if (result)
        return result;
    if (request->kind == JOIN)
        return join(match, request->target);
    if (request->kind == REPLAY)
        return play(match, request->target);
    return request->target ? lstep_resume(match->session, request->target)
                           : lstep_host(match->session);
}

bool match_open(struct match *match, const struct options *options, const struct storage *storage,
                const struct match_request *request)
{
    memset(match, 0, sizeof *match);
    match->options = options;
    match->storage = storage;
    match->kind = request->kind;
    match->observer = request->observe;

    const bool port_given = options->port != PORT_UNSET;
    const bool usual_port = request->kind == HOST && !port_given;
    lstep_result result = begin(match, request,
                                port_given   ? options->port
                                : usual_port ? DEFAULT_PORT
                                             : 0);
    /* A second host on one machine is found through the LAN list, whatever its port. */
    if (result == LSTEP_ERR_NET && usual_port)
        result = begin(match, request, 0);
    if (result)
        match_fail(match, lstep_error(match->session));
    else if ((request->kind == SOLO || request->kind == HOST) && !request->target)
        seats_lay_out(match, (int)options->planets);
    return !result;
}

/* Turns wait in the library while the last one is on screen; chat and news of the link go on. */
static bool holds_turns(const struct match *match)
{
    if (!match->in_play || match->leaving)
        return false;
    const bool seeking = match->world.turn < match->replay_target;
    const bool at_limit =
        match->autoplay && match->options->turns && match->world.turn >= match->options->turns;
    return match->show.playing || at_limit || (match->replay_paused && !seeking);
}

void match_update(struct match *match, float seconds)
{
    show_advance(&match->show, match->replay_paused ? 0 : seconds);
    while (!match->ended) {
        lstep_hold_turns(match->session, holds_turns(match));
        const lstep_event *event = lstep_poll(match->session);
        if (!event)
            break;
        handle_event(match, event);
    }
    if (!match->in_play || match->ended)
        return;
    orders_preview(match);
    const bool planning = orders_are_open(match);
    if (planning && !match->was_planning)
        trace(match->options, "planning");
    match->was_planning = planning;
    if (match->kind != REPLAY && !match->leaving && !holds_turns(match) &&
        !world_is_over(&match->world))
        orders_play_unattended(match);
}

void match_leave(struct match *match)
{
    if (match->leaving)
        return;
    match->leaving = true;
    if (match->kind == REPLAY || lstep_leave(match->session))
        match->ended = true;
}

void match_close(struct match *match)
{
    lstep_close(match->session);
    match->session = NULL;
}

bool match_save(struct match *match, const char *path)
{
    /* With a fresh snapshot, whoever resumes has no old turns to sit through. */
    if (!succeeded(match, turn_give_snapshot(match)) ||
        !succeeded(match, lstep_save(match->session, path)))
        return false;
    announce(match, "Saved. Choose “Resume a save” in the menu to go on from here.");
    return true;
}

void match_toggle_pause(struct match *match)
{
    succeeded(match, lstep_pause(match->session, !match_info(match).paused));
}

void match_go_on_alone(struct match *match)
{
    match->went_on |= succeeded(match, lstep_continue(match->session));
}

void match_seek(struct match *match, uint64_t turn)
{
    turn = SDL_clamp(turn, match->replay_first, match->replay_end);
    if (!succeeded(match, lstep_seek(match->session, turn)))
        return;
    show_clear(&match->show);
    match->replay_target = turn;
    match->in_play = false;
    match_update(match, 0);
}

void match_fail(struct match *match, const char *why)
{
    SDL_utf8strlcpy(match->failure, why, sizeof match->failure);
    match->ended = true;
}

bool succeeded(struct match *match, lstep_result result)
{
    if (result)
        alert(match, "%s", lstep_error(match->session));
    return !result;
}
