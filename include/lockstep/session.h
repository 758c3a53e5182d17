/** Opening a session, hosting or joining a match, and leaving it. */
#ifndef LOCKSTEP_SESSION_H
#define LOCKSTEP_SESSION_H

#include <lockstep/transport.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The session starts no threads. lstep_poll() and lstep_wait() do the network's work, and nothing
 *  is sent between those calls. Each lstep_poll() writes only a slice of a large file. A game that
 *  makes neither call for silence_ms counts as silent. */
#define LSTEP_NO_THREAD 1U
/** This peer only watches. It gets no side, and the host can start without it being ready. */
#define LSTEP_OBSERVER 2U
/** The game answers SNAPSHOT_WANTED events and loads SNAPSHOT events. The library can then repair a
 *  desync, and a late joiner need not run every turn. The host's choice applies to the whole
 *  match. */
#define LSTEP_SNAPSHOTS 4U
/** For the host: LAN browsers can find the match. Whichever peer coordinates answers them. */
#define LSTEP_ANNOUNCE 8U
/** For the host: it is always the coordinator, and the only voter. The match survives the loss of
 *  any number of players, but not of the host. Turns stop while no peer controls a side. */
#define LSTEP_DEDICATED 16U
/** The match is for a single player, and uses no socket and no thread. */
#define LSTEP_OFFLINE 32U
/** For a joiner: it replaces a peer that has the same identity, even if that peer still answers. */
#define LSTEP_TAKE_OVER 64U
/** All traffic goes through the rendezvous service's relay, so no other player learns this peer's
 *  address. Needs lstep_config.rendezvous. */
#define LSTEP_RELAY_ONLY 128U
/** For the host: new players may join by address, even if the match has an invite code. */
#define LSTEP_ADMIT_BY_ADDRESS 256U

/** The game's own allocator. It must be thread-safe, as the library's threads call it too. */
typedef struct lstep_allocator {
    /** Works like realloc(), except that a size of 0 frees the memory and returns null. */
    void *(*reallocate)(void *user, void *memory, size_t size);
    void *user; /**< Passed to `reallocate` unchanged. */
} lstep_allocator;

/** A peer's secret key, by which the match recognises a player who comes back. Whoever has it can
 *  take that player's sides. A key of all zeros is refused. */
typedef struct lstep_identity {
    uint8_t secret[LSTEP_KEY_BYTES];
} lstep_identity;

/** Bounds on what peers may send. The host's limits apply to the whole match, except that each peer
 *  uses its own two handshake limits. docs/limits.md says what happens when one is reached. */
typedef struct lstep_limits {
    uint32_t size;
    /** Peers in the match. Default 512; at most 1,024. To go above 512, set it on every peer. */
    uint32_t peers_max;
    uint32_t command_bytes_max; /**< The payload of one command. Default 16 KiB; at most 1 MiB. */
    /** The entities that one command refers to. Default 4,096; at most 65,536. */
    uint32_t command_refs_max;
    /** The entities that one command creates. Default 65,536; at most 2^24. */
    uint32_t command_creates_max;
    /** The commands of one peer that a single turn takes. Its other commands go in later turns.
     *  Default 16,384; at most 2^20. */
    uint32_t turn_commands_max;
    /** The same limit in bytes, though a turn always takes at least one command from each peer. The
     *  default is 256 KiB in wait mode. In clock mode it is 24 KiB for each second of a turn's
     *  length, and at least 384 bytes. At most 2 MiB. */
    uint32_t turn_bytes_max;
    /** One peer's commands that have not run yet. Default 65,536; at most 2^22. */
    uint32_t pending_commands_max;
    /** The payloads and references of those commands. Default 4 MiB; at most 256 MiB. */
    uint32_t pending_bytes_max;
    uint32_t message_bytes_max; /**< One message of lstep_send(). Default 4 KiB; at most 64 KiB. */
    /** The bytes of lstep_set_settings(). Default 64 KiB; at most 1 MiB. */
    uint32_t settings_bytes_max;
    /** One snapshot, before compression. Default 256 MiB; at most 2 GiB. */
    uint32_t snapshot_bytes_max;
    /** Incoming connections that are being set up at one time. Default 64; at most 1,024. */
    uint32_t handshakes_max;
    /** How many of those may come from one IP address. Default 16; at most 1,024. */
    uint32_t handshakes_per_address_max;
    /** The total size of what lstep_set_content() lists. Default 256 MiB; at most 2 GiB. */
    uint32_t content_bytes_max;
    /** A game that is too slow to catch up skips to a snapshot once there is one this many turns
     *  ahead of it. Its lag can therefore reach this number plus snapshot_turns. Default 300, and
     *  it has no upper bound. */
    uint32_t lag_turns_max;
} lstep_limits;

