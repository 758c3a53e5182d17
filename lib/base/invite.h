/* The words that the protocol and the rendezvous client share. The protocol only keeps and compares
 * an invite; lib/rendezvous makes and signs with it. */
#ifndef LSTEP_BASE_INVITE_H
#define LSTEP_BASE_INVITE_H

#include "base/failure.h"
#include "base/link.h"

/* The start of a hash of the invite's public signing key. The service knows a match by it. */
typedef struct lstep_invite_id {
    uint8_t bytes[12];
} lstep_invite_id;

static inline bool lstep_same_invite_id(const lstep_invite_id *a, const lstep_invite_id *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

static inline bool lstep_invite_id_is_set(const lstep_invite_id *id)
{
    return !lstep_same_invite_id(id, &(lstep_invite_id){{0}});
}

enum { LSTEP_INVITE_SECRET_BITS = 40 };

/* What a code holds. Zeros for none. */
typedef struct lstep_invite {
    lstep_invite_id id;
    uint64_t secret; /* Never 0. It travels only inside a match's links. */
} lstep_invite;

/* Lets a peer be listed under an invite. */
typedef struct lstep_invite_key {
    lstep_invite_id id;
    lstep_key seed; /* Of the signing key. */
} lstep_invite_key;

/* This peer's place in its match, as far as the network needs to know. */
typedef struct lstep_presence {
    lstep_invite_id id;
    lstep_invite_key key; /* Of use only if it has the same ID. */
    uint64_t epoch;
    lstep_address seen;     /* Where the coordinator hears it from. */
    uint32_t round_trip_us; /* A bound on those between players. */
    bool is_joining;
    bool is_led; /* It has a coordinator to carry introductions. */
    bool coordinates;
    bool is_standby;  /* Or it is about to coordinate. */
    bool is_stranded; /* It has reached no coordinator for a while. */
} lstep_presence;

enum { LSTEP_LISTED_MAX = 3 };

/* What the service has said of a code. */
typedef struct lstep_lookup {
    bool is_answered;
    bool is_settled;       /* If nobody is listed, there is no use in waiting. */
    lstep_failure trouble; /* With the service, or with a relay that this peer must have. */
    bool is_hopeless;      /* That trouble will not pass. */
    size_t count;
    lstep_destination listed[LSTEP_LISTED_MAX]; /* The coordinator first. */
} lstep_lookup;

#endif
