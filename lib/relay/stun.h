/* The STUN messages of TURN (RFC 8489, 8656 and 8016), as far as a client needs them. */
#ifndef LSTEP_RELAY_STUN_H
#define LSTEP_RELAY_STUN_H

#include "crypto/datagram.h"

typedef enum lstep_stun_method {
    LSTEP_STUN_ALLOCATE = 3,
    LSTEP_STUN_REFRESH = 4,
    LSTEP_STUN_SEND = 6,
    LSTEP_STUN_DATA = 7,
    LSTEP_STUN_CREATE_PERMISSION = 8,
    LSTEP_STUN_CHANNEL_BIND = 9
} lstep_stun_method;

/* As bits of the message type. */
typedef enum lstep_stun_class {
    LSTEP_STUN_REQUEST = 0,
    LSTEP_STUN_INDICATION = 0x10,
    LSTEP_STUN_SUCCESS = 0x100,
    LSTEP_STUN_ERROR = 0x110
} lstep_stun_class;

typedef enum lstep_stun_attribute {
    LSTEP_STUN_USERNAME = 0x06,
    LSTEP_STUN_INTEGRITY = 0x08,
    LSTEP_STUN_ERROR_CODE = 0x09,
    LSTEP_STUN_CHANNEL = 0x0C,
    LSTEP_STUN_LIFETIME = 0x0D,
    LSTEP_STUN_PEER = 0x12,
    LSTEP_STUN_PAYLOAD = 0x13,
    LSTEP_STUN_REALM = 0x14,
    LSTEP_STUN_NONCE = 0x15,
    LSTEP_STUN_RELAYED = 0x16,
    LSTEP_STUN_TRANSPORT = 0x19,
    LSTEP_STUN_ADDITIONAL_FAMILY = 0x8000,
    LSTEP_STUN_MOBILITY_TICKET = 0x8030,
    LSTEP_STUN_DRAFT_ADDITIONAL_FAMILY = 0x8032 /* The only number that coturn 4.6 knows it by. */
} lstep_stun_attribute;

enum { LSTEP_STUN_ID_BYTES = 12, LSTEP_STUN_KEY_BYTES = 16, LSTEP_STUN_TEXT_BYTES_MAX = 128 };

typedef struct lstep_stun_id {
    uint8_t bytes[LSTEP_STUN_ID_BYTES];
} lstep_stun_id;

typedef struct lstep_stun_key {
    uint8_t bytes[LSTEP_STUN_KEY_BYTES];
} lstep_stun_key;

/* Points into the datagram. An attribute that is missing is zero. */
typedef struct lstep_stun_message {
    lstep_stun_method method;
    lstep_stun_class kind;
    lstep_stun_id id;
    unsigned error;
    uint32_t lifetime_s;
    lstep_address peer;
    lstep_address relayed[2];
    lstep_bytes payload;
    lstep_bytes realm;
    lstep_bytes nonce;
    lstep_bytes ticket;
    lstep_bytes signed_part; /* All that comes before MESSAGE-INTEGRITY. */
} lstep_stun_message;

bool lstep_stun_read(lstep_bytes datagram, lstep_stun_message *message);
bool lstep_stun_is_signed(const lstep_stun_message *message, const lstep_stun_key *key);

/* What is added must fit the datagram. */
void lstep_stun_begin(lstep_datagram *out, lstep_stun_method method, lstep_stun_class kind,
                      const lstep_stun_id *id);
void lstep_stun_add(lstep_datagram *out, lstep_stun_attribute type, lstep_bytes value);
void lstep_stun_add_word(lstep_datagram *out, lstep_stun_attribute type, uint32_t value);
void lstep_stun_add_address(lstep_datagram *out, lstep_stun_attribute type,
                            const lstep_address *address);
void lstep_stun_sign(lstep_datagram *out, const lstep_stun_key *key);

/* The key of long-term credentials. `realm` has at most LSTEP_STUN_TEXT_BYTES_MAX. */
lstep_stun_key lstep_stun_key_of(const char *user, lstep_bytes realm, const char *password);

#endif
