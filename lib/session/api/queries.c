/* The calls that read the view; while a file is played, its roster. */
#include "base/sized.h"
#include "match/content_list.h"
#include "match/members.h"
#include "match/seats.h"
#include "session/api/commands.h"

static const lstep_roster *roster_of(const lstep_session *session)
{
    return session->replay.playback ? lstep_playback_roster(session->replay.playback) : NULL;
}

lstep_peer lstep_self(const lstep_session *session)
{
    return session ? session->view.self : LSTEP_PEER_NONE;
}

lstep_peer lstep_coordinator(const lstep_session *session)
{
    return session ? session->view.match.coordinator : LSTEP_PEER_NONE;
}

static lstep_match_info describe_replay(const lstep_replay *replay)
{
    const lstep_start_info *start = &lstep_playback_opening(replay->playback)->start;
    return (lstep_match_info){.phase = replay->phase,
                              .match_id = start->match_id,
                              .next_turn = replay->next_turn,
                              .settings = start->settings,
                              .settings_size = start->settings_size,
                              .paused = replay->paused,
                              .speed_percent = replay->speed_percent};
}

lstep_result lstep_get_match(lstep_session *session, lstep_match_info *info)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    const lstep_match *match = &session->view.match;
    lstep_match_info found = {.phase = match->phase,
                              .match_id = match->match_id,
                              .next_turn = lstep_next_turn(session),
                              .settings = lstep_blob_bytes(match->settings).data,
                              .settings_size = (uint32_t)lstep_blob_bytes(match->settings).size,
                              .host = match->host,
                              .resumed = match->resumed,
                              .paused = match->paused,
                              .speed_percent = match->speed_percent,
                              .cut_off = session->events.cut_off,
                              .joinable =
                                  match->phase && !match->closed && session->use == LSTEP_USE_LIVE,
                              .guests_may_pause = match->guests_may_pause};
    found.peer_count = lstep_match_peer_count(match);
    LSTEP_EACH (member, match->members)
        found.unready_count += !lstep_match_started(match) && !member->departed &&
                               !member->profile.observer && !member->ready;
    if (session->use == LSTEP_USE_REPLAY)
        found = describe_replay(&session->replay);
    return lstep_sized_write(info, &found, sizeof found, "lstep_match_info", &session->error);
}

/* The lowest side from `player` on; its `player` is none if there is no such side. */
static lstep_side_change side_from(const lstep_session *session, int64_t player)
{
    const lstep_roster *roster = roster_of(session);
    const lstep_match *match = &session->view.match;
    size_t at = 0;
    if (roster) {
        LSTEP_BISECT(at, roster->side_count, roster->sides[at].player < player);
        return at < roster->side_count ? roster->sides[at] : (lstep_side_change){0};
    }
    LSTEP_BISECT(at, match->seats.count, match->seats.items[at].shown.player < player);
    while (at < match->seats.count && match->seats.items[at].hidden)
        at++;
    return at < match->seats.count ? match->seats.items[at].shown : (lstep_side_change){0};
}

lstep_player lstep_next_side(const lstep_session *session, lstep_player after)
{
    return session ? side_from(session, (int64_t)after + 1).player : LSTEP_PLAYER_NONE;
}

lstep_result lstep_get_side(lstep_session *session, lstep_player player, lstep_side_info *info)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    const lstep_side_change side = side_from(session, player);
    if (!player || side.player != player)
        return lstep_fail(&session->error, LSTEP_ERR_NOT_FOUND, "the map has no side %d", player);
    lstep_side_info found = {.player = player,
                             .flags = side.flags,
                             .state = side.state,
                             .peer = side.peer,
                             .open_turn = lstep_next_turn(session)};
    const lstep_seat *seat = lstep_match_seat(&session->view.match, player);
    if (!roster_of(session))
        found.peer = lstep_seat_driver(&session->view.match, seat);
    if (seat && !lstep_is_behind_file(session)) {
        found.commandable = lstep_is_commandable(session, seat);
        found.open_turn = lstep_open_turn(session, seat);
    }
    const lstep_member *absent =
        seat && seat->reserved ? lstep_match_member(&session->view.match, seat->last_holder) : NULL;
    if (absent) {
        found.reserved_for = absent->profile.name;
        memcpy(found.reserved_key, absent->profile.key.bytes, sizeof found.reserved_key);
    }
    return lstep_sized_write(info, &found, sizeof found, "lstep_side_info", &session->error);
}

