/* Identities, the stretched password and randomness. */
#include "net/net.h"

#include <sodium.h>
#include <string.h>

/* Both ends must agree on these, so they do not follow libsodium's recommendations as those move.
 */
enum { STRETCH_PASSES = 2, STRETCH_BYTES = 64 << 20 };
static const uint8_t stretch_salt[crypto_pwhash_argon2id_SALTBYTES + 1] = "lockstep psk v1.";

lstep_result lstep_make_identity(lstep_identity *identity)
{
    if (!identity)
        return LSTEP_ERR_ARGUMENT;
    if (sodium_init() < 0)
        return LSTEP_ERR_STATE;
    lstep_random(identity->secret, sizeof identity->secret);
    return LSTEP_OK;
}

lstep_result lstep_credentials_make(lstep_credentials *credentials, const lstep_identity *identity,
                                    const char *password, lstep_failure *failure)
{
    *credentials = (lstep_credentials){.has_password = password && *password};
    if (sodium_init() < 0)
        return lstep_fail(failure, LSTEP_ERR_STATE, "libsodium cannot start");
    if (identity && sodium_is_zero(identity->secret, sizeof identity->secret))
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                          "the identity is all zeros; fill it with lstep_make_identity()");
    if (password && *password &&
        crypto_pwhash(credentials->shared_key, sizeof credentials->shared_key, password,
                      strlen(password), stretch_salt, STRETCH_PASSES, STRETCH_BYTES,
                      crypto_pwhash_ALG_ARGON2ID13) != 0)
        return lstep_fail(failure, LSTEP_ERR_MEMORY, "no 64 MiB of memory to stretch the password");
    if (identity)
        credentials->identity = *identity;
    else
        lstep_random(credentials->identity.secret, sizeof credentials->identity.secret);
    crypto_scalarmult_base(credentials->public_key.bytes, credentials->identity.secret);
    return LSTEP_OK;
}

void lstep_wipe(void *secret, size_t size)
{
    sodium_memzero(secret, size);
}

void lstep_random(void *bytes, size_t size)
{
    randombytes_buf(bytes, size);
}
