/* What every part of the protocol needs: who this peer is, the time, randomness and the outputs. */
#ifndef LSTEP_PROTOCOL_CONTEXT_H
#define LSTEP_PROTOCOL_CONTEXT_H

#include "base/assert.h"
#include "base/owners.h"
#include "protocol/io.h"

typedef enum lstep_role {
    LSTEP_ROLE_JOINING,
    LSTEP_ROLE_FOLLOWER, /* Also while it seeks a coordinator, or stands for election. */
    LSTEP_ROLE_COORDINATOR,
    LSTEP_ROLE_ENDED
} lstep_role;

typedef LSTEP_OWNED_BY_CONTEXT struct lstep_context {
    const lstep_allocator *allocator;
    lstep_ports ports;
    lstep_profile profile;
    lstep_packed_addresses own_addresses;
    lstep_invite_key invite_key; /* The latest that it has been given. */
    lstep_peer self;
    lstep_role role;
    uint64_t leaving_us; /* Since when; 0 while it stays. */
    uint64_t random;
    uint32_t last_token;

    uint64_t now_us;
    uint64_t due_us;
    uint64_t
        woke_us; /* When it last came out of a freeze, which spoils round trips that span it. */
    /* The longest gap in a stream of heartbeats, which does not depend on the round trip. */
    uint64_t silence_us;

    lstep_outputs out;
    lstep_output_weights posted;
    lstep_game_position game;
} lstep_context;

void lstep_context_init(lstep_context *context, const lstep_allocator *allocator,
                        const lstep_ports *ports, const lstep_profile *profile, uint64_t seed,
                        uint64_t now_us);
void lstep_context_free(lstep_context *context);
/* Moves the time on. Returns how long it is since the last step. */
uint64_t lstep_context_begin(lstep_context *context, uint64_t now_us, lstep_game_position game);
void lstep_context_set_self(lstep_context *context, lstep_peer self);
void lstep_context_set_role(lstep_context *context, lstep_role role);
void lstep_context_set_silence(lstep_context *context, uint32_t silence_ms);
void lstep_context_set_addresses(lstep_context *context, const lstep_addresses *own);
void lstep_context_set_invite_key(lstep_context *context, const lstep_invite_key *key);
void lstep_context_begin_leaving(lstep_context *context);
void lstep_context_set_status(lstep_context *context, const lstep_status *status);
lstep_outputs *lstep_context_outputs(lstep_context *context);

static inline lstep_bytes lstep_own_addresses(const lstep_context *context)
{
    return (lstep_bytes){context->own_addresses.data, context->own_addresses.size};
}

static inline bool lstep_is_alive(const lstep_context *context)
{
    return context->role != LSTEP_ROLE_ENDED;
}

static inline bool lstep_coordinates(const lstep_context *context)
{
    return context->role == LSTEP_ROLE_COORDINATOR;
}

/* Eight in each silence: at 10% loss, all are lost once in 10^8. */
static inline uint64_t lstep_heartbeat_us(const lstep_context *context)
{
    return lstep_min(context->silence_us / 8, 125000);
}

/* Time enough to hear a peer that is running. It bounds the waits that cost only patience, which
 * need not grow with a long silence_ms. */
static inline uint64_t lstep_eight_heartbeats_us(const lstep_context *context)
{
    return 8 * lstep_heartbeat_us(context);
}

/* Whether a time has come; if not, the next step is due by then. */
bool lstep_is_due(lstep_context *context, uint64_t at_us);
void lstep_wake_at(lstep_context *context, uint64_t at_us);
/* True every `interval_us`, by the timer given. */
bool lstep_every(lstep_context *context, uint64_t *timer_us, uint64_t interval_us);

uint64_t lstep_draw(lstep_context *context);
/* Names a stream, a transfer or a round of pre-votes. Each is higher than the last. */
uint32_t lstep_new_token(lstep_context *context);

/* Ends the session. Nothing is freed, so callers may go on to return normally. */
LSTEP_PRINTF(3, 4)
void lstep_end(lstep_context *context, lstep_result result, const char *format, ...);
/* Ends it in the words that suit a departure. */
void lstep_end_departed(lstep_context *context, lstep_result end_reason);

/* Passes an allocation's outcome on, and ends the session if it failed. */
static inline bool lstep_allocated(lstep_context *context, bool allocated)
{
    if (!allocated)
        lstep_end(context, LSTEP_ERR_MEMORY, "out of memory");
    return allocated;
}

/* Whether the game has so many ordered outputs unread that the rest should wait in the log. */
bool lstep_outputs_are_full(const lstep_context *context);
/* Adds an unset ordered output; null if the session has ended. */
void *lstep_output_ordered(lstep_context *context, lstep_output_type type, size_t size);
/* False if it is dropped, as all but changes of state are while the game has 4 MiB unread.
 */
bool lstep_output_notice(lstep_context *context, lstep_output_type type, const void *header,
                         size_t header_size, lstep_bytes body);
LSTEP_PRINTF(3, 4)
void lstep_output_line(lstep_context *context, lstep_result result, const char *format, ...);

#endif
