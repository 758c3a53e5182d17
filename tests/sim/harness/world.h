/* What the parts of the simulator share. Tests need only sim.h. */
#ifndef SIM_HARNESS_WORLD_H
#define SIM_HARNESS_WORLD_H

#include "sim/checker/checker.h"
#include "sim/game/game.h"
#include "sim/harness/random.h"
#include "sim/network/network.h"

#include "net/net.h"

#include <inttypes.h>
#include <stdio.h>

#define SIM_NEVER UINT64_MAX
#define SIM_FIRST_IP UINT32_C(0x0A000001) /* Peer 0 is at 10.0.0.1. */

enum { SIM_EVENT_TYPES = LSTEP_EVENT_CONTENT + 1, SIM_LATE_MS_MAX = 500, SIM_ROAMING_TIMEOUTS = 8 };

typedef struct sim_record {
    uint64_t time_us;
    const lstep_event *event;
} sim_record;

/* One session, or one raw link. It outlives them, for the checker. */
struct sim_run {
    sim *world;
    sim_peer *peer;
    lstep_session *session;
    sim_datagram *inbox;
    sim_datagram *inbox_last;
    uint64_t read_us;
    uint32_t idle_reads; /* At that same time. */
    lstep_net *raw_net;
    sim_raw *raw;
    lstep_link raw_link;
    uint16_t port;
    uint32_t flags;
    lstep_peer id;
    bool leaving;
    bool ended;
    lstep_result end_result;
    bool troubled_before_end;
    uint64_t wake_us;
    uint32_t restless_steps; /* Steps in a row after which it asked for no sleep. */
    size_t counts[SIM_EVENT_TYPES];
    LSTEP_ARRAY(sim_record) records;
    sim_game game;
    sim_audit audit;
};

typedef struct sim_route {
    sim_path path;
    bool cut;
    bool blocked; /* For good, but not through the relay. */
    lstep_link last_link;
} sim_route;

struct sim_peer {
    int index;
    sim_run *run; /* The latest; never null. */
    lstep_config options;
    lstep_identity identity;
    lstep_allocator allocator;
    sim_heap heap;
    uint32_t by_hand;
    bool has_content;
    uint32_t turn_ms; /* That its game takes over each turn. */
    lstep_prediction prediction;
    char name[16];
    char address[LSTEP_ADDRESS_MAX + 1];
    lstep_ip ip;
    uint8_t moves;
    sim_home *home;
    sim_home own_home;
    sim_line_state line;
    uint64_t clock_origin_us;
    int64_t drift_ppm;
    uint64_t frozen_until_us;
    uint64_t cut_since_us;      /* 0 unless a cut is this peer's trouble. */
    uint64_t troubled_until_us; /* When it was last lost to the others, or may have seemed so. */
    sim_route routes[SIM_PEERS_MAX];
};

struct sim {
    sim_config config;
    uint64_t now_us;
    sim_random random;         /* For scenarios and keys. */
    sim_random network_random; /* Apart, so that traffic does not change a seed's scenario. */
    sim_peer *peers[SIM_PEERS_MAX];
    int peer_count;
    LSTEP_ARRAY(sim_run *) runs;
    LSTEP_ARRAY(void *) kept;
    sim_network network;
    uint16_t next_port;
    bool rough;               /* Some path has been so bad that any peer may have seemed lost. */
    uint64_t disturbed_us;    /* When a cut or such a path was last in force; SIM_NEVER for now. */
    uint32_t longest_trip_ms; /* That any path has had, with its jitter and late packets. */
    uint32_t upsets;          /* Faults, and calls that take a side from its player. */
    bool settling;
    bool strict; /* No test makes the model game's calls for it. */
    sim_tap *tap;
    void *tap_user;
    sim_listener *listener;
    void *listener_user;
    FILE *timeline; /* Null if none is kept. */
    char *timeline_text;
    size_t timeline_size;
    char violation[SIM_VERDICT_BYTES];
    sim_history history;
};

/* memory.c. The simulator's own allocations abort when they fail. */
void *sim_alloc(size_t size);
/* Zeroed or copied memory that lasts as long as the world. */
void *sim_keep(sim *world, size_t size);
void *sim_keep_copy(sim *world, const void *bytes, size_t size);
_Noreturn void sim_out_of_memory(void);
#define SIM_NEED_MEMORY(got) ((got) ? (void)0 : sim_out_of_memory())
// NOLINTNEXTLINE(bugprone-sizeof-expression): arrays of pointers are meant.
#define SIM_PUSH(array, item) SIM_NEED_MEMORY(LSTEP_PUSH(NULL, array, item))
lstep_allocator sim_heap_allocator(sim_heap *heap);

/* timeline.c */
void sim_timeline_open(sim *world);
void sim_timeline_close(sim *world);
void sim_note_event(const sim_run *run, const lstep_event *event);
/* Reports a broken promise. An unwatched world goes on to the end of the step, and then stops. */
LSTEP_PRINTF(3, 4) void sim_violate(sim *world, int peer, const char *format, ...);
#define SIM_REQUIRE(run, condition, ...)                                                           \
    ((condition) ? (void)0 : sim_violate((run)->world, (run)->peer->index, __VA_ARGS__))

static inline bool sim_failed(const sim *world)
{
    return world->violation[0] != '\0';
}

/* records.c */
void sim_record_event(sim_run *run, const lstep_event *event);
void sim_records_free(sim_run *run);

/* peers.c */
sim_peer *sim_peer_at(const sim *world, int peer);
/* Closes the peer's run and gives it an empty one, which becomes current. */
sim_run *sim_new_run(sim *world, int peer);
void sim_close_run(sim_run *run);
uint32_t sim_silence_ms(const sim *world);

/* faults.c */
void sim_trouble(sim_run *run);
/* One way, with the two peers' distances. */
uint32_t sim_delay_ms(const sim *world, int from, int to);
/* The most that the library's unit of waiting may have grown to, from the paths so far. */
uint32_t sim_timeout_ms(const sim *world);
void sim_judge_path(sim *world, sim_path path);

/* messages.c */
/* Null unless the run has an open net. */
lstep_net *sim_net_of(const sim_run *run);
/* Puts the tap between a session's protocol and its net. */
void sim_watch_messages(const sim_run *run);

static inline uint32_t sim_datagram_bytes_max(const sim *world)
{
    return world->config.datagram_bytes_max ? world->config.datagram_bytes_max
                                            : LSTEP_DATAGRAM_BYTES_MAX + LSTEP_RELAY_OVERHEAD;
}

/* raw.c */
void sim_raw_step(sim_run *run);

/* fakes/clock.c. The library's clock and random bytes take no context, so one run is current. */
void sim_enter_world(sim *world);
sim *sim_current_world(void);
void sim_enter(sim_run *run);
sim_run *sim_current(void);
/* Has the run woken after this long by its own clock. */
void sim_sleep(sim_run *run, uint64_t duration_us);
uint64_t sim_local_us(const sim_peer *peer, uint64_t world_us);

#endif
