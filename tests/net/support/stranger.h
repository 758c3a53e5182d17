/* A bare socket, from which a test sends whatever it likes. */
#ifndef TESTS_NET_STRANGER_H
#define TESTS_NET_STRANGER_H

#include "net/support/addresses.h"

#include <stdlib.h>

static inline lstep_socket stranger_open(uint32_t ip)
{
    lstep_socket made;
    lstep_system_error error;
    if (!lstep_socket_open(&made, lstep_ipv4_address(ip, 0), LSTEP_SOCKET_LINKS, &error))
        abort();
    return made;
}

#endif
