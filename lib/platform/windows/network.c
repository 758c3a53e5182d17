#include "platform/network.h"

#include "platform/windows/calls.h"

#include <iphlpapi.h>

enum { ADAPTERS_BYTES = 32 << 10, ADAPTERS_TRIES = 3 };

/* Null if there is none. Give it to finish_lookup(). */
static ADDRINFOW *look_up(const char *name, ADDRINFOW wanted)
{
    wchar_t wide[LSTEP_HOST_NAME_BYTES_MAX + 1];
    ADDRINFOW *found = NULL;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, name, -1, wide, LSTEP_COUNT_OF(wide)) ||
        !lstep_winsock_start())
        return NULL;
    if (GetAddrInfoW(wide, NULL, &wanted, &found) == 0)
        return found;
    (void)WSACleanup();
    return NULL;
}

static void finish_lookup(ADDRINFOW *found)
{
    FreeAddrInfoW(found);
    (void)WSACleanup();
}

bool lstep_ip_from_text(const char *text, lstep_address *address)
{
    if (!strchr(text, ':'))
        return lstep_read_ipv4(text, address);
    ADDRINFOW *found =
        look_up(text, (ADDRINFOW){.ai_flags = AI_NUMERICHOST, .ai_family = AF_INET6});
    if (!found)
        return false;
    *address = lstep_from_socket_address(found->ai_addr);
    finish_lookup(found);
    return true;
}

void lstep_ip_to_text(const lstep_ip *ip, char text[LSTEP_IP_TEXT_BYTES])
{
    lstep_write_ip(ip, text, LSTEP_IP_TEXT_BYTES);
}

void lstep_look_up_name(const char *name, uint16_t port, lstep_addresses *found)
{
    ADDRINFOW *all = look_up(name, (ADDRINFOW){.ai_socktype = SOCK_DGRAM});
    for (const ADDRINFOW *at = all; at; at = at->ai_next) {
        lstep_address address = lstep_from_socket_address(at->ai_addr);
        address.port = port;
        lstep_addresses_add(found, address);
    }
    if (all)
        finish_lookup(all);
}

/* Null on failure. */
static IP_ADAPTER_ADDRESSES *list_adapters(void)
{
    const ULONG flags = GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER |
                        GAA_FLAG_SKIP_FRIENDLY_NAME;
    ULONG size = ADAPTERS_BYTES;
    for (unsigned tries = 0; tries < ADAPTERS_TRIES; tries++) {
        IP_ADAPTER_ADDRESSES *all = lstep_realloc(NULL, NULL, size);
        if (!all || GetAdaptersAddresses(AF_UNSPEC, flags, NULL, all, &size) == ERROR_SUCCESS)
            return all;
        lstep_free(NULL, all);
    }
    return NULL;
}

size_t lstep_list_interfaces(lstep_interface interfaces[LSTEP_INTERFACES_MAX])
{
    IP_ADAPTER_ADDRESSES *all = list_adapters();
    size_t count = 0;
    for (const IP_ADAPTER_ADDRESSES *adapter = all; adapter; adapter = adapter->Next) {
        if (adapter->OperStatus != IfOperStatusUp)
            continue;
        for (const IP_ADAPTER_UNICAST_ADDRESS *at = adapter->FirstUnicastAddress;
             at && count < LSTEP_INTERFACES_MAX; at = at->Next) {
            const lstep_address address = lstep_from_socket_address(at->Address.lpSockaddr);
            const unsigned skipped_bits = lstep_ip_is_v4(&address.ip) ? 8 * LSTEP_IPV4_AT : 0;
            interfaces[count++] = (lstep_interface){
                address.ip,
                (unsigned)lstep_min(skipped_bits + at->OnLinkPrefixLength, LSTEP_IP_BITS),
                address.scope, adapter->IfType != IF_TYPE_SOFTWARE_LOOPBACK};
        }
    }
    lstep_free(NULL, all);
    return count;
}
