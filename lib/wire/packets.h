/* The messages that cross a link. docs/contributing/wire.md describes each. */
#ifndef LSTEP_WIRE_PACKETS_H
#define LSTEP_WIRE_PACKETS_H

#include "base/queue.h"
#include "wire/decoder.h"

typedef enum lstep_packet_type {
    /* With a peer that is not in the match yet. */
    LSTEP_PACKET_JOIN = 0,
    LSTEP_PACKET_REFUSE = 1,
    LSTEP_PACKET_REDIRECT = 2,
    LSTEP_PACKET_WELCOME = 3,
    LSTEP_PACKET_DEFER = 4,
    /* From a peer that sends a welcome or a checkpoint. */
    LSTEP_PACKET_PROGRESS = 5,
    /* On a link that a FOLLOW has tied to a stream. */
    LSTEP_PACKET_DOWN = 6,
    LSTEP_PACKET_UP = 7,
    LSTEP_PACKET_COMPRESSED = 8,
    LSTEP_PACKET_WAITING = 9,
    LSTEP_PACKET_PINGS = 10,
    LSTEP_PACKET_FORWARD = 11,
    LSTEP_PACKET_RECEIPT = 12,
    LSTEP_PACKET_DELIVERED = 13,
    LSTEP_PACKET_ADDRESSES = 14,
    LSTEP_PACKET_REACH = 15,
    LSTEP_PACKET_INTRODUCE = 16,
    /* Between any two members, with an envelope. */
    LSTEP_PACKET_FOLLOW = 17,
    LSTEP_PACKET_SYNC = 18,
    LSTEP_PACKET_PRE_VOTE = 19,
    LSTEP_PACKET_COORDINATOR = 20,
    LSTEP_PACKET_REQUEST_VOTE = 21,
    LSTEP_PACKET_VOTE = 22,
    LSTEP_PACKET_REMOVED = 23,
    LSTEP_PACKET_FETCH = 24,
    LSTEP_PACKET_OFFER = 25,
    LSTEP_PACKET_CHUNK = 26,
    LSTEP_PACKET_INVITE_KEY = 27,
    LSTEP_PACKET_PULL = 28,
    LSTEP_PACKET_LACK = 29,
    LSTEP_PACKET_STOP = 30,
    LSTEP_PACKET_STATUS = 31,
    /* With no envelope again. The link's key tells whose a hint is. */
    LSTEP_PACKET_HINT = 32,
    LSTEP_PACKET_REPORT_WANTED = 33
} lstep_packet_type;

enum { LSTEP_PACKET_TYPES = LSTEP_PACKET_REPORT_WANTED + 1 };

typedef enum lstep_sync_result {
    LSTEP_SYNC_STREAM = 0,        /* The follower's log is a prefix; entries follow. */
    LSTEP_SYNC_CHECKPOINT = 1,    /* The entries that it needs are gone. */
    LSTEP_SYNC_CUT = 2,           /* Its log parts from this one where `cut` begins. */
    LSTEP_SYNC_UNKNOWN_EPOCH = 3, /* Its last epoch is not in this log at all. */
    LSTEP_SYNC_RESTART = 4        /* The token names no stream. */
} lstep_sync_result;

enum {
    LSTEP_FLOW_HEADER_BYTES_MAX = 64,
    LSTEP_CHUNK_BYTES = 32 << 10,
    LSTEP_COMPRESSED_BYTES_MAX = 128 << 10,
    LSTEP_PINGS_MAX = 32,
    LSTEP_LOSS_SCALE = 63 /* A loss of 100%, so that it shares a byte with a flag. */
};

/* DOWN and UP. A HINT has only the items. */
typedef struct lstep_flow {
    uint32_t token;
    uint16_t serial; /* Counts the quick datagrams from 1, skipping 0, which marks other lanes. */
    uint32_t stamp_us;
    uint32_t echo_us; /* The latest stamp heard, or 0. */
    uint32_t held_us; /* Since it was heard. */
    uint8_t loss;
    bool gap;
    uint64_t ack;
    uint64_t commit_index;
    uint64_t first;
    size_t count;
    const lstep_queue *source; /* Writing: holds the `count` items numbered from `first`. */
    lstep_reader items;        /* Reading: take them with lstep_flow_next(). */
} lstep_flow;

