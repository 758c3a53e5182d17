/* A deterministic simulator: real sessions, links and all, on a made-up network and virtual time.
 *
 *     sim *world = sim_start(&(sim_config){.seed = sim_seed(), .peers = 3, .loss_percent = 5});
 *     const int author = sim_any_follower(world);
 *     const lstep_id unit = sim_create_object(world, author);
 *     sim_crash(world, sim_coordinator(world));
 *     sim_settle(world);
 *     cr_assert(sim_survivors_agree_on_id(world, author, unit));
 *     sim_destroy(world);
 *
 * A peer is a machine with an address and a key, numbered from 0. It has one session at a time,
 * played by a model game. A checker sees every event; when a promise of the library is broken, or
 * a step of the scenario cannot be done, it prints the timeline and the seed and aborts.
 * LSTEP_TIMELINE=1 prints the timeline of any test as it happens. One world exists at a time. */
#ifndef SIM_SIM_H
#define SIM_SIM_H

#include "base/buffer.h"
#include "base/link.h"

#include <lockstep/lockstep.h>

typedef struct sim sim;

enum {
    SIM_PEERS_MAX = 256,
    SIM_DISTANCES = 9,
    SIM_DELAY_MS_MAX = 500, /* Distances make no path longer than this, one way. */
    SIM_NOBODY = -1,
    SIM_EVERYONE = -2,      /* Accepted where a comment says so. */
    SIM_PATIENCE_MS = 60000 /* How long the helpers wait for what must happen. */
};

/* What the model game does. A test takes duties over by naming them in `by_hand`. With all of them
 * taken the game only polls, and the test makes every other call through sim_session(). */
enum {
    SIM_READY = 1,      /* Says that it is ready whenever it is in a lobby. */
    SIM_LOAD = 2,       /* Answers START. */
    SIM_END_TURNS = 4,  /* Ends the turns of its sides, automatic ones included. */
    SIM_COMMANDS = 8,   /* Submits, cancels and reopens at random. */
    SIM_DERIVE = 16,    /* Derives IDs. All peers or none. */
    SIM_BIND = 32,      /* Keeps its entities in the registry. */
    SIM_REPORT = 64,    /* Reports the sections "turns" and "board". Needs SIM_DERIVE. */
    SIM_SNAPSHOT = 128, /* Answers SNAPSHOT_WANTED. */
    SIM_CONTENT = 256,  /* Answers CONTENT_WANTED: the host gives, and the others fetch. */
    SIM_EVERYTHING = 511
};

/* One direction between two peers. */
typedef struct sim_path {
    uint32_t delay_ms;
    uint32_t jitter_ms; /* Up to this much more for each packet, which reorders them. */
    uint32_t loss_percent;
    uint32_t repeat_percent; /* Arrive twice. */
    uint32_t late_percent;   /* Held up for as much as half a second. */
} sim_path;

/* A home's line to the internet, or a machine's to the LAN. Datagrams queue for it each way. */
typedef struct sim_line {
    uint32_t up_kbit; /* A second; 0 for no limit. */
    uint32_t down_kbit;
    uint32_t buffer_ms; /* A datagram that would wait longer is dropped; 0 for never. */
} sim_line;

/* Where a peer lives. Those from SIM_PRESERVING on are behind a NAT. */
typedef enum sim_nat {
    SIM_ON_LAN, /* With all others that are. Such peers cannot be mixed with the rest. */
    SIM_PUBLIC,
    SIM_IPV6_ONLY,
    SIM_PRESERVING,
    SIM_NO_FIREWALL, /* It preserves ports too, but an early datagram from outside takes one up. */
    SIM_SYMMETRIC,
    SIM_HOUSEMATE /* Of the peer before it. */
} sim_nat;

/* With a service, every peer names it, and sim_join() goes by the invite code. */
typedef enum sim_service { SIM_NO_SERVICE, SIM_SERVICE_ALONE, SIM_SERVICE_AND_RELAY } sim_service;

