/* Lasting IDs that no receipt gave: those of predicted entities that other peers' commands or the
 * simulation make. Each is found again by a key, whenever a turn is run. Calls that return bool are
 * false when memory runs out. */
#ifndef LSTEP_SESSION_COMMANDS_NAMES_H
#define LSTEP_SESSION_COMMANDS_NAMES_H

#include "base/owners.h"
#include "base/queue.h"
#include "ids/registry.h"

#include <lockstep/ids.h>

/* Above all that receipts can reach. */
#define LSTEP_NAME_ID_MIN (LSTEP_ID_END - LSTEP_ID_DERIVED_MIN / 2)

typedef LSTEP_OWNED_BY_COMMANDS struct lstep_entity_name {
    lstep_id first; /* The lasting ID. */
    uint64_t key;
    lstep_id guess; /* In the predicted world, or none. */
    lstep_id id;    /* Once it is settled: in the verified world, or none. */
    uint64_t used_turn;
    uint32_t count;
    bool is_settled;
    bool bound;
} lstep_entity_name;

typedef LSTEP_OWNED_BY_COMMANDS struct lstep_names {
    lstep_queue list;      /* By lasting ID. */
    lstep_registry by_key; /* Their numbers in the list. */
    lstep_id next_id;
} lstep_names;

void lstep_names_init(lstep_names *names, const lstep_allocator *allocator);
void lstep_names_free(lstep_names *names);

/* Each gives null if there is none. A name lasts until the list changes. */
lstep_entity_name *lstep_name_by_key(const lstep_names *names, uint64_t key);
lstep_entity_name *lstep_name_of(const lstep_names *names, lstep_id id);
lstep_entity_name *lstep_name_add(lstep_names *names, uint64_t key, uint32_t count, uint64_t turn);
/* As lstep_resolve(). */
lstep_id lstep_names_resolve(const lstep_names *names, lstep_id id);

void lstep_name_set_guess(lstep_entity_name *name, lstep_id guess);
/* Swaps it for an ID, or for none. */
bool lstep_name_settle(lstep_session *session, lstep_entity_name *name, lstep_id id, uint64_t turn);
/* Swaps for none those that no world has had for `window` turns, and forgets old ones. */
bool lstep_names_expire(lstep_session *session, uint64_t turn, uint64_t window);
/* The worlds have been replaced. */
bool lstep_names_void(lstep_session *session);

#endif
