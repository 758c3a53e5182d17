/** Finding matches on the local network. */
#ifndef LOCKSTEP_LAN_H
#define LOCKSTEP_LAN_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lstep_browser lstep_browser;

typedef struct lstep_browser_config {
    uint32_t size;
    uint32_t reserved;
    const char *game;    /**< List only this game. Default: all. */
    const char *address; /**< Ask this IP address alone. Default: ask on every network. */
} lstep_browser_config;

typedef struct lstep_listing {
    uint32_t size;
    uint32_t peer_count;
    uint64_t match_id;
    uint32_t free_sides;
    uint32_t started;
    uint32_t needs_password;
    uint32_t compatible; /**< 1 if it speaks this library's protocol version. */
    char name[LSTEP_NAME_MAX + 1];
    char game[LSTEP_NAME_MAX + 1];
    char address[LSTEP_ADDRESS_MAX + 1]; /**< For lstep_join(). */
    uint32_t needs_invite;               /**< 1 if a new player can join only by the invite code. */
    uint32_t reserved;
} lstep_listing;

/** Starts looking for matches hosted with LSTEP_ANNOUNCE. `config` may be null. */
LSTEP_API lstep_result lstep_browser_open(const lstep_browser_config *config,
                                          lstep_browser **browser);

/** Asks and listens without blocking; call it every frame. Returns how many matches are known. */
LSTEP_API size_t lstep_browser_poll(lstep_browser *browser);

/** One of those matches, valid until the next lstep_browser_poll(); null past the last. */
LSTEP_API const lstep_listing *lstep_browser_match(const lstep_browser *browser, size_t index);

/** Accepts null. */
LSTEP_API void lstep_browser_close(lstep_browser *browser);

#ifdef __cplusplus
}
#endif

#endif
