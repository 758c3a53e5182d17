/* This peer's own place on the internet: its addresses, its relay and its rendezvous service. */
#ifndef LSTEP_NET_INTERNET_H
#define LSTEP_NET_INTERNET_H

#include "base/allowance.h"
#include "relay/relay.h"
#include "rendezvous/client.h"

/* The service and the relay. A net that names no service has none of this. */
typedef struct lstep_services {
    lstep_rendezvous rendezvous;
    lstep_relay relay;
    uint64_t relay_until_us;
} lstep_services;

typedef struct lstep_internet {
    lstep_outlet *outlet;
    lstep_services *services; /* Null for none. */
    bool is_relay_only;
    lstep_presence presence;
    uint16_t port;
    lstep_addresses local;
    uint64_t listed_us; /* When `local` was last read. */
    lstep_addresses own;
    bool has_moved; /* An address in `own` is new, and the links have yet to hear of it. */
} lstep_internet;

/* `servers` may be null. False when memory runs out. */
bool lstep_internet_open(lstep_internet *internet, lstep_outlet *outlet,
                         const lstep_servers *servers, const lstep_credentials *own);
/* Accepts a zeroed one. */
void lstep_internet_close(lstep_internet *internet);

/* Sends straight, or through this peer's relay. */
void lstep_route_send(lstep_internet *internet, const lstep_route *to, lstep_bytes datagram);

typedef enum lstep_arrival {
    LSTEP_ARRIVAL_REJECTED,
    LSTEP_ARRIVAL_TAKEN,
    LSTEP_ARRIVAL_FOR_LINKS,
    LSTEP_ARRIVAL_INTRODUCTION
} lstep_arrival;

/* Sorts a datagram by its source. One that the relay has passed on is unwrapped in place. */
lstep_arrival lstep_internet_receive(lstep_internet *internet, lstep_route *from,
                                     lstep_bytes *datagram, lstep_service_message *message);

/* A path has failed, so this peer's own address may have changed. */
void lstep_internet_recheck(lstep_internet *internet);
/* Lets those addresses reach this peer's relayed ones. */
void lstep_internet_permit(lstep_internet *internet, const lstep_addresses *addresses,
                           uint64_t duration_us);
/* Returns when it is next due. */
uint64_t lstep_internet_step(lstep_internet *internet);

static inline bool lstep_service_introduces(const lstep_internet *internet)
{
    return internet->services && lstep_invite_id_is_set(&internet->presence.id);
}

#endif
