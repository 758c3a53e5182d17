/** Content: maps, mods and other files that every peer needs before it can play.
 *
 *  The host lists it by hash. Each peer, the host too, then gets CONTENT_WANTED for each item, and
 *  answers with lstep_give_content() if it has the bytes or lstep_fetch_content() if not. A peer
 *  gets START only once it has every item. Storing them is the game's part: the library keeps them
 *  in memory while they are listed, to serve other peers, and never writes them to a file. */
#ifndef LOCKSTEP_CONTENT_H
#define LOCKSTEP_CONTENT_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LSTEP_CONTENT_MAX 256
#define LSTEP_CONTENT_HASH_BYTES 32

typedef struct lstep_content {
    uint8_t hash[LSTEP_CONTENT_HASH_BYTES]; /**< BLAKE2b-256, as from `b2sum -l 256`. */
    uint64_t byte_count;
} lstep_content;

typedef enum lstep_content_state {
    LSTEP_CONTENT_WANTED = 0,   /**< The game has yet to give or fetch it. */
    LSTEP_CONTENT_CHECKING = 1, /**< What the game gave is being hashed. */
    LSTEP_CONTENT_FETCHING = 2,
    LSTEP_CONTENT_READY = 3
} lstep_content_state;

typedef struct lstep_content_info {
    uint32_t size;
    uint32_t index; /**< In the host's list. */
    lstep_content content;
    lstep_content_state state;
    lstep_peer from;     /**< Who last served it; none if nobody has. */
    uint64_t done_bytes; /**< Fetched so far; all of them once it is ready. */
    const void *bytes;   /**< Null until it is ready, and so verified. */
} lstep_content_info;

/** Hashes bytes, at about a millisecond for each MiB. It needs no session, so any thread may call
 *  it, and a game can keep the result beside the file. */
LSTEP_API lstep_result lstep_name_content(const void *bytes, size_t size, lstep_content *content);

/** Host, in the lobby: replaces the list, with up to LSTEP_CONTENT_MAX different items that are not
 *  empty. It is a request, like those of lobby.h. Items that stay are not asked for again. Returns
 *  LSTEP_ERR_TOO_BIG if they add up to more than content_bytes_max. No save or replay holds it. */
LSTEP_API lstep_result lstep_set_content(lstep_session *session, const lstep_content *items,
                                         size_t count);

/** Fills `info`, whose `size` the caller sets. Returns LSTEP_ERR_NOT_FOUND past the last item. */
LSTEP_API lstep_result lstep_get_content(lstep_session *session, uint32_t index,
                                         lstep_content_info *info);

/** Answers CONTENT_WANTED, at any later time, with the game's own copy. If the bytes turn out not
 *  to have the hash, a LOG event says so and the right ones are fetched. Returns
 *  LSTEP_ERR_DAMAGED if `size` is not the item's, LSTEP_ERR_NOT_FOUND if it is no longer listed,
 *  and LSTEP_ERR_STATE if it has been given or is ready. It also ends a fetch of the item. */
LSTEP_API lstep_result lstep_give_content(lstep_session *session, const lstep_content *content,
                                          const void *bytes, size_t size);

/** The other answer: fetches it from the peers that have it. CONTENT_PROGRESS events follow, the
 *  last with all bytes done, and then CONTENT. Until this call no byte of it moves, so a game can
 *  ask its player, or leave. Only the host's content_bytes_max applies, so a guest with a limit of
 *  its own checks byte_count first. */
LSTEP_API lstep_result lstep_fetch_content(lstep_session *session, const lstep_content *content);

#ifdef __cplusplus
}
#endif

#endif
