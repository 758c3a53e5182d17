/** Sides, the peers that control them, and statistics about the connection. */
#ifndef LOCKSTEP_PLAYERS_H
#define LOCKSTEP_PLAYERS_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LSTEP_PLAYER_OBSERVER 1       /**< Stands for the side of a peer that has none. */
#define LSTEP_PLAYER_PLAYABLE_MIN 128 /**< The lowest side that a peer can control. */
#define LSTEP_PLAYER_NEUTRAL 256 /**< The neutral side, and the lowest that no peer can claim. */
#define LSTEP_PLAYER_END 512     /**< One more than the highest side. */

/** The ranges into which the numbers of sides fall. */
typedef enum lstep_class {
    LSTEP_CLASS_INVALID = 0,    /**< Below 0. */
    LSTEP_CLASS_NONE = 1,       /**< 0, which means no side. */
    LSTEP_CLASS_OBSERVER = 2,   /**< 1 to 127. A map cannot use these. */
    LSTEP_CLASS_PLAYABLE = 3,   /**< 128 to 255. Peers can claim these. */
    LSTEP_CLASS_UNPLAYABLE = 4, /**< 256 to 511. These are always automatic. */
    LSTEP_CLASS_RESERVED = 5    /**< 512 and up. A map cannot use these. */
} lstep_class;

/** Returns the range that a side's number is in. */
LSTEP_API lstep_class lstep_player_class(lstep_player player);

/** The side is automatic, which means that the coordinator's game gives its commands. No turn waits
 *  for it, and its commands are sent at once. */
#define LSTEP_SIDE_LOCKED 1U
#define LSTEP_SIDE_AI 2U /**< The side is automatic, and it ends turns like any player. */
/** The side is automatic. In wait mode, referee sides end the odd turns and all other sides end the
 *  even ones, so a referee can publish the outcome of what the players did. */
#define LSTEP_SIDE_REFEREE 4U
/** A peer may claim the side. During a match it is an AI side whenever no peer holds it. */
#define LSTEP_SIDE_STAND_IN 8U

/** A side as the host declares it to lstep_set_sides(). */
typedef struct lstep_side {
    lstep_player player;
    uint32_t flags; /**< Any of the four flags above, or 0 for an ordinary side. */
} lstep_side;

/** Says who gives a side's commands. */
typedef enum lstep_side_state {
    LSTEP_SIDE_OPEN = 0,       /**< Nobody holds the side. */
    LSTEP_SIDE_CONTROLLED = 1, /**< A peer holds it. */
    LSTEP_SIDE_ABSENT = 2,     /**< Its peer is silent and has missed a turn, but keeps the side. */
    LSTEP_SIDE_AUTOMATIC = 3   /**< The coordinator's game gives its commands. */
} lstep_side_state;

/** Says why a side's state has changed. */
typedef enum lstep_side_reason {
    LSTEP_REASON_NONE = 0,
    LSTEP_REASON_CLAIMED = 1,   /**< A peer took it with lstep_claim(). */
    LSTEP_REASON_RELEASED = 2,  /**< Its peer or the host called lstep_release(). */
    LSTEP_REASON_LEFT = 3,      /**< Its peer left the match. */
    LSTEP_REASON_KICKED = 4,    /**< Its peer was kicked, broke the protocol or kept desyncing. */
    LSTEP_REASON_SILENT = 5,    /**< Its peer went silent. */
    LSTEP_REASON_RETURNED = 6,  /**< Its peer is heard again, has rejoined or has been reset. */
    LSTEP_REASON_TIMED_OUT = 7, /**< The match stopped waiting for its peer. */
    LSTEP_REASON_DECLARED = 8,  /**< The host added the side or changed its flags. */
    LSTEP_REASON_RESUMED = 9    /**< The first new turn after lstep_resume() lists every side. */
} lstep_side_reason;

