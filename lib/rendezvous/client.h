/* A peer's dealings with the rendezvous service, at the two servers of its code. A listed peer or a
 * joiner stays; any other calls only when it needs something, and then leaves. */
#ifndef LSTEP_RENDEZVOUS_CLIENT_H
#define LSTEP_RENDEZVOUS_CLIENT_H

#include "rendezvous/visitor.h"

/* Zero is not in use. */
typedef struct lstep_rendezvous {
    lstep_servers servers;
    lstep_visiting shared;
    lstep_visitor visitors[LSTEP_SERVERS_FOR_A_CODE];
    bool is_started;
    lstep_invite_id former_id;  /* A member that was away when the code changed still has it. */
    lstep_record_fields fields; /* Of `record`. */
    lstep_signed_record record;
    uint64_t stay_until_us;
    uint64_t renew_us; /* When to ask for the next account. */
    uint64_t rechecked_us;
    uint64_t looking_us; /* Since when it has looked the code up. */

    lstep_address observed;
    bool has_account;
    lstep_relay_account account;
    size_t found_count[LSTEP_SERVERS_FOR_A_CODE];
    lstep_signed_record found[LSTEP_SERVERS_FOR_A_CODE][LSTEP_LISTED_MAX];
    uint64_t starting_us; /* When a server last said that it had only just started. */
    lstep_lookup lookup;
} lstep_rendezvous;

void lstep_rendezvous_open(lstep_rendezvous *client, const lstep_servers *servers,
                           const lstep_credentials *own, lstep_outlet *outlet);
/* Takes this peer off the lists. */
void lstep_rendezvous_leave(lstep_rendezvous *client);
void lstep_rendezvous_free(lstep_rendezvous *client);

/* Nothing is sent before the first call. Cheap when nothing has changed. */
void lstep_rendezvous_set(lstep_rendezvous *client, const lstep_presence *presence,
                          const lstep_addresses *own);
/* This peer's address may have changed, or it is about to need introductions. */
void lstep_rendezvous_recheck(lstep_rendezvous *client);
void lstep_rendezvous_introduce(lstep_rendezvous *client, const lstep_key *to,
                                const lstep_introduction *introduction);
/* Returns when it is next due. */
uint64_t lstep_rendezvous_step(lstep_rendezvous *client);

/* The link to the server at that address, or null. */
lstep_visitor *lstep_rendezvous_visitor_at(lstep_rendezvous *client, const lstep_address *from);
/* It takes a reply in itself, and leaves an introduction to the caller. */
lstep_service_news lstep_rendezvous_receive(lstep_rendezvous *client, lstep_visitor *visitor,
                                            const lstep_address *from, lstep_bytes datagram,
                                            lstep_service_message *message);

bool lstep_rendezvous_is_listed(const lstep_rendezvous *client);
/* Whether every server has answered under another key than its own. */
bool lstep_rendezvous_has_wrong_keys(const lstep_rendezvous *client);
/* The longest that is known; 0 if none is. */
uint64_t lstep_rendezvous_round_trip_us(const lstep_rendezvous *client);
/* Fails if every server has left a visit unanswered for that long. */
lstep_result lstep_rendezvous_check(const lstep_rendezvous *client, uint64_t patience_us,
                                    lstep_failure *failure);

#endif
