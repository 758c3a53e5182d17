/* A TURN client, with one allocation. It has no socket or clock: it is given the server's datagrams
 * and the time, and sends through an outlet. */
#ifndef LSTEP_RELAY_RELAY_H
#define LSTEP_RELAY_RELAY_H

#include "relay/account.h"
#include "relay/stun.h"
#include "transport/outlet.h"

typedef enum lstep_relay_state {
    LSTEP_RELAY_IDLE,
    LSTEP_RELAY_ALLOCATING,
    LSTEP_RELAY_CLEARING, /* Deletes what an earlier run on this port has left. */
    LSTEP_RELAY_ALLOCATED,
    LSTEP_RELAY_MOVING /* Takes the allocation over from this peer's last address. */
} lstep_relay_state;

/* A request, which is repeated until it is answered. */
typedef struct lstep_relay_request {
    lstep_stun_id id;
    uint64_t due_us;
    unsigned tries; /* 0 while none is under way. */
    unsigned challenges;
} lstep_relay_request;

/* A permission for an IP address, or a channel to an address and port. */
typedef struct lstep_relay_grant {
    lstep_address peer;
    uint16_t channel; /* 0 for a permission. */
    uint64_t wanted_until_us;
    uint64_t held_until_us;
    uint64_t bound_until_us; /* The server may know its channel until then. */
    lstep_relay_request request;
} lstep_relay_grant;

typedef struct lstep_stun_text {
    size_t size;
    uint8_t data[LSTEP_STUN_TEXT_BYTES_MAX];
} lstep_stun_text;

/* Zero, with the outlet set, is ready for use. */
typedef struct lstep_relay {
    lstep_outlet *outlet; /* Has the time and the allocator. */
    lstep_relay_account latest;
    lstep_relay_account account; /* An allocation keeps the one that it was made with. */
    size_t server;               /* Which of its addresses last answered. */
    lstep_relay_state state;
    bool is_wanted;
    bool lacks_mobility;
    bool lacks_dual;
    unsigned failures;
    unsigned clearings;        /* Since the last allocation. */
    uint64_t trusted_until_us; /* Until then the allocation is not taken for another's. */
    lstep_failure failure;     /* Why there is no allocation. */

    lstep_stun_text realm;
    lstep_stun_text nonce;
    lstep_stun_text ticket;
    lstep_stun_key key;
    lstep_relay_request request;
    uint64_t expires_us;
    lstep_address relayed[2]; /* None unless allocated. */

    LSTEP_ARRAY(lstep_relay_grant) grants;
    uint16_t channels_made;
    uint64_t grants_due_us;
} lstep_relay;

/* allocation.c */

void lstep_relay_set_account(lstep_relay *relay, const lstep_relay_account *account);
/* Makes the allocation once there is an account, or gives it up. */
void lstep_relay_want(lstep_relay *relay, bool is_wanted);
/* This peer's address may have changed. */
void lstep_relay_recheck(lstep_relay *relay);
/* Returns when it is next due. */
uint64_t lstep_relay_step(lstep_relay *relay);
void lstep_relay_free(lstep_relay *relay);

static inline bool lstep_relay_is_up(const lstep_relay *relay)
{
    return relay->state >= LSTEP_RELAY_ALLOCATED;
}

static inline bool lstep_relay_is_server(const lstep_relay *relay, const lstep_address *from)
{
    return from->kind && (lstep_same_address(from, &relay->account.servers[0]) ||
                          lstep_same_address(from, &relay->account.servers[1]));
}

/* Takes a datagram of the server's. If it carries a peer's, sets `peer` and `payload`. False if it
 * is of no use. */
bool lstep_relay_receive(lstep_relay *relay, lstep_bytes datagram, lstep_address *peer,
                         lstep_bytes *payload);

/* grants.c */

/* Lets an IP address send to the relayed ones for so long, on this allocation and later ones. */
void lstep_relay_permit(lstep_relay *relay, const lstep_ip *ip, uint64_t duration_us);
/* Lost unless the relay is up. */
void lstep_relay_send(lstep_relay *relay, const lstep_address *to, lstep_bytes datagram);

#endif
