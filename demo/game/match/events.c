#include "match/events.h"

#include "match/chat.h"
#include "match/news.h"
#include "match/roster.h"
#include "match/seats.h"
#include "match/turn.h"

#include <inttypes.h>

static void on_joined(struct match *match)
{
    match->came_late = match_info(match).phase != LSTEP_PHASE_LOBBY;
    if (!match->came_late)
        seats_arrive(match);
    trace(match->options, "joined: port %u", lstep_port(match->session));
}

static void on_lobby(struct match *match)
{
    const lstep_match_info info = match_info(match);
    trace(match->options, "host's choices: %s; %s may pause", info.joinable ? "open" : "closed",
          info.guests_may_pause ? "any player" : "the host");
    if (info.phase != LSTEP_PHASE_LOBBY)
        return;
    const bool ready = peer_info(match, lstep_self(match->session)).flags & LSTEP_PEER_READY;
    if (match->was_ready && !ready && !match->in_play && !is_host(match))
        announce(match, "The host has changed the match. Say again that you are ready.");
    match->was_ready = ready;
    match->asked_ready = false;
    if (match->in_play) {
        match->in_play = false;
        match->recording = false;
        show_clear(&match->show);
    }
    seats_trace(match);
}

static void record(struct match *match)
{
    if (match->recording || match->kind == REPLAY)
        return;
    match->recording = true;
    char path[PATH_BYTES];
    storage_new_path(match->storage, REPLAY_SUFFIX, path);
    if (!match->options->record) {
        if (*match->storage->folder)
            succeeded(match, lstep_record(match->session, path));
    } else if (lstep_record(match->session, match->options->record)) {
        match_fail(match, lstep_error(match->session));
    }
}

static void on_start(struct match *match, const lstep_start_info *start)
{
    if (!turn_load_map(match, start))
        return;
    record(match);
    if (match->kind == REPLAY)
        return;
    succeeded(match, lstep_loaded(match->session));
    if (match->came_late)
        seats_arrive_late(match);
    match->came_late = false;
}

static void on_waiting(struct match *match, const lstep_waiting *waiting)
{
    memset(match->awaited, 0, sizeof match->awaited);
    for (uint32_t i = 0; i < waiting->player_count; i++) {
        const int planet = world_planet_of(&match->world, waiting->players[i]);
        if (planet != NO_PLANET)
            match->awaited[planet] = true;
    }
}

static void on_roles(struct match *match, const lstep_roles *roles)
{
    const bool moved = roles->coordinator != roles->previous_coordinator;
    if (match->kind == REPLAY || !roles->previous_coordinator)
        return;
    const lstep_peer peer = moved ? roles->coordinator : roles->host;
    const char *role = moved ? "coordinator" : "host";
    if (peer == lstep_self(match->session))
        announce(match, "You are now the %s. The match goes on.", role);
    else
        announce(match, "%s is now the %s. The match goes on.", peer_name(match, peer), role);
}

static void on_pause(struct match *match, const lstep_pause_info *pause)
{
    if (match->kind != REPLAY && pause->by && pause->by != lstep_self(match->session))
        announce(match, "%s has %s.", peer_name(match, pause->by),
                 pause->paused ? "paused the match" : "ended the pause");
}

static void on_desync(struct match *match, const lstep_desync *desync)
{
    match->desyncs++;
    alert(match, "Out of step in turn %" PRIu64 ": the %s differ for %s.", desync->turn + 1,
          desync->section,
          desync->peer_count      ? peer_name(match, desync->peers[0])
          : match->kind == REPLAY ? "this replay"
                                  : "the save");
}

static void on_notice(struct match *match, const lstep_notice *notice)
{
    if (notice->result)
        alert(match, "%s", notice->text);
    else
        trace(match->options, "lockstep: %s", notice->text);
}

static void on_ended(struct match *match, const lstep_notice *notice)
{
    if (notice->result == LSTEP_ERR_TAKEN && !match->leaving && !match->options->take_over)
        match_fail(match, "another copy of the game is in that match with your key; close it, or "
                          "start this one with --take-over");
    else if (notice->result && !match->leaving)
        match_fail(match, notice->text);
    else if (match->kind != REPLAY) /* A replay stays open at its end, to be wound back. */
        match->ended = true;
}

static void on_invite(struct match *match)
{
    lstep_invite_info invite = {.size = sizeof invite};
    if (lstep_get_invite(match->session, &invite) == LSTEP_OK && invite.listed)
        trace(match->options, "invite: %s", invite.code);
}

/* Every ID that the game keeps between turns follows the swap. */
static void follow_remap(struct match *match, const lstep_remap *remap)
{
    lstep_remap_apply(remap, &match->selected, 1);
    lstep_remap_apply_strided(remap, &match->swaps[0].current, sizeof(struct swap), SITES);
}

void handle_event(struct match *match, const lstep_event *event)
{
    follow_remap(match, event->remap);
    switch (event->type) {
    case LSTEP_EVENT_JOINED:
        on_joined(match);
        break;
    case LSTEP_EVENT_LOBBY:
        on_lobby(match);
        break;
    case LSTEP_EVENT_START:
        on_start(match, event->start);
        break;
    case LSTEP_EVENT_TURN:
        turn_run(match, event->turn);
        break;
    case LSTEP_EVENT_WAITING:
        on_waiting(match, event->waiting);
        break;
    case LSTEP_EVENT_MESSAGE:
        chat_add_line(match, event->message->from, event->message->bytes,
                      event->message->byte_count);
        break;
    case LSTEP_EVENT_MISSED:
        alert(match, "Some of %s’s chat did not reach you.", peer_name(match, event->missed->from));
        break;
    case LSTEP_EVENT_INVITE:
        on_invite(match);
        break;
    case LSTEP_EVENT_PAUSE:
        on_pause(match, event->pause);
        break;
    case LSTEP_EVENT_COORDINATOR:
        on_roles(match, event->roles);
        break;
    case LSTEP_EVENT_CUT_OFF:
        match->cut_off_ms = SDL_GetTicks64() + 1;
        trace(match->options, "cut off");
        break;
    case LSTEP_EVENT_RECONNECTED:
        match->cut_off_ms = 0;
        if (!match->went_on)
            announce(match, "Connected again.");
        match->went_on = false;
        break;
    case LSTEP_EVENT_SNAPSHOT_WANTED:
        succeeded(match, turn_give_snapshot(match));
        break;
    case LSTEP_EVENT_SNAPSHOT:
        turn_load_snapshot(match, event->snapshot);
        break;
    case LSTEP_EVENT_PROGRESS:
        match->download =
            (float)event->progress->done_bytes / (float)(event->progress->total_bytes + 1);
        break;
    case LSTEP_EVENT_DESYNC:
        on_desync(match, event->desync);
        break;
    case LSTEP_EVENT_REFUSED:
        match->asked_start = false;
        match->asked_seat = false;
        on_notice(match, event->notice);
        break;
    case LSTEP_EVENT_LOG:
        on_notice(match, event->notice);
        break;
    case LSTEP_EVENT_ENDED:
        on_ended(match, event->notice);
        break;
    default:
        break;
    }
}