/** A side's new state, which holds from the turn that lists it. */
typedef struct lstep_side_change {
    lstep_player player;
    uint32_t flags;
    lstep_side_state state;
    lstep_side_reason reason;
    lstep_peer peer; /**< LSTEP_PEER_NONE for an open or automatic side. */
} lstep_side_change;

/** The present state of a side. */
typedef struct lstep_side_info {
    uint32_t size;
    lstep_player player;
    uint32_t flags;
    lstep_side_state state;
    /** The peer that gives its commands. For an automatic side, that is the coordinator. */
    lstep_peer peer;
    uint32_t commandable; /**< 1 if this peer can submit commands and set input for it now. */
    uint64_t open_turn;   /**< In wait mode, the turn to pass to lstep_end_turn() next. */
    /** Normally null. If the side is reserved for a player who was silent for longer than
     *  absence_ms, this is that player's name. Nobody else can claim the side until the host
     *  releases it or reservation_ms runs out. */
    const char *reserved_for;
    uint8_t reserved_key[LSTEP_KEY_BYTES]; /**< That player's public key, or zeros. */
} lstep_side_info;

/** Describes a side in `info`. Set `info->size` first. Returns LSTEP_ERR_NOT_FOUND if the match has
 *  no such side. */
LSTEP_API lstep_result lstep_get_side(lstep_session *session, lstep_player player,
                                      lstep_side_info *info);

/** Returns the lowest side above `after`, or LSTEP_PLAYER_NONE if there is none. Start from
 *  LSTEP_PLAYER_NONE to list them all. */
LSTEP_API lstep_player lstep_next_side(const lstep_session *session, lstep_player after);

#define LSTEP_PEER_OBSERVER 1U     /**< The peer opened its session with LSTEP_OBSERVER. */
#define LSTEP_PEER_READY 2U        /**< It has said with lstep_ready() that it is ready. */
#define LSTEP_PEER_LOADED 4U       /**< It has called lstep_loaded(). */
#define LSTEP_PEER_SILENT 8U       /**< It has not been heard for silence_ms. */
#define LSTEP_PEER_VOTER 16U       /**< It has a vote when a new coordinator is elected. */
#define LSTEP_PEER_HOST 32U        /**< It is the host. */
#define LSTEP_PEER_COORDINATOR 64U /**< It is the coordinator. */
#define LSTEP_PEER_DESYNCED 128U   /**< Its world was found to differ, and is not yet repaired. */
#define LSTEP_PEER_MAY_PAUSE 256U  /**< It is the host, or lstep_allow_pause() lets it pause. */

/** The present state of a peer. */
typedef struct lstep_peer_info {
    uint32_t size;
    lstep_peer peer;
    uint32_t flags;      /**< Any of the flags above, such as LSTEP_PEER_READY. */
    lstep_player player; /**< Its lowest side, or LSTEP_PLAYER_OBSERVER if it has none. */
    /** Its round trip to the coordinator, as of about a second ago. It is 0 until measured. */
    uint32_t round_trip_us;
    uint32_t data_size;
    const void *data;             /**< The bytes that it gave to lstep_set_peer_data(). */
    const char *name;             /**< UTF-8 with no control characters. */
    uint8_t key[LSTEP_KEY_BYTES]; /**< Its public key, or zeros in a replay. */
    /** How many turns its game is behind the coordinator's last turn. A peer that keeps up is about
     *  one round trip behind. A joiner's lag counts from the snapshot that it is downloading. The
     *  figure is up to two seconds and a round trip old. It can be older after packet loss or a
     *  failover, or with more than 32 peers. */
    uint32_t lag_turns;
    /** How many bytes of the match's content it still lacks. The figure is as old as lag_turns,
     *  except that this peer's own is current. Until a peer has reported or loaded, a guest counts
     *  as lacking everything and the host as lacking nothing. */
    uint32_t content_bytes_missing;
} lstep_peer_info;

/** Describes a peer in `info`. Set `info->size` first. Returns LSTEP_ERR_NOT_FOUND if there is no
 *  such peer. After SNAPSHOT the peers are those of the snapshot's turn, so a late joiner may not
 *  find itself until it has run the turns up to its join. */
