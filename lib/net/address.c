#include "net/address.h"

#include "net/net.h"

#include <stdio.h>
#include <string.h>

enum { HOST_NAME_BYTES_MAX = 253 };

bool lstep_parse_ip(const char *text, uint32_t *ip)
{
    ENetAddress parsed = {0};
    if (enet_address_set_host_ip(&parsed, text) != 0)
        return false;
    *ip = lstep_address_from_enet(parsed).ip;
    return true;
}

void lstep_format_address(lstep_address address, char *text, size_t size)
{
    (void)snprintf(text, size, "%u.%u.%u.%u:%u", address.ip >> 24, address.ip >> 16 & 255,
                   address.ip >> 8 & 255, address.ip & 255, (unsigned)address.port);
}

lstep_result lstep_net_resolve(const char *text, lstep_address *address, lstep_failure *failure)
{
    const char *colon = text ? strchr(text, ':') : NULL;
    if (!colon || colon == text || colon - text > HOST_NAME_BYTES_MAX || strchr(colon + 1, ':'))
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                          "the address \"%.100s\" is not of the form host:port (IPv4 only)",
                          text ? text : "");
    const char *digits = colon + 1;
    const unsigned long port = strtoul(digits, NULL, 10);
    if (digits[strspn(digits, "0123456789")] || port < 1 || port > UINT16_MAX)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                          "the port \"%.100s\" is not a number from 1 to 65535", digits);

    char host[HOST_NAME_BYTES_MAX + 1] = {0};
    ENetAddress found = {.port = (uint16_t)port};
    memcpy(host, text, (size_t)(colon - text));
    if (enet_address_set_host_ip(&found, host) != 0 && enet_address_set_host(&found, host) != 0)
        return lstep_fail(failure, LSTEP_ERR_NET, "cannot find the host \"%s\"", host);
    *address = lstep_address_from_enet(found);
    return LSTEP_OK;
}