lstep_peer lstep_next_peer(const lstep_session *session, lstep_peer after)
{
    if (!session)
        return LSTEP_PEER_NONE;
    const lstep_roster *roster = roster_of(session);
    const lstep_match *match = &session->view.match;
    size_t at = 0;
    if (roster) {
        LSTEP_BISECT(at, roster->peer_count, roster->peers[at].peer <= after);
        return at < roster->peer_count ? roster->peers[at].peer : LSTEP_PEER_NONE;
    }
    LSTEP_BISECT(at, match->members.count, match->members.items[at].peer <= after);
    while (at < match->members.count && match->members.items[at].departed)
        at++;
    return at < match->members.count ? match->members.items[at].peer : LSTEP_PEER_NONE;
}

static bool describe_roster_member(const lstep_roster *roster, lstep_peer_info *info)
{
    for (const lstep_roster_member *member = roster->peers;
         member < roster->peers + roster->peer_count; member++) {
        if (member->peer != info->peer)
            continue;
        info->flags = member->observer ? LSTEP_PEER_OBSERVER : 0;
        info->name = member->name;
        info->data = member->data.data;
        info->data_size = (uint32_t)member->data.size;
        return true;
    }
    return false;
}

static bool describe_member(const lstep_session *session, lstep_peer_info *info)
{
    const lstep_view *view = &session->view;
    const lstep_member *member = lstep_match_member(&view->match, info->peer);
    if (!member || (member->peer != view->self && lstep_member_is_unlisted(&view->match, member)))
        return false;
    const bool marks[] = {member->profile.observer,
                          member->ready,
                          member->loaded,
                          member->silent,
                          member->votes != 0,
                          member->peer == view->match.host,
                          member->peer == view->match.coordinator,
                          member->desync_index != 0,
                          member->may_pause || member->peer == view->match.host};
    for (size_t bit = 0; bit < LSTEP_COUNT_OF(marks); bit++)
        info->flags |= (uint32_t)marks[bit] << bit;
    info->name = member->profile.name;
    info->data = lstep_blob_bytes(member->data).data;
    info->data_size = (uint32_t)lstep_blob_bytes(member->data).size;
    memcpy(info->key, member->profile.key.bytes, sizeof info->key);
    const lstep_bytes content = lstep_blob_bytes(view->match.content);
    /* Until there is word of it, the host is taken to have what it lists. */
    info->content_bytes_missing = member->loaded || member->peer == view->match.host
                                      ? 0
                                      : (uint32_t)lstep_content_total(content);
    LSTEP_EACH (trip, session->events.round_trips) {
        if (trip->peer != member->peer)
            continue;
        info->round_trip_us = trip->time_us;
        info->lag_turns = trip->lag_turns;
        if (!member->loaded && trip->content_list_id == lstep_content_list_id(content))
            info->content_bytes_missing = trip->content_bytes_missing;
    }
    if (member->peer == view->self && session->content.list == view->match.content)
        info->content_bytes_missing = (uint32_t)lstep_content_missing_bytes(session);
    return true;
}

lstep_result lstep_get_peer(lstep_session *session, lstep_peer peer, lstep_peer_info *info)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    const lstep_roster *roster = roster_of(session);
    lstep_peer_info found = {.peer = peer, .player = LSTEP_PLAYER_OBSERVER};
    if (!(roster && describe_roster_member(roster, &found)) && !describe_member(session, &found))
        return lstep_fail(&session->error, LSTEP_ERR_NOT_FOUND, "peer %u is not in the match",
                          peer);
    lstep_side_change side = side_from(session, 0);
    while (side.player && side.peer != peer)
        side = side_from(session, side.player + 1);
    if (side.player)
        found.player = side.player;
    return lstep_sized_write(info, &found, sizeof found, "lstep_peer_info", &session->error);
}

lstep_result lstep_get_stats(lstep_session *session, lstep_stats *stats)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    lstep_status status;
    lstep_stats found;
    lstep_pump_peek(&session->pump, &status, &found);
    found.round_trip_us = status.round_trip_us;
    found.loss_ppm = status.loss_ppm;
    memcpy(found.packets_dropped, status.packets_dropped, sizeof found.packets_dropped);
    found.turns_ready =
        (uint32_t)lstep_min(status.turns_told - session->view.turns_read, UINT32_MAX);
    found.lead_us = (uint32_t)lstep_min(session->pending.lead_us, UINT32_MAX);
    const lstep_predictor *predictor = &session->predictor;
    found.buffer_us = predictor->is_sound ? 0 : (uint32_t)session->view.pacer.buffer_us;
    found.turns_ahead = (uint32_t)lstep_queue_count(&predictor->history);
    found.delay_turns = predictor->is_sound ? lstep_predictor_delay(predictor) : 0;
    found.rewinds = predictor->rewinds;
    found.turns_rerun = predictor->turns_rerun;
    found.late_inputs = session->input.late_count;
    return lstep_sized_write(stats, &found, sizeof found, "lstep_stats", &session->error);
}
