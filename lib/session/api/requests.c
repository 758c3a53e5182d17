/* The calls that ask something of the match. */
#include "match/requests.h"

#include "base/sized.h"
#include "match/content_list.h"
#include "session/api/checks.h"

static lstep_result ask(lstep_session *session, const lstep_request *request)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    lstep_result result = lstep_check_joined(session);
    if (!result)
        result = lstep_request_check(&session->view.match.rules.limits, request, &session->error);
    if (result)
        return result;
    if (lstep_queue_count(&session->outgoing.requests) >= LSTEP_REQUESTS_MAX)
        return lstep_fail(&session->error, LSTEP_ERR_FULL,
                          "%d requests are under way; poll, then try again", LSTEP_REQUESTS_MAX);
    result = lstep_try_request(session, request);
    if (!result && !lstep_post_request(session, request))
        return lstep_fail_memory(&session->error);
    return result;
}

static lstep_result ask_for(lstep_session *session, lstep_request_type type, uint32_t value)
{
    return ask(session, &(lstep_request){.type = type, .value = value});
}

static lstep_result ask_with(lstep_session *session, const lstep_request *request,
                             const void *array, size_t count)
{
    if (session && count && !array)
        return lstep_fail(&session->error, LSTEP_ERR_ARGUMENT,
                          "the pointer is null, with a count of %zu", count);
    return ask(session, request);
}

lstep_result lstep_set_sides(lstep_session *session, const lstep_side *sides, size_t count)
{
    return ask_with(
        session, &(lstep_request){.type = LSTEP_REQUEST_SIDES, .sides = sides, .side_count = count},
        sides, count);
}

lstep_result lstep_set_settings(lstep_session *session, const void *bytes, size_t size)
{
    return ask_with(session,
                    &(lstep_request){.type = LSTEP_REQUEST_SETTINGS, .bytes = {bytes, size}}, bytes,
                    size);
}

lstep_result lstep_set_content(lstep_session *session, const lstep_content *items, size_t count)
{
    uint8_t list[LSTEP_CONTENT_LIST_BYTES_MAX];
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    if (count > LSTEP_CONTENT_MAX)
        return lstep_fail(&session->error, LSTEP_ERR_TOO_BIG,
                          "%zu items are over LSTEP_CONTENT_MAX, %d", count, LSTEP_CONTENT_MAX);
    for (size_t i = 0; items && i < count; i++)
        lstep_content_pack(list + i * LSTEP_CONTENT_RECORD_BYTES, &items[i]);
    return ask_with(
        session,
        &(lstep_request){.type = LSTEP_REQUEST_CONTENT,
                         .bytes = {count ? list : NULL, count * LSTEP_CONTENT_RECORD_BYTES}},
        items, count);
}

lstep_result lstep_set_peer_data(lstep_session *session, const void *bytes, size_t size)
{
    return ask_with(session,
                    &(lstep_request){.type = LSTEP_REQUEST_PEER_DATA, .bytes = {bytes, size}},
                    bytes, size);
}

lstep_result lstep_claim(lstep_session *session, lstep_player player)
{
    return ask_for(session, LSTEP_REQUEST_CLAIM, (uint32_t)player);
}

lstep_result lstep_release(lstep_session *session, lstep_player player)
{
    return ask_for(session, LSTEP_REQUEST_RELEASE, (uint32_t)player);
}

lstep_result lstep_ready(lstep_session *session, int ready)
{
    const uint64_t seen = session && ready ? session->view.match.ready_clearings + 1 : 0;
    return ask(session, &(lstep_request){.type = LSTEP_REQUEST_READY, .value = seen});
}

lstep_result lstep_renew_invite(lstep_session *session)
{
    return ask_for(session, LSTEP_REQUEST_RENEW_INVITE, 0);
}

lstep_result lstep_clear_ready(lstep_session *session)
{
    return ask_for(session, LSTEP_REQUEST_CLEAR_READY, 0);
}

lstep_result lstep_set_joinable(lstep_session *session, int joinable)
{
    return ask_for(session, LSTEP_REQUEST_JOINABLE, joinable != 0);
}

