/* The calls on entity IDs. */
#include "session/session.h"

#include <inttypes.h>

lstep_id lstep_resolve(const lstep_session *session, lstep_id id)
{
    if (id < LSTEP_ID_PROVISIONAL_MIN)
        return id;
    if (!session)
        return LSTEP_ID_NONE;
    /* The ledger has no ID that is still to be created, so a hit needs no other check. */
    const lstep_id swapped = lstep_ledger_peek(&session->ids.ledger, id);
    return swapped ? swapped : lstep_ids_resolve(session, id);
}

static lstep_id derive(lstep_session *session, lstep_id cause, const uint64_t *tag)
{
    if (!session)
        return LSTEP_ID_NONE;
    const lstep_id id = lstep_predictor_derive(session, cause, tag);
    if (!id)
        lstep_describe(&session->error, LSTEP_ERR_STATE,
                       "IDs can be derived only while a TURN or PREDICT event is handled");
    return id;
}

lstep_id lstep_derive_id(lstep_session *session)
{
    return derive(session, LSTEP_ID_NONE, NULL);
}

lstep_id lstep_derive_id_for(lstep_session *session, lstep_id cause, uint64_t tag)
{
    return derive(session, cause, &tag);
}

/* What the registry knows an entity by. */
static lstep_id key_for(const lstep_session *session, lstep_id id)
{
    return lstep_resolve(session,
                         session->predictor.is_sound ? lstep_guess_to_lasting(session, id) : id);
}

lstep_result lstep_bind(lstep_session *session, lstep_id id, uint64_t handle)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    if (!id || id >= LSTEP_ID_END)
        return lstep_fail(&session->error, LSTEP_ERR_ARGUMENT, "%" PRIu64 " is no ID", id);
    const lstep_id key = key_for(session, id);
    if (!key)
        return lstep_fail(&session->error, LSTEP_ERR_NOT_FOUND,
                          "provisional ID %" PRIu64 " names no entity", id);
    return lstep_ids_bind(session, key, handle) ? LSTEP_OK : lstep_fail_memory(&session->error);
}

LSTEP_NOINLINE static lstep_result find_slowly(const lstep_session *session, lstep_id id,
                                               uint64_t *handle)
{
    const lstep_id key = key_for(session, id);
    return key && lstep_registry_get(&session->ids.registry, key, handle) ? LSTEP_OK
                                                                          : LSTEP_ERR_NOT_FOUND;
}

lstep_result lstep_find(const lstep_session *session, lstep_id id, uint64_t *handle)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    /* A provisional ID is a key only while it is pending, so a hit needs no resolving. */
    const uint64_t *value = lstep_registry_peek(&session->ids.registry, id);
    if (!value)
        return find_slowly(session, id, handle);
    if (handle)
        *handle = *value;
    return LSTEP_OK;
}

lstep_result lstep_unbind(lstep_session *session, lstep_id id)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    const lstep_id key = key_for(session, id);
    if (id && lstep_ids_unbind(&session->ids, key ? key : id))
        return LSTEP_OK;
    return lstep_fail(&session->error, LSTEP_ERR_NOT_FOUND, "nothing is bound to ID %" PRIu64, id);
}
