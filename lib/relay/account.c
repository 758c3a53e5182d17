#include "relay/account.h"

#include <inttypes.h>
#include <mbedtls/md.h>
#include <sodium.h>
#include <stdio.h>

bool lstep_hmac_sha1(uint8_t digest[LSTEP_SHA1_BYTES], lstep_bytes key, lstep_bytes message)
{
    return mbedtls_md_hmac(mbedtls_md_info_from_type(MBEDTLS_MD_SHA1), key.data, key.size,
                           message.data, message.size, digest) == 0;
}

bool lstep_relay_account_issue(lstep_relay_account *account, lstep_bytes secret, uint64_t expiry_s,
                               uint64_t name)
{
    uint8_t digest[LSTEP_SHA1_BYTES];
    (void)snprintf(account->user, sizeof account->user, "%" PRIu64 ":%016" PRIx64, expiry_s, name);
    if (!lstep_hmac_sha1(digest, secret,
                         (lstep_bytes){(const uint8_t *)account->user, strlen(account->user)}))
        return false;
    (void)sodium_bin2base64(account->password, sizeof account->password, digest, sizeof digest,
                            sodium_base64_VARIANT_ORIGINAL);
    return true;
}
