/** Events: everything that the library tells the game. Ignore types that you do not know. */
#ifndef LOCKSTEP_EVENTS_H
#define LOCKSTEP_EVENTS_H

#include <lockstep/content.h>
#include <lockstep/ids.h>
#include <lockstep/lobby.h>
#include <lockstep/prediction.h>
#include <lockstep/turns.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Each comment names the detail of lstep_event that comes with the type. */
typedef enum lstep_event_type {
    LSTEP_EVENT_JOINED = 1,  /**< This peer is in the match. The host gets one too. */
    LSTEP_EVENT_REFUSED = 2, /**< notice: a join or a request was turned down. */
    LSTEP_EVENT_LOBBY = 3,   /**< Peers, sides or the lobby changed, or the match was finished. */
    LSTEP_EVENT_START = 4,   /**< start: make the world anew, then call lstep_loaded(). */
    LSTEP_EVENT_TURN = 5,    /**< turn, remap: swap IDs, then run the commands. */
    LSTEP_EVENT_WAITING = 6, /**< waiting: who holds the next turn up. */
    LSTEP_EVENT_DROPPED = 7, /**< dropped, remap: one of this peer's commands will never run. */
    LSTEP_EVENT_MESSAGE = 8, /**< message */
    LSTEP_EVENT_PAUSE = 9,   /**< pause: the pause or the speed changed. */
    LSTEP_EVENT_COORDINATOR = 10, /**< roles: the coordinator or host changed; in turn order. */
    LSTEP_EVENT_CUT_OFF = 11,     /**< No coordinator can be found; the library keeps trying. */
    LSTEP_EVENT_RECONNECTED = 12,
    LSTEP_EVENT_SNAPSHOT_WANTED = 13, /**< snapshot, with no bytes: call lstep_give_snapshot(). */
    LSTEP_EVENT_SNAPSHOT = 14,        /**< snapshot, remap: replace the world. START came first. */
    LSTEP_EVENT_PROGRESS = 15,        /**< progress: a snapshot is arriving. */
    LSTEP_EVENT_DESYNC = 16,          /**< desync */
    LSTEP_EVENT_LOG = 17,     /**< notice: a line for the game's log; a failure unless LSTEP_OK. */
    LSTEP_EVENT_ENDED = 18,   /**< notice: the last event. LSTEP_OK after leaving or a replay. */
    LSTEP_EVENT_COPY = 19,    /**< copy: make one world the same as another. */
    LSTEP_EVENT_PREDICT = 20, /**< turn, remap: swap IDs, then run it in the predicted world. */
    LSTEP_EVENT_MISSED = 21,  /**< missed: messages that this peer was too slow for are lost. */
    LSTEP_EVENT_INVITE = 22,  /**< What lstep_get_invite() gives has changed. */
    LSTEP_EVENT_SAVED = 23,   /**< notice: lstep_save_in_background() is done, or has failed. */
    LSTEP_EVENT_CONTENT_WANTED = 24,   /**< content: give it, or fetch it. */
    LSTEP_EVENT_CONTENT_PROGRESS = 25, /**< content: more of it has arrived. */
    LSTEP_EVENT_CONTENT = 26           /**< content: it is fetched and verified; store its bytes. */
} lstep_event_type;

typedef struct lstep_notice {
    uint32_t size;
    lstep_result result;
    const char *text; /**< One line of UTF-8 with no control characters. */
} lstep_notice;

typedef struct lstep_start_info {
    uint32_t size;
    lstep_mode mode;
    uint32_t turn_us;
    uint32_t turn_deadline_ms;
    uint64_t match_id;
    uint64_t seed;
    lstep_id first_id;
    /** LSTEP_TURN_NONE, unless this START resets a peer that ran lost turns in a match with no
     *  snapshot yet: then the first turn that does not stand. */
    uint64_t void_from;
    const void *settings;
    const lstep_side *sides; /**< Ascending. lstep_get_side() gives their states. */
    uint32_t settings_size;
    uint32_t side_count;
} lstep_start_info;

typedef struct lstep_waiting {
    uint32_t size;
    uint32_t deadline_ms; /**< Time left, or LSTEP_FOREVER. */
    uint64_t turn;
    const lstep_player *players; /**< Sides that have not ended it, or whose peer is loading. */
    uint32_t player_count;
    uint32_t loading; /**< 1 if the wait is for lstep_loaded(). */
} lstep_waiting;

typedef struct lstep_message {
    uint32_t size;
    lstep_peer from;
    const void *bytes;
    uint32_t byte_count;
    uint32_t reserved;
} lstep_message;

/** It comes where the messages would have, before any later one from that peer. */
typedef struct lstep_missed {
    uint32_t size;
    lstep_peer from;
    uint64_t count;
} lstep_missed;

typedef struct lstep_pause_info {
    uint32_t size;
    lstep_peer by;
    uint32_t paused;
    uint32_t speed_percent;
} lstep_pause_info;

typedef struct lstep_roles {
    uint32_t size;
    lstep_peer coordinator;
    lstep_peer host;
    lstep_peer previous_coordinator; /**< The same as `coordinator` if only the host changed. */
    uint64_t match_id;               /**< New after a fork. */
} lstep_roles;

typedef struct lstep_snapshot {
    uint32_t size;
    uint32_t byte_count;
    const void *bytes;
    uint64_t next_turn;
    /** The first turn that this peer ran and that does not stand (lost turns, a repaired desync),
     *  or LSTEP_TURN_NONE. */
    uint64_t void_from;
} lstep_snapshot;

/** It comes at a late join, and also in play, before a repair or a laggard's skip. A run of these
 *  events ends with SNAPSHOT, or with one whose `from` is LSTEP_PEER_NONE. */
typedef struct lstep_progress {
    uint32_t size;
    /** LSTEP_PEER_NONE if the fetch is called off, as when a laggard has caught up by itself. Then
     *  done_bytes equals total_bytes, and no SNAPSHOT follows. */
    lstep_peer from;
    uint64_t done_bytes;
    uint64_t total_bytes;
} lstep_progress;

typedef struct lstep_desync {
    uint32_t size;
    uint32_t peer_count;
    uint64_t turn;
    const lstep_peer *peers; /**< Those that differ from the majority; none in a replay. */
    /** The first that differs; "lockstep" for the ID counters, and "unknown" if a peer did not say.
     */
    const char *section;
    uint64_t right_hash;
    uint64_t wrong_hash; /**< Of the first of those peers. */
} lstep_desync;

/** Details that do not come with the type are null. */
typedef struct lstep_event {
    uint32_t size;
    lstep_event_type type;
    const lstep_remap *remap; /**< Apply it to every ID that the game keeps. */
    const lstep_turn *turn;
    const lstep_start_info *start;
    const lstep_notice *notice;
    const lstep_waiting *waiting;
    const lstep_command *dropped;
    const lstep_message *message;
    const lstep_pause_info *pause;
    const lstep_roles *roles;
    const lstep_snapshot *snapshot;
    const lstep_progress *progress;
    const lstep_desync *desync;
    const lstep_missed *missed;
    const lstep_content_info *content;
    const lstep_world_copy *copy;
} lstep_event;

/** The next event, or null if none is due. Never blocks; call it until null, every frame. */
LSTEP_API const lstep_event *lstep_poll(lstep_session *session);

/** Sleeps until lstep_poll() has something to do, and returns 1; or returns 0 after at most
 *  `timeout_ms`, which may be LSTEP_FOREVER. That poll may still give null. */
LSTEP_API int lstep_wait(lstep_session *session, uint32_t timeout_ms);

#ifdef __cplusplus
}
#endif

#endif