/** The settings of a session. Those marked "for the host" apply to the whole match. */
typedef struct lstep_config {
    uint32_t size;
    uint32_t flags; /**< Any of the flags above, such as LSTEP_SNAPSHOTS. */
    /** The game's name and version, which must be the same on every peer. Default "". */
    const char *game;
    /** The name that other peers see. The host's is also the name of the match. Default "". */
    const char *name;
    /** The IP address to listen on. "::" means every IPv4 and IPv6 address, and "0.0.0.0" every
     *  IPv4 address. The default is "::", or only loopback when joining a loopback address. */
    const char *bind_address;
    /** A password that every peer must give. Default: none. Turning it into a key is slow on
     *  purpose, and takes 64 MiB and about 0.1 s. */
    const char *password;
    /** This peer's secret key. Default: a new one that lasts only as long as this session. */
    const lstep_identity *identity;
    /** In place of `identity`, a file to read the key from. It is created if it is missing. */
    const char *identity_file;
    const lstep_limits *limits;       /**< Default: every limit has its default. */
    const lstep_allocator *allocator; /**< Default: the C library's. */
    uint32_t port;                    /**< The UDP port to listen on. Default: any free one. */
    /** How long lstep_join() keeps trying, not counting round trips. Default 10,000. */
    uint32_t join_ms;
    /** For the host: how long a peer may go unheard before it counts as silent. Default 500; from
     *  20 to 60,000. A peer waits for an answer for this long or for 2.5 measured round trips,
     *  whichever is longer. */
    uint32_t silence_ms;
    /** For the host: how long a silent peer keeps its sides, or LSTEP_FOREVER. The default is
     *  120,000 in turn-based play, which is wait mode with a turn_us of 0 or over 250,000.
     *  Otherwise it is 10,000. */
    uint32_t absence_ms;
    /** For the host: the number of turns between SNAPSHOT_WANTED events. Default 1,000. */
    uint32_t snapshot_turns;
    /** These three settings imitate a bad network, for testing. The delay is added to this peer's
     *  round trips, the jitter varies that delay either way, and the given share of this peer's
     *  datagrams is lost. If both ends of a link set them, the effects add up. */
    uint32_t simulated_delay_ms;
    uint32_t simulated_jitter_ms;
    uint32_t simulated_loss_percent;
    /** For the host: once absence_ms has run out, how much longer a side stays reserved for its
     *  player. Default 600,000; it may be LSTEP_FOREVER. In turn-based play a reservation never
     *  runs out. */
    uint32_t reservation_ms;
    uint32_t reserved;
    /** The rendezvous service, which is the server behind invite codes, as "KEY@HOST:PORT". Up to
     *  eight may be given, with commas between them. A host that names one gets an invite code.
     *  Default: none, and no service is contacted. */
    const char *rendezvous;
    /** The game's own way to send datagrams. Default: UDP, on `bind_address` and `port`. */
    const lstep_transport *transport;
} lstep_config;

/** Makes a session, which is good for one use of lstep_host(), lstep_join(), lstep_resume() or
 *  lstep_play(). It sets `*session` even when it fails, so ask lstep_error() for the cause and then
 *  call lstep_close(). `*session` is null only if there was no memory for it, and both of those
 *  calls accept null. */
LSTEP_API lstep_result lstep_open(const lstep_config *config, lstep_session **session);

/** Binds the port and opens a lobby, with this peer as its host and coordinator. The calls in
 *  lobby.h work at once. It blocks only to look up the name of the rendezvous service. Returns
 *  LSTEP_ERR_NET if that lookup fails or the port is busy. */
LSTEP_API lstep_result lstep_host(lstep_session *session);

/** Starts to join a match. `address` is the match's invite code, or the address of any of its peers
 *  as "host:port" or "[IPv6]:port". The outcome comes later, as a JOINED event or as REFUSED and
 *  then ENDED. The call blocks only to look up names, and returns LSTEP_ERR_NET if that fails. It
 *  refuses a mistyped code at once, as lstep_check_invite() does.
 *
 *  If a peer with the same identity is already in the match and has stopped answering, this session
 *  takes over its place and its sides. If that peer still answers, the join is refused with
 *  LSTEP_ERR_TAKEN, unless this session has LSTEP_TAKE_OVER and that peer is not the
 *  coordinator. */
LSTEP_API lstep_result lstep_join(lstep_session *session, const char *address);

/** Leaves the match cleanly. Commands that were already sent still run for the others, and a
 *  coordinator hands its role to another peer. This game gets no more turns. Keep polling until
 *  ENDED, which comes within six times silence_ms or 15 round trips, whichever is longer. Returns
 *  LSTEP_ERR_STATE if the session is in no match. */
LSTEP_API lstep_result lstep_leave(lstep_session *session);

/** Frees the session at once. Unless lstep_leave() came first, the other peers see this as a crash.
 *  It accepts null. */
LSTEP_API void lstep_close(lstep_session *session);

/** Changes the config's three `simulated_` settings, at any time. */
LSTEP_API lstep_result lstep_simulate_network(lstep_session *session, uint32_t delay_ms,
                                              uint32_t jitter_ms, uint32_t loss_percent);

/** Returns the session's UDP port. It is 0 before hosting or joining, and offline. */
LSTEP_API uint16_t lstep_port(const lstep_session *session);

/** Makes a new secret key, which the game can store and pass as lstep_config.identity. */
LSTEP_API lstep_result lstep_make_identity(lstep_identity *identity);

/** Returns a sentence that says why the last failed call on this session failed, or "" if none has.
 *  It never returns null. */
LSTEP_API const char *lstep_error(const lstep_session *session);

#ifdef __cplusplus
}
#endif

#endif
