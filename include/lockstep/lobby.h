/** The lobby, starting and finishing a match, and messages outside the turns.
 *
 *  Every call here that changes the match is a request to the coordinator. The library checks a
 *  request at once against what this peer knows, including its own earlier requests, and returns an
 *  error if it cannot succeed. Otherwise it takes effect later, with a LOBBY or START event. If
 *  another peer got there first, as by claiming the same side, a REFUSED event comes instead.
 *
 *  A request returns LSTEP_ERR_FULL while 64 others are under way, LSTEP_ERR_NOT_HOST if a guest
 *  makes one that is for the host only, and LSTEP_ERR_STATE if one that is for the lobby is made
 *  after the start. */
#ifndef LOCKSTEP_LOBBY_H
#define LOCKSTEP_LOBBY_H

#include <lockstep/players.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LSTEP_PEER_DATA_MAX 1024 /**< The most bytes that lstep_set_peer_data() takes. */

/** Decides when the coordinator seals a turn. */
typedef enum lstep_mode {
    LSTEP_MODE_WAIT = 0, /**< When every side has ended the turn with lstep_end_turn(). */
    LSTEP_MODE_CLOCK = 1 /**< Every turn_us, with whatever commands have arrived. */
} lstep_mode;

/** How far the match has got. */
typedef enum lstep_phase {
    LSTEP_PHASE_NONE = 0, /**< The JOINED event has not come yet. */
    LSTEP_PHASE_LOBBY = 1,
    LSTEP_PHASE_LOADING = 2, /**< From the START event until the first turn. */
    LSTEP_PHASE_RUNNING = 3
} lstep_phase;

/** The host's choices for lstep_start(). */
typedef struct lstep_start_options {
    uint32_t size;
    lstep_mode mode;
    /** The length of a turn in microseconds. In wait mode it is the least time that a turn takes.
     *  Default 50,000 in clock mode, and 0 in wait mode. */
    uint32_t turn_us;
    /** In wait mode, a turn is sealed after this long even if some sides have not ended it.
     *  Default: there is no deadline. */
    uint32_t turn_deadline_ms;
    /** The first ID that the library gives to an entity. The map may use lower ones. Default 1. */
    lstep_id first_id;
    /** A random seed that START gives to every peer. Default: the library picks one. */
    uint64_t seed;
    /** A peer that takes longer than this to load is removed from the match. Default 300,000; it
     *  may be LSTEP_FOREVER. */
    uint32_t load_deadline_ms;
    /** Players that predict send their input straight to each other, as hints, unless there are
     *  more of them than this. Default 16; 1 forbids hints. A save does not keep this setting, so
     *  give it again when you start a resumed match. */
    uint32_t hint_peers_max;
} lstep_start_options;

/** The state of the match as a whole. */
typedef struct lstep_match_info {
    uint32_t size;
    lstep_phase phase;
    uint64_t match_id;
    uint64_t next_turn;   /**< The number of the turn that the game will poll next. */
    const void *settings; /**< The bytes that the host gave to lstep_set_settings(). */
    uint32_t settings_size;
    lstep_peer host;
    uint32_t resumed;       /**< 1 if the match continues from a save. */
    uint32_t paused;        /**< 1 if the match is paused. */
    uint32_t speed_percent; /**< 100 is the normal speed. */
    uint32_t cut_off;       /**< 1 between a CUT_OFF event and RECONNECTED. */
    uint32_t peer_count;
    uint32_t unready_count;    /**< In the lobby, how many peers lstep_start() is waiting for. */
    uint32_t joinable;         /**< 0 while lstep_set_joinable() keeps new players out. */
    uint32_t guests_may_pause; /**< 1 if a peer that joins now may pause. */
} lstep_match_info;

/** Describes the match in `info`. Set `info->size` first. */
LSTEP_API lstep_result lstep_get_match(lstep_session *session, lstep_match_info *info);

/** Host only. Declares the map's sides. Each must be listed once, with a number from 128 to 511. In
 *  the lobby the list replaces the previous one, and peers keep the sides that they have claimed if
 *  those are still playable.
 *
 *  During a match, and in the lobby of lstep_resume(), the call removes no side. It adds sides, or
 *  changes the flags of sides that no peer holds, for example to give a leaver's side to an AI. */
LSTEP_API lstep_result lstep_set_sides(lstep_session *session, const lstep_side *sides,
                                       size_t count);

