/* Provisional IDs: what each has become, the registry that follows them, and the swaps that the
 * game has yet to be told. Calls that return bool are false when memory runs out. */
#ifndef LSTEP_SESSION_COMMANDS_IDS_H
#define LSTEP_SESSION_COMMANDS_IDS_H

#include "ids/ledger.h"
#include "ids/registry.h"
#include "session/commands/pending.h"

typedef LSTEP_OWNED_BY_COMMANDS struct lstep_entity_ids {
    lstep_registry registry;
    lstep_ledger ledger;
    LSTEP_ARRAY(lstep_range) swaps;
    lstep_remap *remap; /* Of the last event that had one. */
} lstep_entity_ids;

bool lstep_ids_open(lstep_entity_ids *ids, const lstep_allocator *allocator);
void lstep_ids_free(lstep_entity_ids *ids);

/* For a provisional ID: itself while it is pending, then its global ID or none. */
lstep_id lstep_ids_resolve(const lstep_session *session, lstep_id id);
/* `key` is resolved. */
bool lstep_ids_bind(lstep_session *session, lstep_id key, uint64_t handle);
/* False if nothing was bound. */
bool lstep_ids_unbind(lstep_entity_ids *ids, lstep_id key);
void lstep_ids_unbind_all(lstep_entity_ids *ids);

/* Adds to the next remap. `is_bound` if the registry may have some of the IDs. */
bool lstep_ids_add_swap(lstep_session *session, lstep_range range, bool is_bound);
/* The command's provisional IDs become those from `first_id` on, or none. */
bool lstep_ids_swap(lstep_session *session, const lstep_pending_command *pending,
                    lstep_id first_id);
/* The next remap takes all IDs from these two on to none. */
bool lstep_ids_void_from(lstep_session *session, lstep_id next_id, lstep_id next_derived_id);
void lstep_ids_discard_swaps(lstep_entity_ids *ids);
/* The next round gives the same global IDs to other entities. */
void lstep_ids_end_round(lstep_entity_ids *ids);

/* The swaps since the last call; null if the session has failed. */
const lstep_remap *lstep_ids_take_remap(lstep_session *session);

#endif
