/* Addresses as people write them. Blanks around any part are ignored. */
#ifndef LSTEP_TRANSPORT_ADDRESS_TEXT_H
#define LSTEP_TRANSPORT_ADDRESS_TEXT_H

#include "base/address.h"
#include "base/failure.h"

enum { LSTEP_ADDRESS_TEXT_BYTES = LSTEP_ADDRESS_MAX + 1 };

/* An IP address with no port; IPv6 may be in brackets. It never looks a name up. */
bool lstep_parse_ip(const char *text, lstep_address *address);

/* "host:port" or "[IPv6]:port". May block on DNS, unless `found` is null, which only checks the
 * form. */
lstep_result lstep_resolve_address(const char *text, lstep_addresses *found,
                                   lstep_failure *failure);

/* As lstep_join() takes it; a transport's own bytes in hexadecimal. Returns `text`. */
const char *lstep_address_text(const lstep_address *address, char text[LSTEP_ADDRESS_TEXT_BYTES]);

#endif
