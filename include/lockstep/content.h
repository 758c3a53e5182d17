/** Content, which is the maps, mods and other files that every peer needs before it can play.
 *
 *  The host lists the items by their hashes. Every peer, including the host, then gets a
 *  CONTENT_WANTED event for each item. It answers with lstep_give_content() if it has the bytes,
 *  and with lstep_fetch_content() if it does not. A peer gets START only once it has every item.
 *
 *  The library keeps the listed items in memory so that it can send them to other peers. It never
 *  writes them to a file, so storing them is up to the game. */
#ifndef LOCKSTEP_CONTENT_H
#define LOCKSTEP_CONTENT_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LSTEP_CONTENT_MAX 256 /**< The most items that a match can list. */
#define LSTEP_CONTENT_HASH_BYTES 32

/** Identifies an item by its hash and size. lstep_name_content() fills one in. */
typedef struct lstep_content {
    uint8_t hash[LSTEP_CONTENT_HASH_BYTES]; /**< BLAKE2b-256, as `b2sum -l 256` prints it. */
    uint64_t byte_count;
} lstep_content;

/** How far this peer has got with an item. */
typedef enum lstep_content_state {
    LSTEP_CONTENT_WANTED = 0,   /**< The game has yet to give or fetch it. */
    LSTEP_CONTENT_CHECKING = 1, /**< The library is hashing the bytes that the game gave. */
    LSTEP_CONTENT_FETCHING = 2, /**< The library is downloading it. */
    LSTEP_CONTENT_READY = 3     /**< This peer has it, and its hash is right. */
} lstep_content_state;

/** The state of one item on this peer. */
typedef struct lstep_content_info {
    uint32_t size;
    uint32_t index; /**< Its place in the host's list. */
    lstep_content content;
    lstep_content_state state;
    lstep_peer from;     /**< The peer that last sent a part of it, or LSTEP_PEER_NONE. */
    uint64_t done_bytes; /**< The bytes downloaded so far, or all of them once it is ready. */
    const void *bytes;   /**< The item itself. This is null until it is ready. */
} lstep_content_info;

/** Hashes an item and fills in `content`. It needs no session, so any thread may call it. It takes
 *  about a millisecond for each MiB, so a game may want to store the result beside the file. */
LSTEP_API lstep_result lstep_name_content(const void *bytes, size_t size, lstep_content *content);

/** Host only, in the lobby. Replaces the list of content with up to LSTEP_CONTENT_MAX items, which
 *  must all differ and must not be empty. This is a request (see lobby.h). Peers are not asked
 *  again for items that stay on the list. Saves and replays hold neither the list nor the items.
 *  Returns LSTEP_ERR_TOO_BIG if the items add up to more than content_bytes_max. */
LSTEP_API lstep_result lstep_set_content(lstep_session *session, const lstep_content *items,
                                         size_t count);

/** Describes the item at `index` of the host's list in `info`. Set `info->size` first. Returns
 *  LSTEP_ERR_NOT_FOUND past the last item. */
LSTEP_API lstep_result lstep_get_content(lstep_session *session, uint32_t index,
                                         lstep_content_info *info);

/** Answers CONTENT_WANTED, at any later time, with the game's own copy of the item. This stops any
 *  download of it. If the bytes turn out to have the wrong hash, a LOG event says so and the
 *  library downloads the right ones.
 *
 *  Returns LSTEP_ERR_DAMAGED if `size` is not the item's size, LSTEP_ERR_NOT_FOUND if the item is
 *  no longer listed, and LSTEP_ERR_STATE if it has already been given or is ready. */
LSTEP_API lstep_result lstep_give_content(lstep_session *session, const lstep_content *content,
                                          const void *bytes, size_t size);

/** Answers CONTENT_WANTED by downloading the item from the peers that have it. CONTENT_PROGRESS
 *  events follow, the last of them with all bytes done, and then CONTENT.
 *
 *  Nothing is downloaded before this call, so the game can first ask its player, or leave. Only the
 *  host's content_bytes_max applies, so a guest that wants a limit of its own must check byte_count
 *  first. */
LSTEP_API lstep_result lstep_fetch_content(lstep_session *session, const lstep_content *content);

#ifdef __cplusplus
}
#endif

#endif
