/* Expiring TURN credentials, in the form that coturn's use-auth-secret checks. */
#ifndef LSTEP_RELAY_ACCOUNT_H
#define LSTEP_RELAY_ACCOUNT_H

#include "base/address.h"

enum { LSTEP_RELAY_USER_BYTES = 48, LSTEP_RELAY_PASSWORD_BYTES = 32, LSTEP_SHA1_BYTES = 20 };

typedef struct lstep_relay_account {
    lstep_address servers[2]; /* One server's addresses. The first is none if there is no relay. */
    char user[LSTEP_RELAY_USER_BYTES];
    char password[LSTEP_RELAY_PASSWORD_BYTES];
    uint32_t seconds_left;
} lstep_relay_account;

/* Fills in the user and password. False if memory ran out. */
bool lstep_relay_account_issue(lstep_relay_account *account, lstep_bytes secret, uint64_t expiry_s,
                               uint64_t name);

/* Mbed TLS allocates for this, so it can fail. */
bool lstep_hmac_sha1(uint8_t digest[LSTEP_SHA1_BYTES], lstep_bytes key, lstep_bytes message);

#endif
