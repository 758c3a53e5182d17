/** Opening a session, hosting or joining a match, and leaving it. */
#ifndef LOCKSTEP_SESSION_H
#define LOCKSTEP_SESSION_H

#include <lockstep/transport.h>

#ifdef __cplusplus
extern "C" {
#endif

/** No threads: lstep_poll() and lstep_wait() do their work, and nothing is sent between
 *  them. Large files are written a slice to each lstep_poll(). A game that stops calling them for
 * silence_ms counts as silent. */
#define LSTEP_NO_THREAD 1U
/** This peer watches: it gets no side and need not be ready. */
#define LSTEP_OBSERVER 2U
/** The game answers SNAPSHOT_WANTED and loads SNAPSHOT. The host's choice holds for the match. */
#define LSTEP_SNAPSHOTS 4U
/** Host: the match answers LAN browsers, from whichever peer coordinates. */
#define LSTEP_ANNOUNCE 8U
/** Host: only the host votes and coordinates, so the match outlives any number of players, and
 *  ends with the host. Turns stop while no side is controlled. */
#define LSTEP_DEDICATED 16U
/** Single player, with no socket and no thread. */
#define LSTEP_OFFLINE 32U
/** Joining: take the place of a run with the same identity even while that run still answers. */
#define LSTEP_TAKE_OVER 64U
/** All traffic goes through the rendezvous service's relay, so no other player learns this peer's
 *  address. Needs lstep_config.rendezvous. */
#define LSTEP_RELAY_ONLY 128U
/** Host: a match that has an invite code also admits new players who know only an address. */
#define LSTEP_ADMIT_BY_ADDRESS 256U

/** Used from the library's threads as well as the game's. */
typedef struct lstep_allocator {
    /** As realloc(), but a size of 0 frees and returns null. */
    void *(*reallocate)(void *user, void *memory, size_t size);
    void *user;
} lstep_allocator;

/** A peer's secret key. Whoever has it gets that peer's sides. All zeros is refused. */
typedef struct lstep_identity {
    uint8_t secret[LSTEP_KEY_BYTES];
} lstep_identity;

/** The host's limits hold for the whole match, the handshake limits aside.
 *  Each comment gives the default, then the most that may be set. */
typedef struct lstep_limits {
    uint32_t size;
    uint32_t peers_max;           /**< 512; 1,024. Above 512, set it on every peer. */
    uint32_t command_bytes_max;   /**< A payload. 16 KiB; 1 MiB. */
    uint32_t command_refs_max;    /**< 4,096; 65,536. */
    uint32_t command_creates_max; /**< 65,536; 2^24. */
    /** One peer's share of a turn; its other commands go in later turns. 16,384; 2^20. */
    uint32_t turn_commands_max;
    /** The same in bytes; a turn takes at least one command from each peer. 256 KiB in wait mode,
     *  24 KiB for each second of a turn (384 at least) in clock mode; 2 MiB. */
    uint32_t turn_bytes_max;
    uint32_t pending_commands_max;       /**< One peer's commands not yet run. 65,536; 2^22. */
    uint32_t pending_bytes_max;          /**< Their payloads and references. 4 MiB; 256 MiB. */
    uint32_t message_bytes_max;          /**< lstep_send(). 4 KiB; 64 KiB. */
    uint32_t settings_bytes_max;         /**< 64 KiB; 1 MiB. */
    uint32_t snapshot_bytes_max;         /**< Before compression. 256 MiB; 2 GiB. */
    uint32_t handshakes_max;             /**< Strangers being greeted at once. 64; 1,024. */
    uint32_t handshakes_per_address_max; /**< 16; 1,024. */
    uint32_t content_bytes_max;          /**< All that lstep_set_content() lists. 256 MiB; 2 GiB. */
    /** A game that is not catching up skips to a snapshot this far ahead of it, so its lag can
     * reach this plus snapshot_turns. 300; UINT32_MAX. */
    uint32_t lag_turns_max;
} lstep_limits;

typedef struct lstep_config {
    uint32_t size;
    uint32_t flags;
    const char *game; /**< Name and version; peers must match. Default "". */
    const char *name; /**< Shown to other peers; a host's also names the match. Default "". */
    /** The IP address to listen on; "::" is all of both IPv4 and IPv6, and "0.0.0.0" all of IPv4.
     *  Default: "::", or loopback alone when joining a loopback address. */
    const char *bind_address;
    const char *password;           /**< Default none. Stretching one takes 64 MiB and 0.1 s. */
    const lstep_identity *identity; /**< Default: a new one, for this session alone. */
    const char *identity_file;      /**< Instead of `identity`: read, or made if missing. */
    const lstep_limits *limits;
    const lstep_allocator *allocator; /**< Default: the C library's. */
    uint32_t port;                    /**< UDP. Default: any free one. */
    uint32_t join_ms; /**< How long lstep_join() tries, round trips aside. Default 10,000. */
    /** Host: how long a peer may go unheard until it counts as lost. Default 500; 20-60,000. Waits
     *  for an answer last this long or 2.5 measured round trips, whichever is longer. */
    uint32_t silence_ms;
    /** Host: how long a silent peer keeps its sides. Default 120,000 in turn-based play (wait mode
     *  with a turn_us of 0 or over 250,000), and otherwise 10,000; or LSTEP_FOREVER. */
    uint32_t absence_ms;
    uint32_t snapshot_turns; /**< Host: turns between SNAPSHOT_WANTED events. Default 1,000. */
    /** To try a bad network: adds this much to this peer's round trips, give or take the jitter,
     *  and loses this share of its datagrams. If both ends of a link set them, they add up. */
    uint32_t simulated_delay_ms;
    uint32_t simulated_jitter_ms;
    uint32_t simulated_loss_percent;
    /** Host: how long a side stays reserved for a player whose absence has run out. Default
     *  600,000; or LSTEP_FOREVER. In turn-based play a reservation does not lapse. */
    uint32_t reservation_ms;
    uint32_t reserved;
    /** The rendezvous service, as "KEY@HOST:PORT", or up to eight with commas between them. It
     * gives a host an invite code. Default: none, and no service is contacted. */
    const char *rendezvous;
    const lstep_transport *transport; /**< Default: UDP, on `bind_address` and `port`. */
} lstep_config;

/** Makes a session, for one use of lstep_host(), lstep_join(), lstep_resume() or lstep_play().
 *  Sets `*session` even when it fails, so that there is one to ask lstep_error() and to close;
 *  it is null only if there was no memory for it, and both calls accept that. */
LSTEP_API lstep_result lstep_open(const lstep_config *config, lstep_session **session);

/** Binds the port and opens a lobby, as its host and coordinator. The lobby calls work at once.
 *  Blocks only to look the rendezvous service's name up. Returns LSTEP_ERR_NET if that fails, or
 *  for a busy port. */
LSTEP_API lstep_result lstep_host(lstep_session *session);

/** Starts to join a match by its invite code, or through any of its peers at "host:port" or
 *  "[IPv6]:port". Blocks only to look names up, and returns LSTEP_ERR_NET if that fails. A mistyped
 *  code is refused at once, as by lstep_check_invite(). Then comes JOINED, or REFUSED and ENDED.
 *  A peer whose identity is already in the match takes that peer's place and sides, once that peer
 *  has stopped answering. While it answers, the join is refused with LSTEP_ERR_TAKEN, unless this
 *  session has LSTEP_TAKE_OVER and the other does not coordinate. */
LSTEP_API lstep_result lstep_join(lstep_session *session, const char *address);

/** Leaves cleanly: commands already sent still run, and a coordinator hands over. No more turns are
 *  given. Keep polling until ENDED, which comes within six times silence_ms or 15 round trips,
 *  whichever is longer. */
LSTEP_API lstep_result lstep_leave(lstep_session *session);

/** Frees the session at once. Without lstep_leave() first, the others see a crash. Accepts null. */
LSTEP_API void lstep_close(lstep_session *session);

/** Changes the config's three `simulated_` settings, at any time. */
LSTEP_API lstep_result lstep_simulate_network(lstep_session *session, uint32_t delay_ms,
                                              uint32_t jitter_ms, uint32_t loss_percent);

/** The bound UDP port; 0 before hosting or joining, and offline. */
LSTEP_API uint16_t lstep_port(const lstep_session *session);

/** Makes a new secret key, for the game to keep. */
LSTEP_API lstep_result lstep_make_identity(lstep_identity *identity);

/** A sentence on the last call that failed; "" if none has. Never null. */
LSTEP_API const char *lstep_error(const lstep_session *session);

#ifdef __cplusplus
}
#endif

#endif