LSTEP_API lstep_result lstep_get_peer(lstep_session *session, lstep_peer peer,
                                      lstep_peer_info *info);

/** Returns the lowest peer above `after`, or LSTEP_PEER_NONE if there is none. Start from
 *  LSTEP_PEER_NONE to list them all. */
LSTEP_API lstep_peer lstep_next_peer(const lstep_session *session, lstep_peer after);

/** Returns this peer's number. It is LSTEP_PEER_NONE before JOINED and in a replay. */
LSTEP_API lstep_peer lstep_self(const lstep_session *session);

/** Says why the library ignored a packet that really came from the other end of a link. This is for
 *  diagnosis only. A few such packets are normal when the coordinator changes, because packets for
 *  the old one are still on their way. */
typedef enum lstep_drop_reason {
    LSTEP_DROP_NONE = 0,
    LSTEP_DROP_MALFORMED = 1,   /**< It could not be decoded. */
    LSTEP_DROP_LINK_CLOSED = 2, /**< This peer had closed the link, or its session had ended. */
    LSTEP_DROP_OTHER_MATCH = 3, /**< It was for another match, fork or peer. */
    LSTEP_DROP_NOT_MEMBER = 4,  /**< Its sender is not the peer that it claims to be. */
    LSTEP_DROP_NOT_ALLOWED = 5, /**< Its sender's role does not allow it. */
    LSTEP_DROP_OLD_EPOCH = 6,   /**< It names a coordinator that is already known or replaced. */
    LSTEP_DROP_OLD_STREAM = 7,  /**< It belongs to a stream or a transfer that has ended. */
    LSTEP_DROP_UNEXPECTED = 8   /**< It answers nothing that this peer is asking. */
} lstep_drop_reason;

#define LSTEP_DROP_REASONS_MAX 16 /**< The length of lstep_stats.packets_dropped. */

/** Returns the constant's name, such as "LSTEP_DROP_OLD_EPOCH". It never returns null. */
LSTEP_API const char *lstep_drop_reason_name(lstep_drop_reason reason);

/** Figures about this peer's connection and prediction, for an overlay or a log. */
typedef struct lstep_stats {
    uint32_t size;
    /** The round trip to the coordinator. On the coordinator, it is that to the furthest voter. */
    uint32_t round_trip_us;
    uint32_t loss_ppm;    /**< The datagrams lost on that link, in parts per million. */
    uint32_t turns_ready; /**< Turns that have arrived and that the game has not polled yet. */
    uint32_t lead_us;     /**< The smoothed time from sending a command to running it. */
    uint32_t buffer_us;   /**< How long turns are held back to even out their arrival. */
    /** This counts whole datagrams, each with 28 bytes of IP and UDP header, or 48 over IPv6. */
    uint64_t bytes_sent;
    uint64_t packets_sent;
    uint64_t bytes_received;
    uint64_t packets_received;
    uint64_t packets_rejected; /**< Datagrams that were malformed, forged or repeated. */
    /** Authentic packets that were ignored, indexed by lstep_drop_reason. */
    uint64_t packets_dropped[LSTEP_DROP_REASONS_MAX];
    uint32_t turns_ahead; /**< How far the predicted world is ahead of the verified one. */
    /** How long prediction holds this peer's input back, including what a long round trip adds. */
    uint32_t delay_turns;
    uint64_t rewinds;     /**< How often the predicted world has been rolled back. */
    uint64_t turns_rerun; /**< How many turns it has run again in those rollbacks. */
    uint64_t late_inputs; /**< This peer's changes of input that missed the turn they were for. */
} lstep_stats;

/** Fills in `stats` as of now, and not as of the last event. Set `stats->size` first. It still
 *  works after ENDED. */
LSTEP_API lstep_result lstep_get_stats(lstep_session *session, lstep_stats *stats);

#ifdef __cplusplus
}
#endif

#endif
