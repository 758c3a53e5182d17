/** Entity IDs: their kinds, the registry, and the remap table that swaps them. */
#ifndef LOCKSTEP_IDS_H
#define LOCKSTEP_IDS_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The first ID of each kind, and the first number that is no ID. */
#define LSTEP_ID_GLOBAL_MIN UINT64_C(1)
#define LSTEP_ID_DERIVED_MIN (UINT64_C(1) << 51)
#define LSTEP_ID_PROVISIONAL_MIN (UINT64_C(1) << 52)
#define LSTEP_ID_END (UINT64_C(1) << 53)

typedef enum lstep_kind {
    LSTEP_KIND_NONE = 0,
    LSTEP_KIND_GLOBAL = 1,      /**< From the map or the coordinator; the same for everyone. */
    LSTEP_KIND_DERIVED = 2,     /**< From lstep_derive_id(); the same for everyone. */
    LSTEP_KIND_PROVISIONAL = 3, /**< From lstep_submit(); known to its creator alone. */
    LSTEP_KIND_INVALID = 4      /**< LSTEP_ID_END or more. */
} lstep_kind;

LSTEP_API lstep_kind lstep_id_kind(lstep_id id);

/** A provisional ID's global one. It is the ID itself while its command is pending, and none if
 *  that was cancelled, dropped or lost, if another peer or run made the ID, or once the match is
 *  finished. Global and derived IDs resolve to themselves. */
LSTEP_API lstep_id lstep_resolve(const lstep_session *session, lstep_id id);

/** A new ID for something that the simulation makes by itself, with no traffic. Every peer must
 *  make the same calls in the same order. Gives none unless the last event polled is a TURN or
 *  a PREDICT. */
LSTEP_API lstep_id lstep_derive_id(lstep_session *session);

/** Ties the game's handle (an index, a pointer) to an entity, replacing any earlier one. A binding
 *  made under a provisional ID follows the swap, and goes if the command is dropped. START and
 *  SNAPSHOT empty the registry. */
LSTEP_API lstep_result lstep_bind(lstep_session *session, lstep_id id, uint64_t handle);

/** Finds an entity's handle by either of its names. `handle` may be null.
 *  Returns LSTEP_ERR_NOT_FOUND, leaving lstep_error() alone, if nothing is bound. */
LSTEP_API lstep_result lstep_find(const lstep_session *session, lstep_id id, uint64_t *handle);

/** Removes a binding by either name. Returns LSTEP_ERR_NOT_FOUND if there is none. */
LSTEP_API lstep_result lstep_unbind(lstep_session *session, lstep_id id);

/** Maps `from + i` to `to + i` for each i below `count`; to none if `to` is 0. */
typedef struct lstep_range {
    lstep_id from;
    lstep_id to;
    uint64_t count;
} lstep_range;

/** A table of ranges. It never changes, so any number of threads may apply it at once. */
typedef struct lstep_remap lstep_remap;

/** Makes a table from ranges in any order, on IDs of any kind; it needs no session. Returns
 *  LSTEP_ERR_ARGUMENT if sources overlap, a source is none, or a range passes LSTEP_ID_END. */
LSTEP_API lstep_result lstep_remap_create(const lstep_range *ranges, size_t count,
                                          lstep_remap **remap);

/** Frees a table made by lstep_remap_create(). Accepts null. */
LSTEP_API void lstep_remap_destroy(lstep_remap *remap);

/** Rewrites IDs in place. Each is translated once, from its old value; one in no range stays as it
 *  is. A null table is empty. */
LSTEP_API void lstep_remap_apply(const lstep_remap *remap, lstep_id *ids, size_t count);

/** The same for one field of an array of structs: `first` points at the first element's ID and
 *  `stride`, at least 8, is the distance between elements in bytes. No alignment is needed. */
LSTEP_API void lstep_remap_apply_strided(const lstep_remap *remap, void *first, size_t stride,
                                         size_t count);

/** The table's ranges, sorted by source with neighbours merged; null past the last. */
LSTEP_API const lstep_range *lstep_remap_range(const lstep_remap *remap, size_t index);

#ifdef __cplusplus
}
#endif

#endif
