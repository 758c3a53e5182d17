/* The events about content, and what happens while START waits for it. */
#include "session/session.h"

static const lstep_event *about(lstep_session *session, lstep_event_type type,
                                const lstep_content_info *info)
{
    if (!info)
        return NULL;
    session->events.content = *info;
    lstep_event *event = lstep_event_plain(session, type);
    event->content = &session->events.content;
    return event;
}

const lstep_event *lstep_event_content_wanted(lstep_session *session)
{
    if (!lstep_session_allocated(session, lstep_content_follow_view(session)) ||
        session->context.due & LSTEP_DUE_JOINED)
        return NULL;
    return about(session, LSTEP_EVENT_CONTENT_WANTED, lstep_content_take_wanted(session));
}

const lstep_event *lstep_event_content_news(lstep_session *session, const lstep_content_news *news)
{
    const lstep_content_info *info = lstep_content_take_news(session, news);
    /* The game's own copy was right, or nothing of another has arrived. */
    if (!news->from)
        return NULL;
    return about(session,
                 news->state == LSTEP_CONTENT_READY ? LSTEP_EVENT_CONTENT
                                                    : LSTEP_EVENT_CONTENT_PROGRESS,
                 info);
}

bool lstep_start_is_held(const lstep_session *session)
{
    return !(session->context.due & LSTEP_DUE_JOINED) &&
           (session->events.passes_round || lstep_start_awaits_content(session));
}

bool lstep_pass_over_round(lstep_session *session)
{
    const lstep_view *view = &session->view;
    const uint32_t round = view->round;
    const lstep_inbox_output next = lstep_inbox_peek_ordered(&session->inbox);
    if (!next.record ||
        (!session->events.passes_round && session->inbox.outputs.status.round == round))
        return false;
    lstep_session_forget(session,
                         LSTEP_DUE_SNAPSHOT | LSTEP_DUE_SNAPSHOT_WANTED | LSTEP_DUE_DESYNC);
    const lstep_entry *turn = NULL;
    uint64_t due_us = 0;
    const lstep_advance advance = lstep_view_advance(session, LSTEP_TURNS_AT_ONCE, &turn, &due_us);
    if (advance == LSTEP_ADVANCE_TURN)
        (void)lstep_view_show_turn(session, turn, &(lstep_turn){0});
    lstep_inbox_drop_lent(&session->inbox);
    session->events.passes_round = view->round == round && next.type != LSTEP_OUTPUT_JUMP;
    if (!view->round)
        lstep_session_forget(session, LSTEP_DUE_START);
    return advance != LSTEP_ADVANCE_WAITS;
}
