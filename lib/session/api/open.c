/* Making a session, and freeing it. */
#include "base/sized.h"
#include "session/session.h"

lstep_result lstep_open(const lstep_config *config, lstep_session **session)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    lstep_config given = {0};
    lstep_failure failure = {0};
    lstep_result result = lstep_sized_read(&given, sizeof given, config, "lstep_config", &failure);
    const lstep_allocator allocator =
        !result && given.allocator ? *given.allocator : (lstep_allocator){0};
    lstep_session *made = *session = lstep_alloc_zeroed(&allocator, sizeof *made);
    if (!made)
        return LSTEP_ERR_MEMORY;
    made->setup.allocator = allocator;
    made->allocator = &made->setup.allocator;
    made->error = failure;
    lstep_inbox_init(&made->inbox, made->allocator);
    lstep_pending_init(&made->pending, made->allocator);
    lstep_outgoing_init(&made->outgoing, made->allocator);
    lstep_names_init(&made->names, made->allocator);
    lstep_predictor_init(&made->predictor, made->allocator);
    lstep_view_init(&made->view, made->allocator);
    lstep_events_init(&made->events, made->allocator);
    if (!result)
        result = lstep_setup_take(made, &given);
    if (result)
        return result;
    if (!lstep_recording_open(made) || !lstep_ids_open(&made->ids, made->allocator))
        return lstep_fail_memory(&made->error);
    uint64_t random = 0;
    lstep_random(&random, sizeof random);
    lstep_pending_seed(&made->pending, random);
    made->use = LSTEP_USE_NONE;
    return LSTEP_OK;
}

void lstep_close(lstep_session *session)
{
    if (!session)
        return;
    const lstep_allocator allocator = session->setup.allocator;
    /* In a forked child the lock may be held for ever. */
    if (!lstep_pump_is_inherited(&session->pump))
        lstep_world_flush(session);
    lstep_pump_close(&session->pump);
    lstep_recording_close(session);
    lstep_world_free_snapshots(session);
    lstep_content_free(session);
    lstep_replay_close(session);
    lstep_events_free(&session->events);
    lstep_predictor_free(session);
    lstep_names_free(&session->names);
    lstep_input_free(session);
    lstep_view_free(&session->view);
    lstep_ids_free(&session->ids);
    lstep_outgoing_free(&session->outgoing);
    lstep_pending_free(&session->pending);
    lstep_inbox_free(&session->inbox);
    lstep_session_context_free(session);
    lstep_free(&allocator, session->setup.lasting_refs.items);
    lstep_free(&allocator, session->setup.rendezvous);
    lstep_wipe(&session->setup.credentials, sizeof session->setup.credentials);
    lstep_free(&allocator, session);
}

const char *lstep_error(const lstep_session *session)
{
    return session ? session->error.text : "there is no session: it is null, or memory ran out";
}

uint16_t lstep_port(const lstep_session *session)
{
    return session ? session->setup.port : 0;
}