typedef struct sim_config {
    uint64_t seed;

    /* For sim_lobby() and sim_start(). Peer 0 hosts, and peer N claims the Nth playable side. */
    int peers;
    int observers;           /* Numbered after the others. */
    const lstep_side *sides; /* Default: 128 and up for each peer, the spare ones, and 256. */
    size_t side_count;
    int spare_sides;
    lstep_start_options start;

    /* Every peer's first lstep_config; the simulator sets `size`, `transport` and LSTEP_NO_THREAD.
     */
    lstep_config session;

    /* Every path at first; see sim_path. */
    uint32_t delay_ms; /* Default 20. */
    uint32_t jitter_ms;
    uint32_t loss_percent;
    uint32_t repeat_percent;
    uint32_t late_percent;
    uint32_t
        distance_ms[SIM_DISTANCES]; /* Added to every path to or from each of the first peers. */
    uint32_t drift_ppm; /* Each clock is fast or slow by up to this, and has its own origin. */

    sim_line line; /* Every peer's at first. */

    sim_nat homes[SIM_DISTANCES];
    sim_service servers;
    uint32_t relay_only; /* A bit for each of those peers. */
    uint32_t account_life_s;
    uint32_t datagram_bytes_max;

    /* The model game. */
    uint32_t by_hand;
    uint32_t frame_ms;           /* The mean time between its moves. Default 50. */
    uint32_t ahead_turns;        /* Wait mode: how far ahead it ends turns. */
    uint32_t input_percent;      /* The chance that a side's input changes in a frame. */
    lstep_prediction prediction; /* If its size is set, each peer predicts at first. */
    uint32_t snapshot_bytes;     /* Noise added to each snapshot. */

    bool verbose;   /* Print the timeline as it happens. */
    bool unwatched; /* Keep no events or timeline, and report a violation only at the end. */
} sim_config;

/* ---- Worlds ---- */

/* LSTEP_SEED, or a fixed default. */
uint64_t sim_seed(void);

/* A world with no peers. */
sim *sim_create(const sim_config *config);
/* A world whose peers have joined and claimed their sides, and are ready unless that is by hand. */
sim *sim_lobby(const sim_config *config);
/* sim_lobby(), then sim_begin(). */
sim *sim_start(const sim_config *config);
/* The host starts the match with config.start. Runs until every peer has had START and, unless
 * loading or ending turns is by hand, a turn. */
void sim_begin(sim *world);

enum { SIM_VERDICT_BYTES = 400 };
/* Closes every session, checks for leaks and frees the world. */
void sim_destroy(sim *world);
/* The same for an unwatched world: false, with the first violation in `verdict`, if it had one. */
bool sim_conclude(sim *world, char verdict[SIM_VERDICT_BYTES]);

/* ---- Time ---- */

uint64_t sim_now_us(const sim *world);
void sim_run_ms(sim *world, uint32_t duration_ms);
/* Lets the next peer that is due run; false, with the time at `limit_us`, if none is due by then.
 * After calls by hand, use sim_run_ms(world, 0) first. */
bool sim_step(sim *world, uint64_t limit_us);

/* Runs until `condition` holds or the time is up. Assert the condition afterwards. */
#define SIM_RUN_UNTIL(world, condition, timeout_ms)                                                \
    for (const uint64_t sim_limit_us = sim_deadline(world, timeout_ms);                            \
         !(condition) && sim_step(world, sim_limit_us);)                                           \
    continue
uint64_t sim_deadline(sim *world, uint32_t timeout_ms);

/* Runs until every peer that is in the match and awake has run `count` more turns. */
void sim_run_turns(sim *world, uint64_t count);

/* Heals the network, stops the random commands and runs until every peer in the match runs new
 * turns and has none pending. Then checks that they share one history, in which each command has
 * run once or been dropped. The match must have a quorum, and be neither paused nor held. */
void sim_settle(sim *world);

/* ---- Peers ---- */

