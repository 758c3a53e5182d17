/* The protocol's notices, which may overtake the log. */
#include "session/session.h"

static void keep_round_trips(lstep_session *session, const lstep_pings *pings)
{
    lstep_events *events = &session->events;
    for (size_t at = events->round_trips.count; at--;)
        if (!lstep_match_member(&session->view.match, events->round_trips.items[at].peer))
            LSTEP_REMOVE(events->round_trips, at);
    for (size_t i = 0; i < pings->count; i++) {
        const lstep_peer peer = pings->peers[i];
        size_t at = 0;
        LSTEP_BISECT(at, events->round_trips.count, events->round_trips.items[at].peer < peer);
        if (at == events->round_trips.count || events->round_trips.items[at].peer != peer) {
            if (!lstep_session_allocated(session,
                                         LSTEP_RESERVE(session->allocator, events->round_trips,
                                                       events->round_trips.count + 1)))
                return;
            LSTEP_OPEN_GAP(events->round_trips, at);
            events->round_trips.items[at] = (lstep_round_trip){.peer = peer};
        }
        lstep_round_trip *trip = &events->round_trips.items[at];
        trip->time_us = pings->round_trips_us[i];
        if (pings->lags_turns[i] != LSTEP_PING_UNKNOWN)
            trip->lag_turns = pings->lags_turns[i];
        if (pings->content_bytes_missing[i] != LSTEP_PING_UNKNOWN) {
            trip->content_list_id = pings->content_list_id;
            trip->content_bytes_missing = pings->content_bytes_missing[i];
        }
    }
}

static const lstep_event *message(lstep_session *session, lstep_inbox_output notice)
{
    lstep_message *message = &session->events.message;
    const uint64_t *sender = notice.record;
    *message = (lstep_message){sizeof *message, (lstep_peer)*sender, sender + 1,
                               (uint32_t)(notice.size - sizeof *sender), 0};
    lstep_event *event = lstep_event_plain(session, LSTEP_EVENT_MESSAGE);
    event->message = message;
    return event;
}

static const lstep_event *take(lstep_session *session, lstep_inbox_output notice)
{
    lstep_events *events = &session->events;
    lstep_event *event = NULL;
    switch (notice.type) {
    case LSTEP_OUTPUT_MESSAGE:
        return message(session, notice);
    case LSTEP_OUTPUT_MISSED:
        event = lstep_event_plain(session, LSTEP_EVENT_MISSED);
        event->missed = notice.record;
        return event;
    case LSTEP_OUTPUT_WAITING:
        events->wait_list = *(const lstep_wait_list *)notice.record;
        events->waiting_due = true;
        events->waiting_us = session->context.now_us;
        return NULL;
    case LSTEP_OUTPUT_HINT:
        lstep_predictor_take_hint(session, (lstep_peer) * (const uint64_t *)notice.record,
                                  (lstep_bytes){(const uint8_t *)notice.record + sizeof(uint64_t),
                                                notice.size - sizeof(uint64_t)});
        return NULL;
    case LSTEP_OUTPUT_PINGS:
        keep_round_trips(session, notice.record);
        return NULL;
    case LSTEP_OUTPUT_PROGRESS:
        event = lstep_event_plain(session, LSTEP_EVENT_PROGRESS);
        event->progress = notice.record;
        return event;
    case LSTEP_OUTPUT_CONTENT:
        return lstep_event_content_news(session, notice.record);
    case LSTEP_OUTPUT_LOG:
        return lstep_event_notice(session, LSTEP_EVENT_LOG, notice.record);
    case LSTEP_OUTPUT_INVITE:
        events->invite = *(const lstep_invite_info *)notice.record;
        return lstep_event_plain(session, LSTEP_EVENT_INVITE);
    case LSTEP_OUTPUT_CUT_OFF:
        events->cut_off = true;
        return lstep_event_plain(session, LSTEP_EVENT_CUT_OFF);
    case LSTEP_OUTPUT_RECONNECTED:
        events->cut_off = false;
        return lstep_event_plain(session, LSTEP_EVENT_RECONNECTED);
    case LSTEP_OUTPUT_ENTRY:
    case LSTEP_OUTPUT_TURN:
    case LSTEP_OUTPUT_JUMP:
        break;
    }
    LSTEP_ASSERT(false); /* An ordered output is among the notices. */
    return NULL;
}

const lstep_event *lstep_event_of_notices(lstep_session *session)
{
    for (;;) {
        const lstep_inbox_output notice = lstep_inbox_peek_notice(&session->inbox);
        if (!notice.record)
            return NULL;
        const lstep_event *event = take(session, notice);
        lstep_inbox_pop_notice(&session->inbox, event != NULL);
        if (event)
            return event;
    }
}

const lstep_event *lstep_event_waiting(lstep_session *session)
{
    const lstep_view *view = &session->view;
    lstep_events *events = &session->events;
    const lstep_wait_list *list = &events->wait_list;
    if (!events->waiting_due || list->round != view->round || list->turn != view->match.next_turn ||
        session->replay.playback)
        return NULL;
    events->waiting_due = false;
    events->players.count = 0;
    for (unsigned bit = 0; bit < LSTEP_SIDES_MAX; bit++)
        if (list->players[bit / 8] >> bit % 8 & 1 &&
            !lstep_session_allocated(session,
                                     LSTEP_PUSH(session->allocator, events->players,
                                                LSTEP_PLAYER_PLAYABLE_MIN + (lstep_player)bit)))
            return NULL;
    uint32_t deadline_ms = list->deadline_ms;
    if (deadline_ms != LSTEP_FOREVER)
        deadline_ms -=
            (uint32_t)lstep_min(deadline_ms, (session->context.now_us - events->waiting_us) / 1000);
    events->waiting = (lstep_waiting){
        sizeof events->waiting,          deadline_ms,  list->turn, events->players.items,
        (uint32_t)events->players.count, list->loading};
    lstep_event *event = lstep_event_plain(session, LSTEP_EVENT_WAITING);
    event->waiting = &events->waiting;
    return event;
}
