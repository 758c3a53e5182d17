#include "platform/clock.h"
#include "session/session.h"

void lstep_session_context_free(lstep_session *session)
{
    lstep_free(session->allocator, session->context.desynced.items);
}

void lstep_session_context_reset(lstep_session *session)
{
    session->context.due &= LSTEP_DUE_LOG;
    lstep_session_clear_failure(session);
}

void lstep_session_tick(lstep_session *session)
{
    session->context.now_us = lstep_clock_us();
}

void lstep_session_wake_at(lstep_session *session, uint64_t time_us)
{
    session->context.idle_until_us = time_us;
}

void lstep_session_owe(lstep_session *session, unsigned due)
{
    session->context.due |= due;
}

void lstep_session_forget(lstep_session *session, unsigned due)
{
    session->context.due &= ~due;
}

void lstep_session_owe_desync(lstep_session *session, const lstep_desync *desync)
{
    lstep_session_context *context = &session->context;
    const size_t length = strlen(desync->section);
    LSTEP_ASSERT(length < sizeof context->section);
    if (!lstep_session_allocated(
            session, LSTEP_RESERVE(session->allocator, context->desynced, desync->peer_count)))
        return;
    lstep_copy(context->desynced.items, desync->peers, desync->peer_count * sizeof *desync->peers);
    memcpy(context->section, desync->section, length + 1);
    context->desync = *desync;
    context->desync.size = sizeof *desync;
    context->desync.section = context->section;
    context->desync.peers = desync->peer_count ? context->desynced.items : NULL;
    context->due |= LSTEP_DUE_DESYNC;
}

void lstep_session_owe_line(lstep_session *session, const lstep_failure *line)
{
    session->context.line = *line;
    session->context.due |= LSTEP_DUE_LOG;
}

lstep_due lstep_session_take_due(lstep_session *session)
{
    const unsigned first = session->context.due & -session->context.due;
    LSTEP_ASSERT(first);
    session->context.due &= ~first;
    return (lstep_due)first;
}

void lstep_session_fail(lstep_session *session, const lstep_failure *cause)
{
    LSTEP_ASSERT(cause->result);
    session->context.failure = *cause;
}

bool lstep_session_allocated(lstep_session *session, bool allocated)
{
    if (!allocated)
        (void)lstep_fail_memory(&session->context.failure);
    return allocated;
}

void lstep_session_clear_failure(lstep_session *session)
{
    session->context.failure.result = LSTEP_OK;
}
