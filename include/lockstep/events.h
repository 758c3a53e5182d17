/** Events, through which the library tells the game everything that happens. Ignore any type of
 *  event that you do not know, because later versions may add some. */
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

/** Each comment names, in backquotes, the fields of lstep_event that are set for that type. */
typedef enum lstep_event_type {
    LSTEP_EVENT_JOINED = 1,  /**< This peer is now in the match. The host gets this event too. */
    LSTEP_EVENT_REFUSED = 2, /**< A join or a request was turned down, and `notice` says why. */
    /** The peers, the sides or the lobby's settings have changed, or the host has finished the
     *  match. Query them again. This event also comes during a match. */
    LSTEP_EVENT_LOBBY = 3,
    /** A match begins. Make a new world from `start`, and then call lstep_loaded(). It comes again
     *  for a rematch, and can come again when this peer is reset. */
    LSTEP_EVENT_START = 4,
    /** The next turn is due. Apply `remap` to the IDs that the game keeps, and then run `turn`. */
    LSTEP_EVENT_TURN = 5,
    LSTEP_EVENT_WAITING = 6, /**< The next turn is held up, and `waiting` says by which sides. */
    /** The command in `dropped`, which this peer submitted, will never run. `remap` turns the
     *  provisional IDs that it created into LSTEP_ID_NONE. */
    LSTEP_EVENT_DROPPED = 7,
    LSTEP_EVENT_MESSAGE = 8, /**< Another peer has sent `message` with lstep_send(). */
    /** The match was paused or unpaused, or its speed has changed. `pause` has the new state. */
    LSTEP_EVENT_PAUSE = 9,
    /** The coordinator or the host has changed, and `roles` names both. The event comes at its
     *  place among the turns. */
    LSTEP_EVENT_COORDINATOR = 10,
    /** This peer can find no coordinator. The library keeps trying, and the game may offer its
     *  player lstep_continue() or lstep_leave(). */
    LSTEP_EVENT_CUT_OFF = 11,
    LSTEP_EVENT_RECONNECTED = 12, /**< After CUT_OFF, this peer has a coordinator again. */
    /** The library needs a snapshot, so call lstep_give_snapshot(). `snapshot` names the turn, and
     *  has no bytes. */
    LSTEP_EVENT_SNAPSHOT_WANTED = 13,
    /** Replace the world with `snapshot`, and apply `remap`. A START event always comes first. */
    LSTEP_EVENT_SNAPSHOT = 14,
    /** A snapshot is being downloaded, and `progress` says how much of it has arrived. */
    LSTEP_EVENT_PROGRESS = 15,
    /** The hashes from lstep_report_state() differ, and `desync` says where. */
    LSTEP_EVENT_DESYNC = 16,
    /** `notice` has a line for the game's log. Any result but LSTEP_OK means a failure. */
    LSTEP_EVENT_LOG = 17,
    /** The session is over, and this is its last event. `notice` says why. Its result is LSTEP_OK
     *  after lstep_leave() and at the end of a replay. */
    LSTEP_EVENT_ENDED = 18,
    /** For prediction: make one world the same as another, as `copy` says. */
    LSTEP_EVENT_COPY = 19,
    /** For prediction: apply `remap`, and then run `turn` in the predicted world. */
    LSTEP_EVENT_PREDICT = 20,
    /** This game took its messages too slowly and has lost some. `missed` says how many. */
    LSTEP_EVENT_MISSED = 21,
    /** The invite code or its listing has changed. Call lstep_get_invite() again. */
    LSTEP_EVENT_INVITE = 22,
    /** lstep_save_in_background() has finished or failed, and `notice` says which. */
    LSTEP_EVENT_SAVED = 23,
    /** The match needs `content`. Answer with lstep_give_content() or lstep_fetch_content(). */
    LSTEP_EVENT_CONTENT_WANTED = 24,
    /** More of a download has arrived, and `content` says how much. */
    LSTEP_EVENT_CONTENT_PROGRESS = 25,
    /** A download is complete and has the right hash. Store the bytes that are in `content`. */
    LSTEP_EVENT_CONTENT = 26
} lstep_event_type;

/** An outcome, as a result code and as text for a person to read. */
typedef struct lstep_notice {
    uint32_t size;
    lstep_result result;
    const char *text; /**< One line of UTF-8 with no control characters. */
} lstep_notice;

/** What the game needs to make the world. The host chose it, mostly in lstep_start_options. */
typedef struct lstep_start_info {
    uint32_t size;
    lstep_mode mode;
    uint32_t turn_us;
    uint32_t turn_deadline_ms;
    uint64_t match_id;
    uint64_t seed;     /**< Seed the world's random number generator with this. */
    lstep_id first_id; /**< The first ID that the library gives out. Lower ones are the map's. */
    /** Normally LSTEP_TURN_NONE. If this START resets the peer, in a match that has no snapshot
     *  yet, it is the first of the turns that the peer ran and that no longer count. */
    uint64_t void_from;
    const void *settings;    /**< The bytes that the host gave to lstep_set_settings(). */
    const lstep_side *sides; /**< In ascending order. lstep_get_side() gives their states. */
    uint32_t settings_size;
    uint32_t side_count;
} lstep_start_info;

