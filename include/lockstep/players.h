/** Sides, the peers that control them, and the health of the link. */
#ifndef LOCKSTEP_PLAYERS_H
#define LOCKSTEP_PLAYERS_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LSTEP_PLAYER_OBSERVER 1
#define LSTEP_PLAYER_PLAYABLE_MIN 128
#define LSTEP_PLAYER_NEUTRAL 256
#define LSTEP_PLAYER_END 512

typedef enum lstep_class {
    LSTEP_CLASS_INVALID = 0,    /**< Below 0. */
    LSTEP_CLASS_NONE = 1,       /**< 0. */
    LSTEP_CLASS_OBSERVER = 2,   /**< 1-127; refused in a map. */
    LSTEP_CLASS_PLAYABLE = 3,   /**< 128-255. */
    LSTEP_CLASS_UNPLAYABLE = 4, /**< 256-511; always automatic. */
    LSTEP_CLASS_RESERVED = 5    /**< 512 and up. */
} lstep_class;

LSTEP_API lstep_class lstep_player_class(lstep_player player);

/** Any of these three flags makes a side automatic: the coordinator's game drives it. */
#define LSTEP_SIDE_LOCKED 1U /**< No turn waits for it; its commands leave at once. */
#define LSTEP_SIDE_AI 2U     /**< It ends turns like any player. */
/** In wait mode such sides end the odd turns, and all others the even ones. */
#define LSTEP_SIDE_REFEREE 4U
/** A peer may claim the side; during a match it is an AI side for as long as none holds it. */
#define LSTEP_SIDE_STAND_IN 8U

typedef struct lstep_side {
    lstep_player player;
    uint32_t flags;
} lstep_side;

typedef enum lstep_side_state {
    LSTEP_SIDE_OPEN = 0,
    LSTEP_SIDE_CONTROLLED = 1,
    LSTEP_SIDE_ABSENT = 2, /**< A turn ran without its silent peer, whose seat is kept. */
    LSTEP_SIDE_AUTOMATIC = 3
} lstep_side_state;

typedef enum lstep_side_reason {
    LSTEP_REASON_NONE = 0,
    LSTEP_REASON_CLAIMED = 1,
    LSTEP_REASON_RELEASED = 2,
    LSTEP_REASON_LEFT = 3,
    LSTEP_REASON_KICKED = 4, /**< By the host, for breaking the protocol, or for desyncs. */
    LSTEP_REASON_SILENT = 5,
    LSTEP_REASON_RETURNED = 6, /**< Its peer is heard again, has rejoined or has been reset. */
    LSTEP_REASON_TIMED_OUT = 7,
    LSTEP_REASON_DECLARED = 8, /**< The host added the side or changed its flags. */
    LSTEP_REASON_RESUMED = 9   /**< Every side, in the first new turn after lstep_resume(). */
} lstep_side_reason;

/** What a side is from this turn on. */
typedef struct lstep_side_change {
    lstep_player player;
    uint32_t flags;
    lstep_side_state state;
    lstep_side_reason reason;
    lstep_peer peer; /**< None for an open or automatic side. */
} lstep_side_change;

typedef struct lstep_side_info {
    uint32_t size;
    lstep_player player;
    uint32_t flags;
    lstep_side_state state;
    lstep_peer peer;      /**< Who drives it: for an automatic side, the coordinator. */
    uint32_t commandable; /**< 1 if lstep_submit() takes commands for it now. */
    uint64_t open_turn;   /**< The next turn that it may end. */
    /** Null unless the side is reserved for a player whose absence ran out: then that player's
     * name. Nobody else can claim the side until the host releases it or the reservation lapses. */
    const char *reserved_for;
    uint8_t reserved_key[LSTEP_KEY_BYTES]; /**< That player's public key, or zeros. */
} lstep_side_info;

/** Fills `info`, whose `size` the caller sets. Returns LSTEP_ERR_NOT_FOUND for no such side. */
LSTEP_API lstep_result lstep_get_side(lstep_session *session, lstep_player player,
                                      lstep_side_info *info);

/** The lowest side above `after`, or none. Start from LSTEP_PLAYER_NONE to list them all. */
LSTEP_API lstep_player lstep_next_side(const lstep_session *session, lstep_player after);

#define LSTEP_PEER_OBSERVER 1U /**< Opened with LSTEP_OBSERVER. */
#define LSTEP_PEER_READY 2U
#define LSTEP_PEER_LOADED 4U
#define LSTEP_PEER_SILENT 8U
#define LSTEP_PEER_VOTER 16U
#define LSTEP_PEER_HOST 32U
#define LSTEP_PEER_COORDINATOR 64U
#define LSTEP_PEER_DESYNCED 128U
#define LSTEP_PEER_MAY_PAUSE 256U /**< The host, or not forbidden by lstep_allow_pause(). */