/* A new machine, with no session yet. */
int sim_add_peer(sim *world);
int sim_peer_count(const sim *world);
/* What the peer's next session is opened with. Change it at will: flags, password, limits, or
 * `identity` to borrow another peer's. `allocator` is the one behind sim_heap_of(). */
lstep_config *sim_options(sim *world, int peer);

/* Each opens a session, closing any earlier one, and returns the first result that is not OK. */
lstep_result sim_open(sim *world, int peer);
lstep_result sim_host(sim *world, int peer);
lstep_result sim_join(sim *world, int peer, int through);
lstep_result sim_join_at(sim *world, int peer, const char *address);
/* sim_add_peer() with these flags added, and sim_join() through the coordinator. Takes no time. */
int sim_add_joiner(sim *world, uint32_t flags);

/* The peer's session, or null, for any call but lstep_poll(), lstep_wait() and lstep_close(). It
 * also makes that peer's clock the current one, so ask anew for each call. */
lstep_session *sim_session(sim *world, int peer);
/* "address:port" of the peer's latest session. */
const char *sim_address(sim *world, int peer);
/* The number that the match gave the peer's latest session, and the way back (or SIM_NOBODY). */
lstep_peer sim_id(const sim *world, int peer);
int sim_peer_with_id(const sim *world, lstep_peer id);
/* Whether it has a session that has had JOINED and not ENDED, and is not leaving. */
bool sim_in_match(const sim *world, int peer);

/* The peer that most of those in the match name as such, or SIM_NOBODY. */
int sim_coordinator(sim *world);
int sim_current_host(sim *world);
/* A peer with a side, in the match, that is not the coordinator; or SIM_NOBODY. */
int sim_any_follower(sim *world);
/* Its lowest side, or LSTEP_PLAYER_NONE. */
lstep_player sim_side(sim *world, int peer);

/* ---- Faults ---- */

lstep_result sim_leave(sim *world, int peer);
void sim_crash(sim *world, int peer);
/* Crashes the peer if it runs, and joins again under the same key through the coordinator or,
 * if it was that, through another peer. */
lstep_result sim_restart(sim *world, int peer);
/* The peer does nothing for so long, while its clock goes on and packets queue up. 0 wakes it. */
void sim_freeze(sim *world, int peer, uint32_t duration_ms);

/* Loses every packet in one direction. Either end may be SIM_EVERYONE. */
void sim_cut(sim *world, int from, int to);
/* The peer is heard by only one other. Unlike with sim_cut(), that is its own trouble alone. */
void sim_fade(sim *world, int peer, int heard_by);
void sim_isolate(sim *world, int peer);
/* Cuts both ways between these peers and the rest. */
void sim_partition(sim *world, const int *group, size_t count);
/* Undoes every cut. */
void sim_heal(sim *world);
/* Either end may be SIM_EVERYONE. */
void sim_set_path(sim *world, int from, int to, sim_path path);

void sim_set_line(sim *world, int peer, sim_line line);
/* The longest that a datagram has waited for any line since the last call. */
uint32_t sim_take_longest_queue_ms(sim *world);

/* The peer gets a new address; behind a NAT, its whole home does. */
void sim_move(sim *world, int peer);
bool sim_has_moved(const sim *world, int peer);
void sim_forget_mappings(sim *world, int peer);
/* From now on only the relay gets datagrams between the two. sim_heal() does not undo it. */
void sim_block(sim *world, int peer, int other);
/* Each server forgets all that it held. */
void sim_stop_service(sim *world);
void sim_start_service(sim *world);
void sim_restart_relay(sim *world);
uint64_t sim_relayed_bytes(const sim *world);
size_t sim_allocation_count(const sim *world);

/* ---- Events ---- */