typedef struct lstep_join_packet {
    uint32_t version; /* If it is not ours, nothing after it is read. */
    char game[LSTEP_NAME_MAX + 1];
    lstep_profile profile;  /* Its address is the one dialled; the link proves the key. */
    uint32_t round_trip_us; /* As the joiner estimates it from the handshake. */
    uint64_t invite_secret; /* 0 if it joins by an address. */
    lstep_bytes addresses;
} lstep_join_packet;

typedef struct lstep_redirect_packet {
    lstep_key key;
    lstep_bytes addresses;
} lstep_redirect_packet;

typedef struct lstep_reach_packet {
    lstep_peer next_peer; /* Later members are not counted. */
    uint32_t unreached;
} lstep_reach_packet;

typedef struct lstep_introduce_packet {
    lstep_peer peer; /* To whom or, from the coordinator, from whom. */
    lstep_introduction introduction;
} lstep_introduce_packet;

typedef struct lstep_wait_list {
    uint32_t round;
    uint64_t turn;
    uint32_t deadline_ms;
    bool loading;
    uint8_t players[LSTEP_SIDES_MAX / 8]; /* A bit for each side from 128. */
} lstep_wait_list;

/* A message on its way to one receiver; or word that messages up to this one have been skipped. */
typedef struct lstep_message_head {
    uint64_t run;     /* The sender's. */
    uint64_t number;  /* Among all that the sender has sent. */
    uint64_t ordinal; /* Among those that it has sent to this receiver. */
    lstep_peer from;
    bool skipped;
} lstep_message_head;

/* A peer's newest snapshot; zeros if it has none that it would offer. */
typedef struct lstep_snapshot_mark {
    uint64_t index;
    uint64_t next_turn;
} lstep_snapshot_mark;

/* For a lag or a count of missing bytes that the coordinator has not been told, as just after a
 * failover. The receiver keeps what it knew. */
#define LSTEP_PING_UNKNOWN UINT32_MAX

typedef struct lstep_pings {
    uint32_t between_players_us; /* A bound on the round trip between any two. */
    uint32_t between_peers_us;   /* The same with observers. */
    uint64_t next_turn;
    lstep_snapshot_mark snapshot;
    uint64_t kept_index; /* Of a checkpoint that somebody is fetching; or 0. */
    uint32_t content_list_id;
    size_t count;
    lstep_peer peers[LSTEP_PINGS_MAX];
    uint32_t round_trips_us[LSTEP_PINGS_MAX];
    uint32_t lags_turns[LSTEP_PINGS_MAX];
    uint32_t content_bytes_missing[LSTEP_PINGS_MAX];
} lstep_pings;

typedef struct lstep_envelope {
    uint64_t lineage;
    lstep_peer from;
    lstep_peer to;
    uint32_t stamp_us; /* These three are as in a flow. */
    uint32_t echo_us;
    uint32_t held_us;
} lstep_envelope;

typedef struct lstep_refuse_packet {
    lstep_result result;
    lstep_bytes text;
} lstep_refuse_packet;

typedef struct lstep_welcome_packet {
    lstep_peer peer;
    lstep_bytes state;
} lstep_welcome_packet;

typedef struct lstep_compressed_packet {
    uint64_t size; /* Before compression. */
    lstep_bytes bytes;
} lstep_compressed_packet;

typedef struct lstep_forward_packet {
    uint32_t token;
    uint64_t index; /* Among those for this receiver. */
    lstep_message_head head;
    lstep_bytes bytes;
} lstep_forward_packet;

typedef struct lstep_receipt_packet {
    uint32_t token;
    uint64_t index;
} lstep_receipt_packet;

typedef struct lstep_delivered_packet {
    uint64_t number;
    bool skipped; /* Some have not reached every addressee. */
} lstep_delivered_packet;

typedef struct lstep_follow_packet {
    uint32_t token;
    uint64_t promised;
    lstep_log_end log_end;
    bool copying; /* A candidate, which only copies the log. */
} lstep_follow_packet;

typedef struct lstep_sync_packet {
    uint32_t token;
    uint64_t epoch;
    lstep_sync_result result;
    lstep_epoch_start cut;
} lstep_sync_packet;

typedef struct lstep_pre_vote_packet {
    uint32_t token;
    bool standing; /* If not, it only asks who coordinates. */
    bool forking;  /* It is about to fork the match. */
} lstep_pre_vote_packet;

