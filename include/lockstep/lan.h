/** Finding matches on the local network. */
#ifndef LOCKSTEP_LAN_H
#define LOCKSTEP_LAN_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Keeps a list of the matches on the local network. It needs no session. */
typedef struct lstep_browser lstep_browser;

/** Says which matches a browser looks for. */
typedef struct lstep_browser_config {
    uint32_t size;
    uint32_t reserved;
    const char *game;    /**< List only the matches of this game. Default: those of every game. */
    const char *address; /**< Ask only this IP address. Default: ask on every local network. */
} lstep_browser_config;

/** One match that a browser has found. */
typedef struct lstep_listing {
    uint32_t size;
    uint32_t peer_count;
    uint64_t match_id;
    uint32_t free_sides;     /**< How many sides a joiner could claim. */
    uint32_t started;        /**< 1 if the match has left the lobby. */
    uint32_t needs_password; /**< 1 if a joiner must give a password. */
    uint32_t compatible;     /**< 1 if it uses the same protocol version as this library. */
    char name[LSTEP_NAME_MAX + 1];
    char game[LSTEP_NAME_MAX + 1];
    char address[LSTEP_ADDRESS_MAX + 1]; /**< Pass this to lstep_join(). */
    uint32_t needs_invite;               /**< 1 if a new player can join only by the invite code. */
    uint32_t reserved;
} lstep_listing;

/** Starts looking for matches that were hosted with LSTEP_ANNOUNCE. `config` may be null. Returns
 *  LSTEP_ERR_ARGUMENT if its address is not an IP address, and LSTEP_ERR_NET if no socket can be
 *  opened. */
LSTEP_API lstep_result lstep_browser_open(const lstep_browser_config *config,
                                          lstep_browser **browser);

/** Asks the network for matches and reads the answers, without blocking. Call it in every frame.
 *  Returns how many matches are known. */
LSTEP_API size_t lstep_browser_poll(lstep_browser *browser);

/** Returns one of the known matches, or null if `index` is past the last. It is valid until the
 *  next lstep_browser_poll(). */
LSTEP_API const lstep_listing *lstep_browser_match(const lstep_browser *browser, size_t index);

/** Stops looking and frees the browser. It accepts null. */
LSTEP_API void lstep_browser_close(lstep_browser *browser);

#ifdef __cplusplus
}
#endif

#endif