lstep_result lstep_allow_pause(lstep_session *session, lstep_peer peer, int allowed)
{
    return ask_for(session, allowed ? LSTEP_REQUEST_ALLOW_PAUSE : LSTEP_REQUEST_FORBID_PAUSE, peer);
}

lstep_result lstep_kick(lstep_session *session, lstep_peer peer)
{
    return ask_for(session, LSTEP_REQUEST_KICK, peer);
}

lstep_result lstep_finish(lstep_session *session)
{
    return ask_for(session, LSTEP_REQUEST_FINISH, 0);
}

lstep_result lstep_appoint(lstep_session *session, lstep_peer peer)
{
    return ask_for(session, LSTEP_REQUEST_APPOINT, peer);
}

lstep_result lstep_transfer_host(lstep_session *session, lstep_peer peer)
{
    return ask_for(session, LSTEP_REQUEST_HOST, peer);
}

lstep_result lstep_pause(lstep_session *session, int paused)
{
    if (!session || session->use != LSTEP_USE_REPLAY)
        return ask_for(session, LSTEP_REQUEST_PAUSE, paused != 0);
    lstep_replay_set_speed(session, paused != 0, session->replay.speed_percent);
    return LSTEP_OK;
}

lstep_result lstep_set_speed(lstep_session *session, uint32_t percent)
{
    const lstep_request request = {.type = LSTEP_REQUEST_SPEED, .value = percent};
    if (!session || session->use != LSTEP_USE_REPLAY)
        return ask(session, &request);
    if (percent != LSTEP_SPEED_FLAT_OUT &&
        lstep_request_check(&session->setup.rules.limits, &request, &session->error))
        return LSTEP_ERR_ARGUMENT;
    lstep_replay_set_speed(session, session->replay.paused, percent);
    return LSTEP_OK;
}

lstep_result lstep_start(lstep_session *session, const lstep_start_options *options)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    const lstep_match *match = &session->view.match;
    lstep_request request = {.type = LSTEP_REQUEST_START};
    if (options && lstep_sized_read(&request.options, sizeof request.options, options,
                                    "lstep_start_options", &session->error))
        return LSTEP_ERR_ARGUMENT;
    if (!options && match->resumed)
        request.options = match->options;
    if (!request.options.seed && session->use == LSTEP_USE_LIVE)
        lstep_random(&request.options.seed, sizeof request.options.seed);
    return ask(session, &request);
}

lstep_result lstep_loaded(lstep_session *session)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    if (session->use == LSTEP_USE_REPLAY)
        return LSTEP_OK;
    const lstep_result result = lstep_check_joined(session);
    if (result)
        return result;
    if (!session->view.round || lstep_start_awaits_content(session))
        return lstep_fail(&session->error, LSTEP_ERR_STATE, "there has been no START to answer");
    lstep_view_set_loaded(&session->view);
    lstep_session_wake_at(session, 0);
    return LSTEP_OK;
}

lstep_result lstep_leave(lstep_session *session)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    if (session->use < LSTEP_USE_LIVE)
        return lstep_fail(&session->error, LSTEP_ERR_STATE, "the session is in no match");
    if (session->events.leaving)
        return LSTEP_OK;
    if (session->use == LSTEP_USE_LIVE &&
        !lstep_post_request(session, &(lstep_request){.type = LSTEP_REQUEST_LEAVE}))
        return lstep_fail_memory(&session->error);
    lstep_events_leave(session);
    return LSTEP_OK;
}

lstep_result lstep_continue(lstep_session *session)
{
    const lstep_result result = lstep_check_joined(session);
    if (result)
        return result;
    if (!session->events.cut_off)
        return lstep_fail(&session->error, LSTEP_ERR_STATE, "this peer is not cut off");
    if (!lstep_pump_post(&session->pump, LSTEP_INPUT_CONTINUE, NULL, 0, (lstep_bytes){0}, true))
        return lstep_fail_memory(&session->error);
    return LSTEP_OK;
}
