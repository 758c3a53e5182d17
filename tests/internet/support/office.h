/* A rendezvous service and the library's clients of it, joined in memory on a seeded, virtual
 * clock. There is one at a time. */
#ifndef TESTS_INTERNET_OFFICE_H
#define TESTS_INTERNET_OFFICE_H

#include "internet/support/tray.h"
#include "rendezvous/client.h"
#include "service/service.h"

enum { OFFICE_GUESTS_MAX = 6, OFFICE_WALL_S = 1800000000 };

typedef struct guest {
    tray out;
    lstep_address address;
    lstep_credentials credentials;
    lstep_rendezvous client;
    lstep_presence presence;
    bool is_cut_off;
    unsigned introductions;
    lstep_key introducer; /* Of the last. */
} guest;

typedef struct office {
    tray out;
    lstep_server server;
    lstep_service *service;
    size_t guest_count;
    guest guests[OFFICE_GUESTS_MAX];
} office;

/* It makes the credentials. Limits of zero are out of the way. */
office *office_open(lstep_service_options options);
void office_close(void);

/* The guest does nothing until the office runs. */
guest *office_add(lstep_presence presence);
guest *office_add_host(const lstep_invite_key *key);
guest *office_add_joiner(lstep_invite_id id);

void office_give_service(lstep_address from, lstep_bytes datagram);
void office_give_guest(guest *to, lstep_bytes datagram);
/* Lets that much time pass, then steps each party and carries datagrams until none is left. */
void office_step(uint64_t duration_us);
/* In steps of 100 ms. */
void office_run_ms(uint32_t duration_ms);

#endif