typedef struct lstep_coordinator_packet {
    uint64_t epoch;
    uint64_t parent; /* The lineage that this one forked from. */
    bool unasked;    /* No game called for that fork. */
    lstep_peer peer; /* None if the sender knows of none. */
    lstep_key key;
    lstep_address address;
} lstep_coordinator_packet;

typedef struct lstep_vote_packet {
    uint32_t token; /* Of the PRE_VOTE that it answers. */
    uint64_t promised;
    lstep_log_end log_end;
    bool binding; /* It answers a REQUEST_VOTE, and `promised` is that ballot. */
} lstep_vote_packet;

typedef struct lstep_removed_packet {
    lstep_result end_reason;
    uint64_t commit_index;
} lstep_removed_packet;

typedef struct lstep_fetch_packet {
    uint32_t token;
    uint64_t least_index;
    uint64_t held_index; /* Of the checkpoint that the fetcher has part of; or 0. */
} lstep_fetch_packet;

typedef struct lstep_offer_packet {
    uint32_t token;
    uint64_t size; /* Of the world. */
    lstep_bytes state;
    lstep_digest digest;
} lstep_offer_packet;

/* A link carries one transfer of each at a time. */
typedef enum lstep_cargo { LSTEP_CARGO_WORLD = 0, LSTEP_CARGO_CONTENT = 1 } lstep_cargo;

enum { LSTEP_CARGOES = LSTEP_CARGO_CONTENT + 1 };

typedef struct lstep_pull_packet {
    uint32_t token;
    lstep_cargo cargo;
    lstep_digest digest;
    uint64_t size;
    uint64_t offset;
} lstep_pull_packet;

typedef struct lstep_status_packet {
    uint32_t round; /* These two are its game's. */
    uint64_t next_turn;
    lstep_snapshot_mark snapshot;
    bool is_fetching;
    uint64_t held_index; /* Of the checkpoint that it is fetching, once it knows. */
    uint64_t held_bytes;
    uint32_t content_list_id;
    uint32_t content_bytes_missing;
} lstep_status_packet;

typedef struct lstep_chunk_packet {
    uint32_t token;
    uint64_t size; /* Before compression. */
    lstep_bytes bytes;
} lstep_chunk_packet;

typedef struct lstep_packet {
    lstep_packet_type type;
    lstep_envelope envelope; /* From FOLLOW up to HINT. */
    /* PROGRESS has no fields. The largest is first, so that an initialiser clears them all. */
    union {
        lstep_pings pings;
        lstep_join_packet join;
        lstep_refuse_packet refuse;
        lstep_redirect_packet redirect;
        lstep_bytes addresses;
        lstep_reach_packet reach;
        lstep_introduce_packet introduce;
        lstep_invite_key invite_key;
        uint32_t defer_ms;
        lstep_welcome_packet welcome;
        lstep_flow flow;
        lstep_compressed_packet compressed;
        lstep_wait_list waiting;
        lstep_forward_packet forward;
        lstep_receipt_packet receipt;
        lstep_delivered_packet delivered;
        lstep_follow_packet follow;
        lstep_sync_packet sync;
        lstep_pre_vote_packet pre_vote;
        lstep_coordinator_packet coordinator;
        uint64_t ballot; /* REQUEST_VOTE */
        uint64_t turn;   /* REPORT_WANTED */
        lstep_vote_packet vote;
        lstep_removed_packet removed;
        lstep_fetch_packet fetch;
        lstep_offer_packet offer;
        lstep_chunk_packet chunk;
        lstep_pull_packet pull;
        uint32_t token; /* LACK, STOP */
        lstep_status_packet status;
    };
} lstep_packet;

static inline bool lstep_packet_has_envelope(const lstep_packet *packet)
{
    return packet->type >= LSTEP_PACKET_FOLLOW && packet->type < LSTEP_PACKET_HINT;
}

/* Replaces what `out` holds; false when memory runs out. The packet keeps its values. */
bool lstep_packet_encode(lstep_buffer *out, lstep_packet *packet);

/* The packet points into the bytes and the parser. */
lstep_result lstep_packet_decode(lstep_parser *parser, lstep_bytes bytes, lstep_packet *packet);

static inline lstep_bytes lstep_flow_next(lstep_flow *flow)
{
    return lstep_read_bytes(&flow->items, SIZE_MAX);
}

#endif