/** Says which sides the next turn is waiting for. */
typedef struct lstep_waiting {
    uint32_t size;
    uint32_t deadline_ms; /**< The time left until the deadline, or LSTEP_FOREVER. */
    uint64_t turn;        /**< The turn that is held up. */
    /** The sides that have not ended that turn, or whose peers are still loading. */
    const lstep_player *players;
    uint32_t player_count;
    uint32_t loading; /**< 1 if the wait is for peers to call lstep_loaded(). */
} lstep_waiting;

/** A message that another peer sent with lstep_send(). */
typedef struct lstep_message {
    uint32_t size;
    lstep_peer from;
    const void *bytes;
    uint32_t byte_count;
    uint32_t reserved;
} lstep_message;

/** Says that `count` messages from one peer were lost. The event comes where those messages would
 *  have come, before any later one from that peer. */
typedef struct lstep_missed {
    uint32_t size;
    lstep_peer from;
    uint64_t count;
} lstep_missed;

/** Whether the match is paused, and how fast it runs. */
typedef struct lstep_pause_info {
    uint32_t size;
    lstep_peer by;          /**< The peer that made the change. */
    uint32_t paused;        /**< 1 if the match is paused. */
    uint32_t speed_percent; /**< 100 is the normal speed. */
} lstep_pause_info;

/** The peers that are now the coordinator and the host. */
typedef struct lstep_roles {
    uint32_t size;
    lstep_peer coordinator;
    lstep_peer host;
    lstep_peer previous_coordinator; /**< The same as `coordinator` if only the host changed. */
    uint64_t match_id;               /**< The match's ID, which is a new one after a fork. */
} lstep_roles;

/** A snapshot that the library wants from the game, or that the game must load. */
typedef struct lstep_snapshot {
    uint32_t size;
    uint32_t byte_count;
    /** The world as a game wrote it. It may come from another peer, so check it. */
    const void *bytes;
    uint64_t next_turn; /**< The snapshot is of the world just before this turn runs. */
    /** Normally LSTEP_TURN_NONE. After a reset or the repair of a desync, it is the first of the
     *  turns that this peer ran and that no longer count. */
    uint64_t void_from;
} lstep_snapshot;

/** How much of a snapshot has been downloaded. These events come at a late join, and also during
 *  play, before a desync is repaired or a slow game skips ahead. A series of them ends with
 *  SNAPSHOT, or with one whose `from` is LSTEP_PEER_NONE. */
typedef struct lstep_progress {
    uint32_t size;
    /** The peer that is sending the snapshot. It is LSTEP_PEER_NONE if the download is cancelled,
     *  as when a slow game has caught up by itself. Then done_bytes equals total_bytes, and no
     *  SNAPSHOT follows. */
    lstep_peer from;
    uint64_t done_bytes;
    uint64_t total_bytes;
} lstep_progress;

/** Says where the worlds of the peers first differed. */
typedef struct lstep_desync {
    uint32_t size;
    uint32_t peer_count;
    uint64_t turn; /**< The hashes were of the world after this turn. */
    /** The peers that differ from the majority. In a replay the list is empty. */
    const lstep_peer *peers;
    /** The name of the first section that differs. It is "lockstep" if the library's own ID
     *  counters differ, and "unknown" if a peer did not send its sections in time. */
    const char *section;
    uint64_t right_hash; /**< The majority's hash, or in a replay the recorded one. */
    uint64_t wrong_hash; /**< The hash of the first peer in `peers`, or in a replay the game's. */
} lstep_desync;

/** One event. The fields that do not belong to its type are null. */
typedef struct lstep_event {
    uint32_t size;
    lstep_event_type type;
    /** IDs that have changed. Apply it to every ID that the game keeps outside the world. */
    const lstep_remap *remap;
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

/** Returns the next event, or null if none is due. It never blocks. In every frame, call it until
 *  it returns null. The event is valid until the next call. */
LSTEP_API const lstep_event *lstep_poll(lstep_session *session);

/** For a program with no frames, such as a server. Sleeps until lstep_poll() has something to do
 *  and returns 1, or returns 0 after at most `timeout_ms`, which may be LSTEP_FOREVER. Even after a
 *  1, lstep_poll() may return null. */
LSTEP_API int lstep_wait(lstep_session *session, uint32_t timeout_ms);

#ifdef __cplusplus
}
#endif

#endif
