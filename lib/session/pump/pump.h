/* Drives the protocol from the network and the clock, on its own thread or from lstep_poll(), and
 * trades inputs and outputs with the game's thread. */
#ifndef LSTEP_SESSION_PUMP_PUMP_H
#define LSTEP_SESSION_PUMP_PUMP_H

#include "base/owners.h"
#include "net/net.h"
#include "platform/thread.h"
#include "session/pump/outreach.h"

/* All that the two threads share, under the lock. */
typedef struct lstep_exchange {
    lstep_queue inputs;
    lstep_game_position game;
    lstep_failure abort;
    struct {
        uint32_t delay_ms, jitter_ms, loss_percent;
        bool is_new;
    } simulated;
    bool woken;
    bool stop;

    lstep_outputs out;
    lstep_stats counts;
    lstep_link_paths paths;
    lstep_addresses own_addresses;
    bool fresh; /* There is something that the game has not collected. */
} lstep_exchange;

typedef LSTEP_OWNED_BY_PUMP struct lstep_pump {
    const lstep_allocator *allocator;
    lstep_thread thread;
    uint64_t process_id; /* Of the process that opened it. */
    lstep_exchange shared;
    lstep_net *net; /* Null offline. */
    lstep_core *core;
    lstep_queue taken;
    lstep_game_position game;
    uint64_t stepped_us;
    uint64_t due_us;
    lstep_outreach outreach;
} lstep_pump;

/* Comes first, unless the session is offline. */
lstep_result lstep_pump_open_net(lstep_pump *pump, const lstep_net_options *options,
                                 lstep_failure *failure);
/* Makes the core. */
bool lstep_pump_open(lstep_pump *pump, const lstep_allocator *allocator,
                     const lstep_profile *profile, int64_t *large_snapshots);
bool lstep_pump_start_thread(lstep_pump *pump);
/* Whether this process is a forked child of the one that opened it. The child has no thread, and
 * its copy of the lock may be held for ever, so it may only close the pump. */
bool lstep_pump_is_inherited(const lstep_pump *pump);
void lstep_pump_close(lstep_pump *pump);

/* Called by the game's thread only if there is no other. */
void lstep_pump_step(lstep_pump *pump);

/* The rest are for the game's thread. */

/* An input that is not `urgent` goes with the next step, whenever that is. */
bool lstep_pump_post(lstep_pump *pump, lstep_input_type type, const void *header,
                     size_t header_size, lstep_bytes body, bool urgent);
/* Adds the new outputs to `out`; false when memory runs out. */
bool lstep_pump_collect(lstep_pump *pump, lstep_outputs *out, lstep_game_position game);
void lstep_pump_abort(lstep_pump *pump, const lstep_failure *cause);
void lstep_pump_simulate(lstep_pump *pump, const lstep_config *config);
void lstep_pump_peek(lstep_pump *pump, lstep_status *status, lstep_stats *counts);
/* The best of the links to the holder of a key; of kind NONE if there is none. */
lstep_link_path lstep_pump_path_to(lstep_pump *pump, const lstep_key *key);
lstep_addresses lstep_pump_own_addresses(lstep_pump *pump);

/* True as soon as there is something to collect; false at `until_us`. */
bool lstep_pump_wait(lstep_pump *pump, uint64_t until_us);

#endif
