#include "ids/remap.h"
#include "session/session.h"

bool lstep_ids_open(lstep_entity_ids *ids, const lstep_allocator *allocator)
{
    ids->registry.allocator = ids->ledger.allocator = allocator;
    ids->remap = lstep_remap_new(allocator);
    return ids->remap != NULL;
}

void lstep_ids_free(lstep_entity_ids *ids)
{
    lstep_free(ids->ledger.allocator, ids->swaps.items);
    lstep_registry_free(&ids->registry);
    lstep_ledger_free(&ids->ledger);
    lstep_remap_destroy(ids->remap);
}

/* The command that is still to create a provisional ID, or null. */
static lstep_pending_command *creator_to_be(const lstep_session *session, lstep_id id)
{
    lstep_pending_command *pending =
        lstep_pending_at(&session->pending, lstep_pending_creator(&session->pending, id));
    return pending && pending->state < LSTEP_PENDING_DROPPED && !pending->lost ? pending : NULL;
}

lstep_id lstep_ids_resolve(const lstep_session *session, lstep_id id)
{
    LSTEP_ASSERT(id >= LSTEP_ID_PROVISIONAL_MIN);
    if (id >= session->pending.next_id)
        return lstep_names_resolve(&session->names, id);
    return creator_to_be(session, id) ? id : lstep_ledger_find(&session->ids.ledger, id);
}

bool lstep_ids_bind(lstep_session *session, lstep_id key, uint64_t handle)
{
    if (!lstep_registry_put(&session->ids.registry, key, handle))
        return false;
    lstep_pending_command *creator =
        key >= LSTEP_ID_PROVISIONAL_MIN ? creator_to_be(session, key) : NULL;
    lstep_entity_name *name = key >= LSTEP_NAME_ID_MIN ? lstep_name_of(&session->names, key) : NULL;
    if (creator)
        creator->bound = true;
    if (name)
        name->bound = true;
    return true;
}

bool lstep_ids_unbind(lstep_entity_ids *ids, lstep_id key)
{
    return lstep_registry_remove(&ids->registry, key);
}

void lstep_ids_unbind_all(lstep_entity_ids *ids)
{
    lstep_registry_free(&ids->registry);
}

bool lstep_ids_add_swap(lstep_session *session, lstep_range range, bool is_bound)
{
    lstep_entity_ids *ids = &session->ids;
    for (uint64_t i = 0; is_bound && i < range.count; i++) {
        if (range.to)
            (void)lstep_registry_rekey(&ids->registry, range.from + i, range.to + i);
        else
            (void)lstep_registry_remove(&ids->registry, range.from + i);
    }

    if (!LSTEP_RESERVE(session->allocator, ids->swaps, ids->swaps.count + 1))
        return false;
    lstep_range *next = &ids->swaps.items[ids->swaps.count];
    if (ids->swaps.count && next[-1].to && next[-1].from + next[-1].count == range.from &&
        next[-1].to + next[-1].count == range.to)
        next[-1].count += range.count;
    else
        ids->swaps.items[ids->swaps.count++] = range;
    return true;
}

bool lstep_ids_swap(lstep_session *session, const lstep_pending_command *pending, lstep_id first_id)
{
    LSTEP_ASSERT(pending->create_count && first_id < LSTEP_ID_DERIVED_MIN);
    const lstep_range range = {pending->base, first_id, pending->create_count};
    return lstep_ids_add_swap(session, range, pending->bound) &&
           (!first_id || lstep_ledger_add(&session->ids.ledger, range));
}

bool lstep_ids_void_from(lstep_session *session, lstep_id next_id, lstep_id next_derived_id)
{
    const lstep_range global = {next_id, LSTEP_ID_NONE, LSTEP_ID_DERIVED_MIN - next_id};
    const lstep_range derived = {next_derived_id, LSTEP_ID_NONE,
                                 LSTEP_ID_PROVISIONAL_MIN - next_derived_id};
    return LSTEP_PUSH(session->allocator, session->ids.swaps, global) &&
           LSTEP_PUSH(session->allocator, session->ids.swaps, derived);
}

void lstep_ids_discard_swaps(lstep_entity_ids *ids)
{
    ids->swaps.count = 0;
}

void lstep_ids_end_round(lstep_entity_ids *ids)
{
    lstep_ledger_free(&ids->ledger);
}

const lstep_remap *lstep_ids_take_remap(lstep_session *session)
{
    lstep_entity_ids *ids = &session->ids;
    const size_t count = ids->swaps.count;
    ids->swaps.count = 0;
    if (session->context.failure.result ||
        !lstep_session_allocated(session, !lstep_remap_fill(ids->remap, ids->swaps.items, count)))
        return NULL;
    return ids->remap;
}
