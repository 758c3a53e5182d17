/* The service's tables, and the calls between its files. */
#ifndef LSTEP_SERVICE_STATE_H
#define LSTEP_SERVICE_STATE_H

#include "base/allowance.h"
#include "service/service.h"

/* A peer that has finished its handshake, and so is known to hear at its address. */
typedef struct lstep_client {
    struct lstep_client *next_at_address;
    struct lstep_client *next_with_id;
    lstep_route route;
    lstep_key key;
    lstep_invite_id id;
    lstep_invite_id caller_id; /* Of the last peer that was introduced to it from a newer invite. */
    uint32_t record_size;
    uint8_t *record;
    uint64_t heard_us;
    lstep_allowance allowance;
    /* Of its lstep_encryption, only what quick datagrams need. */
    lstep_key send_key;
    lstep_key receive_key;
    lstep_sequence sequence;
    uint32_t serial; /* Of its latest visit. */
    uint16_t remote_slot;
} lstep_client;

/* A hello that has been answered. Its place in the table is its slot. */
typedef struct lstep_greeted {
    lstep_address from; /* None while the place is free. */
    uint64_t since_us;
    bool has_cookie;
    lstep_handshake handshake;
    uint16_t remote_slot;
} lstep_greeted;

/* What is kept for an IPv4 address or an IPv6 /64. Those that share a hash share the limits. */
typedef struct lstep_subscriber {
    lstep_allowance handshakes;
    uint32_t clients;
} lstep_subscriber;

struct lstep_service {
    lstep_service_options options;
    lstep_outlet *outlet;
    uint8_t hash_key[LSTEP_SHORT_KEY_BYTES];
    uint64_t started_us;
    lstep_service_counts counts;
    lstep_service_codec codec;

    size_t buckets; /* Of each of the next three. */
    lstep_client **by_address;
    lstep_client **by_id;
    lstep_subscriber *subscribers;
    size_t swept;
    uint64_t swept_us;

    lstep_greeted *greeted;
    lstep_allowance unproved; /* For hellos that have no cookie. */
};

/* clients.c */
lstep_subscriber *lstep_subscriber_at(const lstep_service *service, const lstep_address *address);
lstep_client *lstep_client_at(const lstep_service *service, const lstep_address *address);
/* The start of a chain that has every client with that ID, and maybe others. */
lstep_client *lstep_clients_with(const lstep_service *service, const lstep_invite_id *id);
/* In place of any other at that address. Null when memory runs out. */
lstep_client *lstep_client_add(lstep_service *service, const lstep_route *route);
void lstep_client_remove(lstep_service *service, lstep_client *client);
void lstep_client_set_id(lstep_service *service, lstep_client *client, const lstep_invite_id *id);
void lstep_client_load_encryption(const lstep_client *client, lstep_encryption *encryption);
/* Wipes `encryption`. */
void lstep_client_store_encryption(lstep_client *client, lstep_encryption *encryption);
/* Empty for none. */
void lstep_client_set_record(lstep_service *service, lstep_client *client, lstep_bytes record);

/* greeter.c. Each takes a whole greeting, and is false if it rejects it. */
bool lstep_service_take_hello(lstep_service *service, const lstep_route *from,
                              const uint8_t *datagram);
bool lstep_service_take_proof(lstep_service *service, const lstep_route *from,
                              const uint8_t *proof);

#endif
