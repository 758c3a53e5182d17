/* What passes between the protocol and the session: inputs from the game, outputs for it, and the
 * ports to the network. */
#ifndef LSTEP_PROTOCOL_IO_H
#define LSTEP_PROTOCOL_IO_H

#include "base/invite.h"
#include "base/queue.h"
#include "match/flat_entry.h"
#include "wire/items.h"
#include "wire/packets.h"

#include <lockstep/events.h>

/* The network. None of these calls back into the protocol. */
typedef struct lstep_ports {
    void *user;
    size_t quick_bytes_max;
    lstep_link (*dial)(void *user, const lstep_destination *destination);
    void (*trust)(void *user, lstep_link link, size_t message_bytes_max);
    void (*hang_up)(void *user, lstep_link link);
    void (*send)(void *user, lstep_link link, lstep_lane lane, lstep_bytes message);
    size_t (*backlog)(void *user, lstep_link link);
    void (*learn)(void *user, const lstep_key *key, const lstep_addresses *addresses);
    void (*introduce)(void *user, const lstep_key *from, const lstep_introduction *introduction,
                      const lstep_addresses *known);
    /* These three need what the protocol lacks: a system's call, and ciphers. */
    void (*write_address)(const lstep_address *address, char text[LSTEP_ADDRESS_MAX + 1]);
    void (*make_invite)(lstep_invite *invite, lstep_invite_key *key);
    void (*digest)(lstep_hasher *hasher, lstep_bytes bytes, lstep_digest *digest);
    int64_t *large_snapshots; /* The session's count, for lstep_blob_for_snapshot(). */
} lstep_ports;

/* A place from which a peer can run the log. The world is the game's snapshot if the state is of a
 * running match, the save if it is of one about to resume, and otherwise null. */
typedef struct lstep_checkpoint {
    uint64_t index;
    uint64_t next_turn; /* Set if the world is a snapshot. */
    lstep_blob *state;  /* A serialised match. */
    lstep_blob *world;
} lstep_checkpoint;

lstep_checkpoint lstep_checkpoint_retain(const lstep_checkpoint *checkpoint);
void lstep_checkpoint_release(lstep_checkpoint *checkpoint);

/* What a message counts for against its sender's allowance: 250 KB or 1,000 messages a second. */
enum { LSTEP_MESSAGE_BURST_US = 4000000 };

static inline uint64_t lstep_message_cost_us(size_t size)
{
    return lstep_max(1000, size * 4);
}

/* A sender may add a message while those that are not yet delivered weigh less than this. */
enum { LSTEP_MESSAGE_WINDOW_BYTES = 1280 << 10 };

static inline size_t lstep_message_weight(size_t item_size)
{
    return item_size + 128;
}

/* Inputs, from the game. Each comment gives what the record holds. */
typedef enum lstep_input_type {
    LSTEP_INPUT_ITEM,         /* lstep_item_input, then the encoded item. */
    LSTEP_INPUT_LEAVE,        /* The same for the request to leave. */
    LSTEP_INPUT_CHECKPOINT,   /* lstep_checkpoint_input, which owns its blobs. */
    LSTEP_INPUT_CONTENT_LIST, /* A pointer to the blob, or null; it owns a reference. */
    LSTEP_INPUT_CONTENT,      /* lstep_content_input, which owns its blob. */
    LSTEP_INPUT_PRESENT,      /* lstep_present */
    LSTEP_INPUT_CONTINUE
} lstep_input_type;

/* `resets` counts the times that this peer has lost turns. What its game did before it knew of a
 * loss may rest on those turns, and is thrown away. */
typedef struct lstep_item_input {
    lstep_item_head head;
    uint64_t resets;
} lstep_item_input;

typedef struct lstep_checkpoint_input {
    lstep_checkpoint checkpoint;
    uint64_t resets;
} lstep_checkpoint_input;

/* The game's answer for one item of content. */
typedef struct lstep_content_input {
    lstep_blob *bytes; /* The protocol may write to it until it has said that it is ready. */
    lstep_content content;
    uint64_t serial;
    bool is_given;
} lstep_content_input;

typedef struct lstep_content_news {
    uint64_t serial;
    lstep_content_state state;
    lstep_peer from;
    uint64_t done_bytes;
} lstep_content_news;

/* How far a predicting game has got, in case it has to tell a new coordinator. */
typedef struct lstep_present {
    uint64_t aim;
    bool is_stalled; /* At the end of its window. */
} lstep_present;

