/** The lobby, the start, and messages outside the turns.
 *
 *  Each call here but lstep_send() is a request. It is checked at once against what this peer
 *  knows, its own earlier requests included, and takes effect with a later LOBBY or START event.
 *  One that loses a race with another peer gives a REFUSED event instead. At most 64 may be under
 *  way (LSTEP_ERR_FULL). */
#ifndef LOCKSTEP_LOBBY_H
#define LOCKSTEP_LOBBY_H

#include <lockstep/players.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LSTEP_PEER_DATA_MAX 1024

typedef enum lstep_mode {
    LSTEP_MODE_WAIT = 0, /**< A turn is sealed when every side has ended it. */
    LSTEP_MODE_CLOCK = 1 /**< A turn is sealed every turn_us, with whatever has arrived. */
} lstep_mode;

typedef enum lstep_phase {
    LSTEP_PHASE_NONE = 0, /**< Before JOINED. */
    LSTEP_PHASE_LOBBY = 1,
    LSTEP_PHASE_LOADING = 2, /**< From START to the first turn. */
    LSTEP_PHASE_RUNNING = 3
} lstep_phase;

typedef struct lstep_start_options {
    uint32_t size;
    lstep_mode mode;
    /** A turn's length; in wait mode its least. Default 50,000 in clock mode, 0 in wait mode. */
    uint32_t turn_us;
    uint32_t turn_deadline_ms; /**< Wait mode: seal a turn this late at most. Default: never. */
    lstep_id first_id;         /**< Lower IDs are the map's. Default 1. */
    uint64_t seed;             /**< Default: a random one. */
    /** A peer that takes longer to load is dropped. Default 300,000; or LSTEP_FOREVER. */
    uint32_t load_deadline_ms;
    /** With more predicting players than this, they send each other no hints. Default 16; 1 forbids
     *  hints. A save does not keep it, so give it again when you start a resumed match. */
    uint32_t hint_peers_max;
} lstep_start_options;

typedef struct lstep_match_info {
    uint32_t size;
    lstep_phase phase;
    uint64_t match_id;
    uint64_t next_turn;
    const void *settings;
    uint32_t settings_size;
    lstep_peer host;
    uint32_t resumed; /**< 1 if the match goes on from a save. */
    uint32_t paused;
    uint32_t speed_percent;
    uint32_t cut_off; /**< 1 from CUT_OFF to RECONNECTED. */
    uint32_t peer_count;
    uint32_t unready_count;    /**< In the lobby: the peers that lstep_start() waits for. */
    uint32_t joinable;         /**< 0 while lstep_set_joinable() keeps new keys out. */
    uint32_t guests_may_pause; /**< Whether a peer that joins now may pause. */
} lstep_match_info;

/** Fills `info`, whose `size` the caller sets. */
LSTEP_API lstep_result lstep_get_match(lstep_session *session, lstep_match_info *info);

/** Host: declares the map's sides, each once and each in 128-511. In the lobby the list replaces
 *  the last, and claims on sides that stay playable stand. Mid-match it adds sides, or changes the
 *  flags of sides that no peer holds (to hand a leaver's side to an AI); the rest stay. The lobby
 *  of lstep_resume() counts as mid-match. */
LSTEP_API lstep_result lstep_set_sides(lstep_session *session, const lstep_side *sides,
                                       size_t count);

/** For lstep_claim(): the lowest side that is free, unless this peer has one already. */
#define LSTEP_PLAYER_ANY INT32_MAX

/** Takes an open side; a peer may take several. Mid-match the side changes hands in a turn, once
 *  this peer has loaded and caught up. Returns LSTEP_ERR_TAKEN if it is locked, another's or
 *  reserved. In the lobby of lstep_resume() each peer has its saved sides by default: its own first
 *  claim replaces them, and another peer's claim takes one from it. */
LSTEP_API lstep_result lstep_claim(lstep_session *session, lstep_player player);

/** Gives a side up. The host may also free another peer's, or end a reservation. */
LSTEP_API lstep_result lstep_release(lstep_session *session, lstep_player player);

/** Host, in the lobby: the game's own bytes (map, rules), which START gives to everyone. */
LSTEP_API lstep_result lstep_set_settings(lstep_session *session, const void *bytes, size_t size);

/** In the lobby: up to LSTEP_PEER_DATA_MAX bytes about this peer (colour, faction). */
LSTEP_API lstep_result lstep_set_peer_data(lstep_session *session, const void *bytes, size_t size);

/** Says whether this peer is ready to start. Mid-match it does nothing. */
LSTEP_API lstep_result lstep_ready(lstep_session *session, int ready);

/** Host, in the lobby: makes every other peer unready, as after a change of map. An lstep_ready()
 *  that a peer called before it saw this change does not count. */
LSTEP_API lstep_result lstep_clear_ready(lstep_session *session);

/** Host: with 0, refuses keys that have never been in the match, with LSTEP_ERR_CLOSED. Peers that
 *  have been in it, or in the save that it resumes, can still come back with their identity.
 *  A match is joinable at first, and the setting outlasts a failover. */
LSTEP_API lstep_result lstep_set_joinable(lstep_session *session, int joinable);

/** Host: starts the match; peers with no side get a free one. `options` may be null. Returns
 *  LSTEP_ERR_NOT_READY, naming a peer, until all but observers are ready. */
LSTEP_API lstep_result lstep_start(lstep_session *session, const lstep_start_options *options);

/** Answers START. The first turn waits until every peer with a side has called this. Sides that a
 *  peer has at the start are commandable from START on; any other from the turn that gives it. In
 *  wait mode a player that returns gets its sides back between two turns, with a LOBBY event, so
 *  that it can play the open turn; the next turn then lists the change. */
LSTEP_API lstep_result lstep_loaded(lstep_session *session);

/** Host: puts a peer out, and keeps its key out. It also takes one whose absence has run out. */
LSTEP_API lstep_result lstep_kick(lstep_session *session, lstep_peer peer);

/** Host: ends the match or cancels its loading. Everyone returns to the lobby, with their sides. */
LSTEP_API lstep_result lstep_finish(lstep_session *session);

/** Sends bytes to the `count` peers in `to`, or with a count of 0 to all others, as MESSAGE events.
 *  While sender and addressee stay in the match, each arrives once and in order, also across a
 *  failover. They come beside the turns, so never base game state on them. Returns LSTEP_ERR_FULL
 *  above 1,000 messages or 250 kB a second, and while 1.25 MiB have yet to reach their addressees.
 *  An addressee that has stopped taking messages, or is far slower than the others, is skipped
 *  when it would hold a sender up, and gets MISSED. */
LSTEP_API lstep_result lstep_send(lstep_session *session, const lstep_peer *to, size_t count,
                                  const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
