#include "transport/address_text.h"

#include "base/text.h"
#include "platform/network.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Far more than any address with the blanks that come with it. */
enum { PASTED_BYTES_MAX = 1023 };

/* Cuts the blanks off both ends, in place. */
static char *trim(char *text)
{
    size_t size = 0;
    char *start = text + (lstep_text_trim(text, &size) - text);
    start[size] = '\0';
    return start;
}

/* False if it does not fit. */
static bool copy_trimmed(char copy[PASTED_BYTES_MAX + 1], const char *text)
{
    size_t size = 0;
    const char *start = lstep_text_trim(text, &size);
    const size_t kept = lstep_min(size, PASTED_BYTES_MAX);
    memcpy(copy, start, kept);
    copy[kept] = '\0';
    return kept == size;
}

/* Null unless it is in brackets. */
static char *unbracket(char *text)
{
    const size_t size = strlen(text);
    if (text[0] != '[' || text[size - 1] != ']')
        return NULL;
    text[size - 1] = '\0';
    return trim(text + 1);
}

/* The C library's resolver may ignore whatever follows a space. */
static bool is_one_word(const char *host)
{
    const size_t size = strlen(host);
    return size && size <= LSTEP_HOST_NAME_BYTES_MAX && !strchr(host, ' ') &&
           lstep_text_is_plain(host, size);
}

bool lstep_parse_ip(const char *text, lstep_address *address)
{
    char copy[PASTED_BYTES_MAX + 1];
    if (!copy_trimmed(copy, text))
        return false;
    const char *inner = unbracket(copy);
    const char *ip = inner ? inner : copy;
    return is_one_word(ip) && lstep_ip_from_text(ip, address);
}

static lstep_result refuse_form(const char *text, lstep_failure *failure)
{
    return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                      "the address \"%.100s\" is not of the form host:port or [IPv6]:port",
                      text ? text : "");
}

lstep_result lstep_resolve_address(const char *text, lstep_addresses *found, lstep_failure *failure)
{
    char copy[PASTED_BYTES_MAX + 1];
    char *colon = copy_trimmed(copy, text) ? strrchr(copy, ':') : NULL;
    if (!colon || strchr(colon, ']'))
        return refuse_form(text, failure);
    *colon = '\0';
    const char *host = trim(copy);
    const char *digits = trim(colon + 1);
    lstep_address address = {0};
    const bool is_literal = lstep_parse_ip(host, &address);
    if (host[0] == '[' ? !is_literal : strchr(host, ':') || !is_one_word(host))
        return refuse_form(text, failure);
    const unsigned long port = strtoul(digits, NULL, 10);
    if (digits[strspn(digits, "0123456789")] || port < 1 || port > UINT16_MAX)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                          "the port \"%.100s\" is not a number from 1 to 65535", digits);

    if (!found)
        return LSTEP_OK;
    found->count = 0;
    address.port = (uint16_t)port;
    /* A host that listens everywhere prints such an address, and it means this machine. */
    if (is_literal && lstep_ip_is_any(&address.ip))
        address.ip = lstep_ipv4(LSTEP_LOOPBACK_IPV4);
    if (is_literal)
        lstep_addresses_add(found, address);
    else
        lstep_look_up_name(host, address.port, found);
    if (found->count)
        return LSTEP_OK;
    return is_literal
               ? lstep_fail(failure, LSTEP_ERR_ARGUMENT, "%s is not one machine's address", host)
               : lstep_fail(failure, LSTEP_ERR_NET, "cannot find the host \"%s\"", host);
}

const char *lstep_address_text(const lstep_address *address, char text[LSTEP_ADDRESS_TEXT_BYTES])
{
    if (!lstep_address_is_ip(address))
        return sodium_bin2hex(text, LSTEP_ADDRESS_TEXT_BYTES, address->opaque,
                              address->opaque_size);
    char ip[LSTEP_IP_TEXT_BYTES];
    lstep_ip_to_text(&address->ip, ip);
    const unsigned port = address->port;
    if (lstep_ip_is_v4(&address->ip))
        (void)snprintf(text, LSTEP_ADDRESS_TEXT_BYTES, "%s:%u", ip, port);
    else if (address->scope)
        (void)snprintf(text, LSTEP_ADDRESS_TEXT_BYTES, "[%s%%%u]:%u", ip, (unsigned)address->scope,
                       port);
    else
        (void)snprintf(text, LSTEP_ADDRESS_TEXT_BYTES, "[%s]:%u", ip, port);
    return text;
}
