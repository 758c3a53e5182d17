/* Short ways to write bytes and addresses. */
#ifndef TESTS_INTERNET_WORDS_H
#define TESTS_INTERNET_WORDS_H

#include "transport/address_text.h"

#include <stdlib.h>

/* Of a string literal, which may hold zeros. */
#define BYTES(literal) ((lstep_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static inline lstep_address address_of(const char *ip, uint16_t port)
{
    lstep_address address = {0};
    if (!lstep_parse_ip(ip, &address))
        abort();
    address.port = port;
    return address;
}

static inline bool is_at(lstep_address address, const char *ip, uint16_t port)
{
    const lstep_address expected = address_of(ip, port);
    return lstep_same_address(&address, &expected);
}

#endif
