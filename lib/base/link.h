/* The words that the protocol and the network share. */
#ifndef LSTEP_BASE_LINK_H
#define LSTEP_BASE_LINK_H

#include "base/address.h"

enum {
    LSTEP_PROTOCOL_VERSION = 2,
    LSTEP_DATAGRAM_BYTES_MAX = 1200, /* Of UDP payload, on every lane. */
    LSTEP_QUICK_BYTES_MAX = 1140,    /* What is left of that for a message on the quick lane. */
    LSTEP_STRANGER_BYTES_MAX = 2048  /* The longest message on a link whose limit is not raised. */
};

/* A connection to one other program. Never reused; 0 is none. */
typedef uint32_t lstep_link;

typedef enum lstep_lane {
    LSTEP_LANE_QUICK,    /* May be lost or reordered; never repeated. */
    LSTEP_LANE_RELIABLE, /* Whole and in order. */
    LSTEP_LANE_BULK      /* Whole and in order, apart from the reliable lane and behind it. */
} lstep_lane;

typedef struct lstep_key {
    uint8_t bytes[LSTEP_KEY_BYTES];
} lstep_key;

static inline bool lstep_same_key(const lstep_key *a, const lstep_key *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

static inline bool lstep_key_is_set(const lstep_key *key)
{
    return !lstep_same_key(key, &(lstep_key){{0}});
}

/* Whom to dial, and where. */
typedef struct lstep_destination {
    lstep_key key; /* Zeros for whoever answers. */
    lstep_addresses addresses;
    size_t given_count; /* The first few came from the game, and are kept to while they work. */
} lstep_destination;

/* What two peers tell each other, by way of a third, to open a path through their NATs. */
typedef struct lstep_introduction {
    uint64_t token; /* The asker's. It comes back in the answer and in each punch. */
    bool is_answer;
    bool wants_punches;       /* The asker is sending to the other's NAT by now. */
    bool wants_relay_punches; /* To the asker's relayed addresses too. */
    lstep_bytes addresses;    /* The sender's, packed. */
} lstep_introduction;

#endif