/* Outputs, for the game. The first three keep the log's order; the rest are notices, which may
 * overtake them. */
typedef enum lstep_output_type {
    LSTEP_OUTPUT_ENTRY,   /* When it arrived, as a uint64_t; then an lstep_flat_entry. */
    LSTEP_OUTPUT_TURN,    /* The same for a turn. */
    LSTEP_OUTPUT_JUMP,    /* lstep_jump, which owns its blobs. */
    LSTEP_OUTPUT_MESSAGE, /* The sender, as a uint64_t; then the bytes. */
    LSTEP_OUTPUT_MISSED,  /* lstep_missed */
    LSTEP_OUTPUT_WAITING, /* lstep_wait_list */
    LSTEP_OUTPUT_PINGS,   /* lstep_pings */
    LSTEP_OUTPUT_CUT_OFF,
    LSTEP_OUTPUT_RECONNECTED,
    LSTEP_OUTPUT_PROGRESS, /* lstep_progress */
    LSTEP_OUTPUT_CONTENT,  /* lstep_content_news */
    LSTEP_OUTPUT_INVITE,   /* lstep_invite_info */
    LSTEP_OUTPUT_HINT,     /* The sender, as a uint64_t; then an encoded item. */
    LSTEP_OUTPUT_LOG       /* lstep_failure */
} lstep_output_type;

/* The ordered outputs go on from a checkpoint. */
typedef struct lstep_jump {
    lstep_checkpoint checkpoint;
    lstep_peer self;
    bool preview; /* Only shows the match to a joiner; the real checkpoint follows. */
    uint64_t resets;
    lstep_epoch_start loss; /* Where the lost turns began, if `resets` has risen. */
} lstep_jump;

/* What an output counts for against the bounds on unread ones. */
static inline uint64_t lstep_output_weight(size_t size)
{
    return size + sizeof(lstep_slot) + sizeof(uint64_t);
}

/* What is sent this long before a deadline makes it, in spite of a little more jitter. */
enum { LSTEP_DEADLINE_MARGIN_US = 2000 };

/* Clock mode: by when, on this peer's clock, something must leave to be sealed in each turn. */
typedef struct lstep_schedule {
    uint64_t period_us;     /* 0 while there is no schedule, as in a pause. */
    int64_t origin_us;      /* The deadline of turn 0. */
    uint64_t next_turn;     /* Of this peer's log. */
    uint32_t repeats_us;    /* From an aimed item's first copy to its last. */
    uint32_t round_trip_us; /* From a deadline until that turn is here. */
    uint32_t lead_us;       /* A coordinator predicts this far ahead, as its median player does. */
    uint32_t withheld_us;   /* With no hints, its game gets each turn no sooner than that player. */
} lstep_schedule;

typedef struct lstep_status {
    lstep_schedule schedule;
    uint64_t resets;
    uint64_t commit_index;
    uint64_t turns_told;
    uint64_t skip_to; /* By weight: a jump has overtaken the entries that were output before it. */
    uint32_t round;   /* The committed match's; 0 in the lobby. */
    uint64_t messages_delivered; /* By weight. */
    lstep_peer next_peer;        /* The committed match's, which the view may lag far behind. */
    bool caught_up;              /* The outputs hold all that is known to be committed. */
    bool throttled;              /* More outputs wait for the game to read. */
    bool ended;
    uint32_t round_trip_us;
    uint32_t loss_ppm;
    uint64_t packets_dropped[LSTEP_DROP_REASONS_MAX];
} lstep_status;

typedef struct lstep_outputs {
    lstep_queue ordered;
    lstep_queue notices;
    lstep_status status;
    lstep_failure ending; /* Outside the queues, as it may be the lack of memory. */
} lstep_outputs;

/* A running total for each of the two queues. */
typedef struct lstep_output_weights {
    uint64_t ordered;
    uint64_t notices;
} lstep_output_weights;

/* How far the game has come. */
typedef struct lstep_game_position {
    lstep_output_weights read;
    uint32_t round; /* 0 until it has had START. */
    uint64_t next_turn;
} lstep_game_position;

/* Each releases the blobs in a queue, and frees it. */
void lstep_inputs_free(lstep_queue *inputs);
void lstep_ordered_outputs_free(lstep_queue *outputs);

#endif
