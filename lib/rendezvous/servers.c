#include "rendezvous/servers.h"

#include "base/big_endian.h"
#include "base/text.h"
#include "crypto/primitives.h"
#include "transport/address_text.h"
#include "transport/udp.h"

#include <sodium.h>

static lstep_result read_server(char *item, lstep_server *server, bool resolves,
                                lstep_failure *failure)
{
    char *at = strchr(item, '@');
    if (!at)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                          "the rendezvous service \"%.100s\" is not of the form KEY@HOST:PORT",
                          item);
    *at = '\0';
    size_t digits = 0;
    size_t size = 0;
    const char *hex = lstep_text_trim(item, &digits);
    if (sodium_hex2bin(server->key.bytes, sizeof server->key, hex, digits, NULL, &size, NULL) !=
            0 ||
        size != sizeof server->key || !lstep_key_is_set(&server->key))
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                          "the rendezvous key \"%.100s\" is not the 64 hexadecimal digits that the "
                          "service prints",
                          hex);
    lstep_addresses found = {0};
    const lstep_result result = lstep_resolve_address(at + 1, resolves ? &found : NULL, failure);
    for (size_t i = found.count; i--;)
        server->addresses[lstep_family_of(&found.items[i].ip)] = found.items[i];
    return result;
}

lstep_result lstep_servers_read(const char *text, lstep_servers *servers, lstep_failure *failure)
{
    char copy[LSTEP_SERVERS_TEXT_BYTES_MAX + 1];
    lstep_servers read = {0};
    lstep_failure unfound = {0};
    bool has_any = false;
    if (strlen(text) >= sizeof copy)
        return lstep_fail(failure, LSTEP_ERR_TOO_BIG, "lstep_config.rendezvous is over %d bytes",
                          LSTEP_SERVERS_TEXT_BYTES_MAX);
    memcpy(copy, text, strlen(text) + 1);
    for (char *item = copy, *next = NULL; item; item = next) {
        size_t size = 0;
        next = strchr(item, ',');
        if (next)
            *next++ = '\0';
        (void)lstep_text_trim(item, &size);
        if (!size)
            continue;
        if (read.count == LSTEP_SERVERS_MAX)
            return lstep_fail(failure, LSTEP_ERR_TOO_BIG,
                              "lstep_config.rendezvous names over %d servers", LSTEP_SERVERS_MAX);
        /* One whose name is not found stays, so that all peers choose from the same list. */
        const lstep_result result =
            read_server(item, &read.items[read.count++], servers != NULL, &unfound);
        if (result && result != LSTEP_ERR_NET)
            return lstep_fail(failure, result, "%s, in lstep_config.rendezvous", unfound.text);
        has_any |= !result;
    }
    if (!read.count)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT, "lstep_config.rendezvous names no server");
    if (!has_any)
        return lstep_fail(failure, LSTEP_ERR_NET, "%s, of the rendezvous service", unfound.text);
    if (servers)
        *servers = read;
    return LSTEP_OK;
}

static uint64_t weight_of(const lstep_server *server, const lstep_invite_id *id)
{
    lstep_key digest;
    lstep_sha256(&digest, (lstep_bytes){id->bytes, sizeof id->bytes},
                 lstep_key_bytes(&server->key));
    return lstep_get_be(digest.bytes, sizeof(uint64_t));
}

void lstep_servers_choose(const lstep_servers *servers, const lstep_invite_id *id,
                          const lstep_server *chosen[LSTEP_SERVERS_FOR_A_CODE])
{
    chosen[0] = chosen[1] = NULL;
    for (const lstep_server *server = servers->items; server < servers->items + servers->count;
         server++) {
        if (!chosen[0] || weight_of(server, id) > weight_of(chosen[0], id)) {
            chosen[1] = chosen[0];
            chosen[0] = server;
        } else if (!chosen[1] || weight_of(server, id) > weight_of(chosen[1], id)) {
            chosen[1] = server;
        }
    }
}
