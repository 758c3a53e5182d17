/* What names a match or a peer: invite codes, packed addresses, address text and lists of servers.
 * No name is looked up. */
#include "base/text.h"
#include "fuzz/script.h"
#include "rendezvous/invite_code.h"
#include "rendezvous/servers.h"
#include "transport/address_text.h"

static void require_plain(const lstep_failure *failure)
{
    require(failure->text[0] && lstep_text_is_plain(failure->text, strlen(failure->text)));
}

static void require_text_reads_back(const lstep_address *address)
{
    char text[LSTEP_ADDRESS_TEXT_BYTES];
    lstep_address read = {0};
    (void)lstep_address_text(address, text);
    if (!lstep_address_is_ip(address)) {
        require(strlen(text) == 2 * (size_t)address->opaque_size);
        return;
    }
    require(lstep_check_invite(text) == LSTEP_ERR_ARGUMENT);
    require(lstep_resolve_address(text, NULL, NULL) == LSTEP_OK);
    char *colon = strrchr(text, ':');
    *colon = '\0';
    require(strtoul(colon + 1, NULL, 10) == address->port);
    require(lstep_parse_ip(text, &read) && lstep_same_ip(&read.ip, &address->ip));
}

static void try_as_packed(lstep_bytes input)
{
    lstep_addresses read = {0};
    lstep_addresses again = {0};
    lstep_packed_addresses packed;
    if (!lstep_addresses_unpack(input, &read))
        return;
    require(lstep_addresses_unpack(lstep_addresses_pack(read.items, read.count, &packed), &again));
    require(packed.size <= input.size && lstep_addresses_include(&read, &again));
    require(input.size > LSTEP_PACKED_ADDRESSES_MAX || again.count == read.count);
    for (size_t i = 0; i < read.count; i++)
        require_text_reads_back(&read.items[i]);
}

static void try_as_code(const char *text)
{
    lstep_invite invite;
    lstep_invite again;
    lstep_failure failure;
    char code[LSTEP_INVITE_MAX + 1];
    if (lstep_invite_read(text, &invite, &failure)) {
        require_plain(&failure);
        return;
    }
    lstep_invite_write(&invite, code);
    require(lstep_invite_read(code, &again, NULL) == LSTEP_OK);
    require(lstep_same_invite_id(&invite.id, &again.id) && invite.secret == again.secret);
    /* lstep_join() takes either, so nothing may be both. */
    require(lstep_resolve_address(text, NULL, NULL) != LSTEP_OK);
}

static void try_as_address(const char *text)
{
    lstep_address address = {0};
    lstep_failure failure;
    if (lstep_resolve_address(text, NULL, &failure))
        require_plain(&failure);
    if (lstep_servers_read(text, NULL, &failure))
        require_plain(&failure);
    if (lstep_parse_ip(text, &address)) {
        address.port = 1;
        require_text_reads_back(&address);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    require(text != NULL);
    lstep_copy(text, data, size);
    try_as_packed((lstep_bytes){data, size});
    try_as_code(text);
    try_as_address(text);
    free(text);
    return 0;
}
