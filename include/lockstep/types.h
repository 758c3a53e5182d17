/** The types and result codes that every other header uses. */
#ifndef LOCKSTEP_TYPES_H
#define LOCKSTEP_TYPES_H

#include <stddef.h>
#include <stdint.h>

/* On Windows, define LSTEP_STATIC to link the static library; its CMake target does so. */
#if defined(_WIN32) && defined(LSTEP_STATIC)
#define LSTEP_API
#elif defined(_WIN32) && defined(LSTEP_BUILDING)
#define LSTEP_API __declspec(dllexport)
#elif defined(_WIN32)
#define LSTEP_API __declspec(dllimport)
#elif defined(__GNUC__)
#define LSTEP_API __attribute__((visibility("default")))
#else
#define LSTEP_API
#endif

#define LSTEP_VERSION "1.1.0" /**< The version of these headers. */

#define LSTEP_FOREVER UINT32_MAX   /**< As a duration in milliseconds, this means no limit. */
#define LSTEP_TURN_NONE UINT64_MAX /**< As a turn number, this means no turn. */
/** The longest name of a peer, game or section, in bytes of UTF-8 without the terminator. */
#define LSTEP_NAME_MAX 63
/** The longest address that the library writes as text, in bytes without the terminator. */
#define LSTEP_ADDRESS_MAX 71
#define LSTEP_KEY_BYTES 32 /**< The size of a peer's public key, and of its secret key. */

#ifdef __cplusplus
extern "C" {
#endif

/** One peer's connection to one match. lstep_open() makes it and lstep_close() frees it. */
typedef struct lstep_session lstep_session;

/** The ID of an entity, such as a unit. It is always below 2^53, so a double holds it exactly. */
typedef uint64_t lstep_id;
#define LSTEP_ID_NONE UINT64_C(0)

/** The number that the map gives to a side. It is the same on every peer and never changes. */
typedef int32_t lstep_player;
#define LSTEP_PLAYER_NONE 0

/** The number of a peer. A match never reuses one, so a player who restarts the game gets a new
 *  number. Keep peer numbers out of the world. */
typedef uint32_t lstep_peer;
#define LSTEP_PEER_NONE 0U

/** Says why a call failed, a request was refused or a session ended. */
typedef enum lstep_result {
    LSTEP_OK = 0,
    LSTEP_ERR_ARGUMENT = 1,     /**< An argument is null, out of range or malformed. */
    LSTEP_ERR_STATE = 2,        /**< The call is not allowed in the session's present state. */
    LSTEP_ERR_MEMORY = 3,       /**< The allocator failed. */
    LSTEP_ERR_TOO_BIG = 4,      /**< Something is over a limit, such as one in lstep_limits. */
    LSTEP_ERR_FULL = 5,         /**< A queue is full. Poll, and then try again. */
    LSTEP_ERR_NOT_FOUND = 6,    /**< There is no such side, peer, ticket or entity. */
    LSTEP_ERR_NOT_YOURS = 7,    /**< This peer cannot command that side now. */
    LSTEP_ERR_NOT_HOST = 8,     /**< Only the host may do that. */
    LSTEP_ERR_TAKEN = 9,        /**< The side is not free, or the identity is in use. */
    LSTEP_ERR_NOT_READY = 10,   /**< Some peer is not ready. */
    LSTEP_ERR_TOO_LATE = 11,    /**< The turn is closed, or the command has been sent. */
    LSTEP_ERR_NET = 12,         /**< The port is busy, a name is unknown, or a socket failed. */
    LSTEP_ERR_TIMEOUT = 13,     /**< Nobody answered, or this peer was silent for too long. */
    LSTEP_ERR_PASSWORD = 14,    /**< The password is wrong. */
    LSTEP_ERR_MATCH_FULL = 15,  /**< The match already has peers_max peers. */
    LSTEP_ERR_GAME = 16,        /**< The match or file belongs to another game. */
    LSTEP_ERR_VERSION = 17,     /**< The protocol differs, or the file's format is too new. */
    LSTEP_ERR_KICKED = 18,      /**< The host has kicked this identity out of the match. */
    LSTEP_ERR_REPLACED = 19,    /**< A newer session with the same identity has joined. */
    LSTEP_ERR_CLOSED = 20,      /**< The match has ended, or is closed to new players. */
    LSTEP_ERR_PROTOCOL = 21,    /**< A peer broke the protocol. */
    LSTEP_ERR_FILE = 22,        /**< A file cannot be opened, read or written. */
    LSTEP_ERR_DAMAGED = 23,     /**< A file is damaged, or an invite code is mistyped. */
    LSTEP_ERR_NO_MATCH = 24,    /**< No running match has that invite code. */
    LSTEP_ERR_NO_SERVICE = 25,  /**< The rendezvous service or its relay does not answer. */
    LSTEP_ERR_NOT_INVITED = 26, /**< The match admits new players only by its invite code. */
    LSTEP_ERR_DESYNC = 27       /**< This peer's world kept differing from the majority's. */
} lstep_result;

/** Returns the constant's name, such as "LSTEP_ERR_FULL". It never returns null. */
LSTEP_API const char *lstep_result_name(lstep_result result);

/** Returns the LSTEP_VERSION of the library that the game is running with. */
LSTEP_API const char *lstep_version(void);

#ifdef __cplusplus
}
#endif

#endif