/** Makes lstep_claim() take the lowest free side, or do nothing if this peer has a side already. */
#define LSTEP_PLAYER_ANY INT32_MAX

/** Takes an open side for this peer, which may hold several. During a match the side changes hands
 *  in a turn, once this peer has loaded and caught up. Returns LSTEP_ERR_TAKEN if the side is
 *  locked, or if it is held by or reserved for another player.
 *
 *  In the lobby of lstep_resume(), each peer starts with the sides that it had in the save. Its own
 *  first claim replaces those, and another peer can take one of them by claiming it. */
LSTEP_API lstep_result lstep_claim(lstep_session *session, lstep_player player);

/** Gives up a side of this peer's. The host may also free another's side, or end a reservation. */
LSTEP_API lstep_result lstep_release(lstep_session *session, lstep_player player);

/** Host only, in the lobby. Sets bytes of the game's own, such as the choice of map and rules,
 *  which START gives to every peer. Returns LSTEP_ERR_TOO_BIG above settings_bytes_max. */
LSTEP_API lstep_result lstep_set_settings(lstep_session *session, const void *bytes, size_t size);

/** In the lobby, sets bytes that describe this peer, such as its colour or faction. Every peer can
 *  read them with lstep_get_peer(). Returns LSTEP_ERR_TOO_BIG above LSTEP_PEER_DATA_MAX. */
LSTEP_API lstep_result lstep_set_peer_data(lstep_session *session, const void *bytes, size_t size);

/** Says whether this peer is ready to start. During a match it does nothing. */
LSTEP_API lstep_result lstep_ready(lstep_session *session, int ready);

/** Host only, in the lobby. Marks every other peer as not ready, as after a change of map. If a
 *  peer calls lstep_ready() before it has seen this change, that call does not count. */
LSTEP_API lstep_result lstep_clear_ready(lstep_session *session);

/** Host only. With `joinable` 0, the match refuses new players with LSTEP_ERR_CLOSED. Anyone who
 *  has been in the match, or in the save that it resumes, can still come back with the same
 *  identity. A match is joinable at first, and the setting survives a failover. */
LSTEP_API lstep_result lstep_set_joinable(lstep_session *session, int joinable);

/** Host only, in the lobby. Starts the match, and gives a free side to each player that has none.
 *  `options` may be null. Until every peer but the observers is ready, it returns
 *  LSTEP_ERR_NOT_READY, and lstep_error() names a peer that is not. */
LSTEP_API lstep_result lstep_start(lstep_session *session, const lstep_start_options *options);

/** Answers START, and says that the game has made its world. The first turn waits until every peer
 *  that has a side has called this.
 *
 *  A peer can command the sides that it has at the start from START on, and any other side from the
 *  turn that gives it that side. The exception is a player who comes back in wait mode. It gets its
 *  sides between two turns, with a LOBBY event, so that it can play the open turn. The next turn
 *  then lists the change. */
LSTEP_API lstep_result lstep_loaded(lstep_session *session);

/** Host only. Removes a peer from the match, and refuses its identity from then on. This also works
 *  on a peer that has been silent for longer than absence_ms. Returns LSTEP_ERR_NOT_FOUND if there
 *  is no such peer, and LSTEP_ERR_ARGUMENT for the host itself. */
LSTEP_API lstep_result lstep_kick(lstep_session *session, lstep_peer peer);

/** Host only. Ends the match, or cancels its loading. Every peer returns to the lobby and keeps its
 *  sides, so that the host can start a rematch. */
LSTEP_API lstep_result lstep_finish(lstep_session *session);

/** Sends bytes, such as chat, to the `count` peers in `to`, or to all other peers if `count` is 0.
 *  They arrive as MESSAGE events, which are not ordered with the turns, so never let one change the
 *  world. As long as the sender and the receiver stay in the match, each message arrives once and
 *  in order, even across a failover.
 *
 *  The exception is a receiver that has stopped taking messages, or is far slower than the others.
 *  When it would hold the sender up, it is skipped and gets a MISSED event.
 *
 *  Returns LSTEP_ERR_TOO_BIG above message_bytes_max. Returns LSTEP_ERR_FULL above 1,000 messages
 *  or 250 kB a second, and while 1.25 MiB of this peer's messages are still on their way. */
LSTEP_API lstep_result lstep_send(lstep_session *session, const lstep_peer *to, size_t count,
                                  const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
