/* The rendezvous service, with no socket or clock of its own. It keeps nothing but its clients,
 * and forgets each that stops visiting, so a restart loses nothing that does not come back. */
#ifndef LSTEP_SERVICE_SERVICE_H
#define LSTEP_SERVICE_SERVICE_H

#include "crypto/greeting.h"
#include "rendezvous/messages.h"
#include "transport/outlet.h"

enum {
    LSTEP_SERVICE_CLIENTS_DEFAULT = 400000,
    LSTEP_SERVICE_PER_ADDRESS_DEFAULT = 256,
    LSTEP_ACCOUNT_LIFE_S_DEFAULT = 86400
};

typedef struct lstep_service_options {
    lstep_credentials credentials;
    uint32_t clients_max;
    uint32_t per_address_max;
    lstep_address relay[2];   /* The TURN server's addresses; none without one. */
    lstep_bytes relay_secret; /* Not copied. */
    uint32_t account_life_s;
} lstep_service_options;

typedef struct lstep_service_counts {
    uint64_t clients;
    uint64_t records;
    uint64_t handshakes;
    uint64_t introductions;
    uint64_t cookies;  /* Hellos that were asked for one. */
    uint64_t refused;  /* At a limit. */
    uint64_t rejected; /* Malformed, forged or repeated. */
} lstep_service_counts;

typedef struct lstep_service lstep_service;

/* It sends through the outlet, and takes its time and allocator. Null when memory runs out. */
lstep_service *lstep_service_new(const lstep_service_options *options, lstep_outlet *outlet);
void lstep_service_free(lstep_service *service);

/* `wall_s` is the Unix time, by which the TURN server lets credentials expire. */
void lstep_service_receive(lstep_service *service, const lstep_route *from, lstep_bytes datagram,
                           uint64_t wall_s);
/* Forgets silent clients, a few at a time. Call it several times a second. */
void lstep_service_sweep(lstep_service *service);
const lstep_service_counts *lstep_service_count(const lstep_service *service);

#endif
