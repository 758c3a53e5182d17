#include "crypto/credentials.h"

#include <sodium.h>

lstep_result lstep_make_identity(lstep_identity *identity)
{
    if (!identity)
        return LSTEP_ERR_ARGUMENT;
    if (!lstep_crypto_start())
        return LSTEP_ERR_STATE;
    lstep_random(identity->secret, sizeof identity->secret);
    return LSTEP_OK;
}

lstep_result lstep_credentials_make(lstep_credentials *credentials, const lstep_identity *identity,
                                    const char *password, lstep_failure *failure)
{
    *credentials = (lstep_credentials){.has_password = password && *password};
    if (!lstep_crypto_start())
        return lstep_fail(failure, LSTEP_ERR_STATE, "libsodium cannot start");
    if (identity && sodium_is_zero(identity->secret, sizeof identity->secret))
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                          "the identity is all zeros; fill it with lstep_make_identity()");
    if (password && *password && !lstep_stretch(credentials->shared_key, password))
        return lstep_fail(failure, LSTEP_ERR_MEMORY, "no 64 MiB of memory to stretch the password");
    if (identity)
        credentials->identity = *identity;
    else
        lstep_random(credentials->identity.secret, sizeof credentials->identity.secret);
    lstep_dh_public(&credentials->public_key, credentials->identity.secret);
    return LSTEP_OK;
}
