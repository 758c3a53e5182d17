/* Host names, and the networks that this machine is on. */
#ifndef LSTEP_PLATFORM_NETWORK_H
#define LSTEP_PLATFORM_NETWORK_H

#include "base/address.h"

enum { LSTEP_HOST_NAME_BYTES_MAX = 253, LSTEP_INTERFACES_MAX = 64, LSTEP_IP_TEXT_BYTES = 46 };

/* Dotted decimal, or IPv6 with an optional %scope. It never looks a name up. The port is 0. */
bool lstep_ip_from_text(const char *text, lstep_address *address);
void lstep_ip_to_text(const lstep_ip *ip, char text[LSTEP_IP_TEXT_BYTES]);
/* Adds a name's addresses to the list. May block on DNS. */
void lstep_look_up_name(const char *name, uint16_t port, lstep_addresses *found);

/* One address of this machine. */
typedef struct lstep_interface {
    lstep_ip ip;
    unsigned prefix_bits; /* Of all 128. */
    uint32_t scope;
    bool broadcasts; /* Or multicasts, for IPv6. */
} lstep_interface;

size_t lstep_list_interfaces(lstep_interface interfaces[LSTEP_INTERFACES_MAX]);

#endif
