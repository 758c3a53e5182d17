/* What a peer proves in a handshake: its identity, and the stretched password. */
#ifndef LSTEP_CRYPTO_CREDENTIALS_H
#define LSTEP_CRYPTO_CREDENTIALS_H

#include "base/failure.h"
#include "crypto/primitives.h"

typedef struct lstep_credentials {
    lstep_identity identity;
    lstep_key public_key;
    uint8_t shared_key[LSTEP_KEY_BYTES]; /* The stretched password; zeros without one. */
    bool has_password;
} lstep_credentials;

/* `identity` may be null, for a new one; `password` null or empty, for none. */
lstep_result lstep_credentials_make(lstep_credentials *credentials, const lstep_identity *identity,
                                    const char *password, lstep_failure *failure);

#endif