/* Deep copies of all that a peer's latest session has polled, valid until sim_destroy(). */
size_t sim_event_count(const sim *world, int peer);
const lstep_event *sim_event(const sim *world, int peer, size_t index);
uint64_t sim_event_time_us(const sim *world, int peer, size_t index);
size_t sim_count(const sim *world, int peer, lstep_event_type type);
/* Both are null if there is none. */
const lstep_event *sim_nth(const sim *world, int peer, lstep_event_type type, size_t index);
const lstep_event *sim_last(const sim *world, int peer, lstep_event_type type);
/* Runs until the peer polls another event of this type; null if it does not in time. */
const lstep_event *sim_await(sim *world, int peer, lstep_event_type type, uint32_t timeout_ms);

/* Called for each event after the model game has handled it, before the next poll. */
typedef void sim_listener(void *user, int peer, lstep_session *session, const lstep_event *event);
void sim_listen(sim *world, sim_listener *listener, void *user);

/* Adds a line to the timeline. `peer` may be SIM_NOBODY. */
LSTEP_PRINTF(3, 4) void sim_note(sim *world, int peer, const char *format, ...);

/* ---- The model game ---- */

/* Sets which duties are the test's from now on. `peer` may be SIM_EVERYONE. */
void sim_by_hand(sim *world, int peer, uint32_t duties);
/* Submits a command that the checker follows. Returns its receipt, with ticket 0 if refused. */
lstep_receipt sim_command(sim *world, int peer, lstep_player player, uint32_t create_count,
                          const lstep_id *refs, uint32_t ref_count);
/* The same, for one entity of the peer's lowest side. Returns its provisional ID. */
lstep_id sim_create_object(sim *world, int peer);
/* Whether the author resolves it to a global ID that every peer in the match gave that entity. */
bool sim_survivors_agree_on_id(sim *world, int author, lstep_id provisional);
/* The peer lists items of noise, of these sizes. */
lstep_result sim_set_content(sim *world, int peer, const uint32_t *sizes, size_t count);
/* From now on the peer's game has any content that it is asked for. */
void sim_install_content(sim *world, int peer);
/* The peer's game takes this long over each turn; 0 for no time. Its network keeps up. */
void sim_slow_down(sim *world, int peer, uint32_t turn_ms);
/* lstep_predict(), for this session of the peer and its later ones. */
void sim_predict(sim *world, int peer, const lstep_prediction *prediction);
/* Makes the peer's section "board" wrong, until a START or a snapshot replaces it. */
void sim_corrupt(sim *world, int peer);
uint64_t sim_next_turn(const sim *world, int peer);
uint64_t sim_state_hash(const sim *world, int peer);

/* ---- Memory ---- */

typedef struct sim_heap {
    size_t blocks;
    size_t bytes;
    size_t peak_bytes;
    uint64_t allocations; /* Calls that asked for memory, failed ones included. */
    uint64_t failures;
    uint64_t fail_at;  /* Set it to fail the call that brings `allocations` to this. */
    bool keep_failing; /* And every later one. */
} sim_heap;

/* Counts for all of the peer's sessions. */
sim_heap *sim_heap_of(sim *world, int peer);

/* ---- Messages ---- */

typedef struct sim_message {
    int from;
    int to;
    lstep_lane lane;
    lstep_bytes bytes; /* A tap may point this at other bytes, which are copied on its return. */
} sim_message;

/* Sees each message as a session sends it. Returning false drops it for good, on any lane. */
typedef bool sim_tap(void *user, sim_message *message);
void sim_set_tap(sim *world, sim_tap *tap, void *user);
/* Sends a message on the link that `from` last used to `to`; false if they have none. */
bool sim_inject(sim *world, const sim_message *message);

/* A link with no session behind it, for the test to speak on. */
typedef struct sim_raw {
    int peer;
    bool connected;
    lstep_result closed; /* Why; LSTEP_OK while it is open. */
    LSTEP_ARRAY(lstep_bytes) received;
} sim_raw;

/* Dials from `peer` with the key and password of its sim_options(), closing any session that it
 * has, and runs until the link is connected or closed. Valid until sim_destroy(). */
const sim_raw *sim_raw_dial(sim *world, int peer, int to);
void sim_raw_send(sim *world, const sim_raw *raw, lstep_lane lane, lstep_bytes bytes);

#endif