typedef struct lstep_peer_info {
    uint32_t size;
    lstep_peer peer;
    uint32_t flags;
    lstep_player player;    /**< Its lowest side; LSTEP_PLAYER_OBSERVER if it has none. */
    uint32_t round_trip_us; /**< To the coordinator; a second or so old, and 0 until measured. */
    uint32_t data_size;
    const void *data;             /**< From lstep_set_peer_data(). */
    const char *name;             /**< UTF-8 with no control characters. */
    uint8_t key[LSTEP_KEY_BYTES]; /**< Its public key; zeros in a replay. */
    /** How far its game is behind the coordinator's last turn. A peer that keeps up shows the turns
     *  of about one round trip, and a joiner counts from the snapshot that it is fetching. It is up
     *  to two seconds and a round trip old; more after loss or a failover, or above 32 peers. */
    uint32_t lag_turns;
    /** Of the match's content. It is as old as lag_turns, but this peer's own is current. Until
     *  there is word of a peer that has not loaded, it is all of it, or 0 for the host. */
    uint32_t content_bytes_missing;
} lstep_peer_info;

/** Fills `info`, whose `size` the caller sets. Returns LSTEP_ERR_NOT_FOUND for no such peer.
 *  After SNAPSHOT the peers are those of the snapshot's turn, so a late joiner may not find itself
 *  until it has run the turns up to its join. */
LSTEP_API lstep_result lstep_get_peer(lstep_session *session, lstep_peer peer,
                                      lstep_peer_info *info);

/** The lowest peer above `after`, or none. Start from LSTEP_PEER_NONE to list them all. */
LSTEP_API lstep_peer lstep_next_peer(const lstep_session *session, lstep_peer after);

/** This peer; none before JOINED and in a replay. */
LSTEP_API lstep_peer lstep_self(const lstep_session *session);

/** Why a packet that came over a sound link was not acted on. Some are usual around any change of
 *  coordinator, as packets for the old one are still on their way. */
typedef enum lstep_drop_reason {
    LSTEP_DROP_NONE = 0,
    LSTEP_DROP_MALFORMED = 1,
    LSTEP_DROP_LINK_CLOSED = 2, /**< This end had closed the link, or ended. */
    LSTEP_DROP_OTHER_MATCH = 3, /**< It was for another match, fork or peer. */
    LSTEP_DROP_NOT_MEMBER = 4,  /**< Its sender is not the member that it claims to be. */
    LSTEP_DROP_NOT_ALLOWED = 5, /**< Its sender's role does not allow it. */
    LSTEP_DROP_OLD_EPOCH = 6, /**< It is about a coordinator that is known, or has been replaced. */
    LSTEP_DROP_OLD_STREAM = 7, /**< It belongs to a stream or a transfer that has ended. */
    LSTEP_DROP_UNEXPECTED = 8  /**< It answers nothing that this peer is asking. */
} lstep_drop_reason;

#define LSTEP_DROP_REASONS_MAX 16

/** The constant's name, such as "LSTEP_DROP_OLD_EPOCH". Never null. */
LSTEP_API const char *lstep_drop_reason_name(lstep_drop_reason reason);

typedef struct lstep_stats {
    uint32_t size;
    uint32_t round_trip_us; /**< To the coordinator; on it, to the furthest voter. */
    uint32_t loss_ppm;      /**< Datagrams lost on that link, in parts per million. */
    uint32_t turns_ready;   /**< Turns that have arrived and have not been polled. */
    uint32_t lead_us;       /**< From a command's leaving to its running, smoothed. */
    uint32_t buffer_us;     /**< The jitter buffer's present delay. */
    uint64_t bytes_sent;    /**< Whole datagrams, with 28 bytes of header each; 48 on IPv6. */
    uint64_t packets_sent;
    uint64_t bytes_received;
    uint64_t packets_received;
    uint64_t packets_rejected;                        /**< Malformed, forged or repeated. */
    uint64_t packets_dropped[LSTEP_DROP_REASONS_MAX]; /**< Authentic ones, by lstep_drop_reason. */
    uint32_t turns_ahead; /**< Of the predicted world, over the verified one. */
    uint32_t delay_turns; /**< Of this peer's predicted input, with what a long round trip adds. */
    uint64_t rewinds;
    uint64_t turns_rerun;
    uint64_t late_inputs; /**< This peer's changes of input that missed the turn they were for. */
} lstep_stats;

/** Fills `stats`, whose `size` the caller sets, as of now. It still answers after ENDED. */
LSTEP_API lstep_result lstep_get_stats(lstep_session *session, lstep_stats *stats);

#ifdef __cplusplus
}
#endif

#endif
