/* Stands in for the cryptography: keys and passwords are only compared, and chance is seeded. */
#include "sim/harness/world.h"

#include <string.h>

static void derive(uint8_t key[LSTEP_KEY_BYTES], const void *bytes, size_t size)
{
    sim_random random = {lstep_hash(bytes, size)};
    sim_fill(&random, key, LSTEP_KEY_BYTES);
}

lstep_result lstep_credentials_make(lstep_credentials *credentials, const lstep_identity *identity,
                                    const char *password, lstep_failure *failure)
{
    (void)failure;
    *credentials = (lstep_credentials){.has_password = password && *password};
    if (identity)
        credentials->identity = *identity;
    else
        lstep_random(&credentials->identity, sizeof credentials->identity);
    derive(credentials->public_key.bytes, &credentials->identity, sizeof credentials->identity);
    if (password && *password)
        derive(credentials->shared_key, password, strlen(password));
    return LSTEP_OK;
}

lstep_result lstep_make_identity(lstep_identity *identity)
{
    if (!identity)
        return LSTEP_ERR_ARGUMENT;
    lstep_random(identity, sizeof *identity);
    return LSTEP_OK;
}

void lstep_wipe(void *secret, size_t size)
{
    memset(secret, 0, size);
}

void lstep_random(void *bytes, size_t size)
{
    static sim_random outside_any_world;
    sim_run *run = sim_current();
    sim_fill(run ? &run->world->network_random : &outside_any_world, bytes, size);
}
