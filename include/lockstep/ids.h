/** Entity IDs, the registry that ties them to the game's objects, and remap tables.
 *
 *  An entity that a command creates gets a provisional ID at once, which only its creator knows.
 *  When the command runs, the entity gets a global ID that every peer shares. That turn's event
 *  carries a remap table, with which the creator swaps the old ID for the new one in its own
 *  arrays. */
#ifndef LOCKSTEP_IDS_H
#define LOCKSTEP_IDS_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** These are the first ID of each kind, and then the first number that is too large to be an ID. */
#define LSTEP_ID_GLOBAL_MIN UINT64_C(1)
#define LSTEP_ID_DERIVED_MIN (UINT64_C(1) << 51)
#define LSTEP_ID_PROVISIONAL_MIN (UINT64_C(1) << 52)
#define LSTEP_ID_END (UINT64_C(1) << 53)

/** Says where an ID came from. */
typedef enum lstep_kind {
    LSTEP_KIND_NONE = 0,
    LSTEP_KIND_GLOBAL = 1,      /**< From the map or the coordinator. Every peer knows it. */
    LSTEP_KIND_DERIVED = 2,     /**< From lstep_derive_id(). Every peer knows it. */
    LSTEP_KIND_PROVISIONAL = 3, /**< From lstep_submit(). Only its creator knows it. */
    LSTEP_KIND_INVALID = 4      /**< LSTEP_ID_END or more. */
} lstep_kind;

/** Returns the kind of an ID, which follows from its value alone. */
LSTEP_API lstep_kind lstep_id_kind(lstep_id id);

/** Returns the global ID that has replaced a provisional one, or the provisional ID itself while
 *  its command is pending. Global and derived IDs resolve to themselves.
 *
 *  Returns LSTEP_ID_NONE if the command was cancelled, dropped or undone by a reset, if another
 *  peer or an earlier session made the ID, or if the match has been finished. */
LSTEP_API lstep_id lstep_resolve(const lstep_session *session, lstep_id id);

/** Returns a new ID for something that the simulation creates by itself, such as a shell. Nothing
 *  is sent, so every peer must make the same calls in the same order. Call it while running a turn:
 *  it returns LSTEP_ID_NONE unless the last event polled was TURN or PREDICT. */
LSTEP_API lstep_id lstep_derive_id(lstep_session *session);

/** Stores a handle of the game's, such as an index or a pointer, in the registry under an entity's
 *  ID, replacing any earlier handle. A handle stored under a provisional ID moves to the global ID
 *  by itself, and is removed if the command is dropped. START and SNAPSHOT empty the registry.
 *  Returns LSTEP_ERR_NOT_FOUND for a provisional ID that stands for no entity. */
LSTEP_API lstep_result lstep_bind(lstep_session *session, lstep_id id, uint64_t handle);

/** Looks up an entity's handle by its provisional or its global ID. `handle` may be null. If the
 *  registry has none, it returns LSTEP_ERR_NOT_FOUND and does not change lstep_error(). */
LSTEP_API lstep_result lstep_find(const lstep_session *session, lstep_id id, uint64_t *handle);

/** Removes an entity's handle from the registry, by its provisional or its global ID. Returns
 *  LSTEP_ERR_NOT_FOUND if there is none. */
LSTEP_API lstep_result lstep_unbind(lstep_session *session, lstep_id id);

/** Maps the `count` IDs that start at `from` to those that start at `to`. If `to` is 0, it maps
 *  them all to LSTEP_ID_NONE. */
typedef struct lstep_range {
    lstep_id from;
    lstep_id to;
    uint64_t count;
} lstep_range;

/** A table of ranges. It never changes, so any number of threads may apply it at once. */
typedef struct lstep_remap lstep_remap;

/** Makes a table of the game's own, with no session. The ranges may be in any order and hold IDs of
 *  any kind. Returns LSTEP_ERR_ARGUMENT if two ranges map the same ID, if a `from` is 0, or if a
 *  range goes past LSTEP_ID_END. */
LSTEP_API lstep_result lstep_remap_create(const lstep_range *ranges, size_t count,
                                          lstep_remap **remap);

/** Frees a table that lstep_remap_create() made. It accepts null. */
LSTEP_API void lstep_remap_destroy(lstep_remap *remap);

/** Rewrites an array of IDs in place. Each ID is translated only once, from its old value, and one
 *  that is in no range stays as it is. A null table changes nothing. */
LSTEP_API void lstep_remap_apply(const lstep_remap *remap, lstep_id *ids, size_t count);

/** Works like lstep_remap_apply(), on one field of an array of structs. `first` points at the ID in
 *  the first element, and `stride` is the distance between elements in bytes, at least 8. The IDs
 *  need not be aligned. */
LSTEP_API void lstep_remap_apply_strided(const lstep_remap *remap, void *first, size_t stride,
                                         size_t count);

/** Returns one of the table's ranges, or null if `index` is past the last. The ranges are sorted by
 *  `from`, and neighbouring ones are merged. */
LSTEP_API const lstep_range *lstep_remap_range(const lstep_remap *remap, size_t index);

#ifdef __cplusplus
}
#endif

#endif
