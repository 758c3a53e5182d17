/* What a peer and the rendezvous service say to each other, each message in one quick datagram. A
 * reader ignores fields after those that it knows, as the two are updated apart. */
#ifndef LSTEP_RENDEZVOUS_MESSAGES_H
#define LSTEP_RENDEZVOUS_MESSAGES_H

#include "crypto/encryption.h"
#include "relay/account.h"
#include "rendezvous/record.h"
#include "wire/codec.h"

/* A listed peer visits this often, and the service forgets a peer that has missed three visits. */
enum { LSTEP_VISIT_US = 10000000, LSTEP_VISITOR_LIFE_US = 35000000 };

typedef enum lstep_service_message_type {
    LSTEP_SERVICE_VISIT = 0,
    LSTEP_SERVICE_REPLY = 1,
    LSTEP_SERVICE_INTRODUCE = 2,
    LSTEP_SERVICE_GOODBYE = 3
} lstep_service_message_type;

/* All that a peer wants of the service. It replaces the last visit. */
typedef struct lstep_visit {
    uint32_t serial;
    lstep_invite_id id; /* Zeros if it knows of none. */
    bool wants_records;
    bool wants_account;
    lstep_bytes record;
} lstep_visit;

typedef struct lstep_visit_reply {
    uint32_t serial;
    lstep_address observed;
    bool is_listed;
    bool is_starting; /* Not every match has had the time to be listed again. */
    bool has_account; /* It was asked for; the service may still have no relay. */
    lstep_relay_account account;
    size_t record_count;
    lstep_bytes records[LSTEP_LISTED_MAX];
} lstep_visit_reply;

typedef struct lstep_service_message {
    lstep_service_message_type type;
    lstep_visit visit;
    lstep_visit_reply reply;
    lstep_key key; /* INTRODUCE: to whom or, from the service, from whom. */
    lstep_introduction introduction;
    lstep_invite_id former_id; /* INTRODUCE: the addressee may still have this one; or zeros. */
} lstep_service_message;

/* Zero, with both allocators set, is ready for use. */
typedef struct lstep_service_codec {
    lstep_buffer out;
    lstep_parser parser;
    lstep_datagram plain; /* What the last message read points into. */
} lstep_service_codec;

/* False when memory runs out. */
bool lstep_service_message_seal(lstep_service_codec *codec, lstep_encryption *encryption,
                                lstep_service_message *message, lstep_datagram *datagram);
bool lstep_service_message_open(lstep_service_codec *codec, lstep_encryption *encryption,
                                lstep_bytes datagram, lstep_service_message *message);
void lstep_service_codec_free(lstep_service_codec *codec);

#endif
