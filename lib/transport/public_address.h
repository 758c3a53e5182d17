/* Addresses in the form that a transport takes and gives. */
#ifndef LSTEP_TRANSPORT_PUBLIC_ADDRESS_H
#define LSTEP_TRANSPORT_PUBLIC_ADDRESS_H

#include "base/address.h"

void lstep_address_export(const lstep_address *address, lstep_transport_address *exported);
/* None if it is malformed. */
lstep_address lstep_address_import(const lstep_transport_address *given, bool is_ip);

/* The same for the two addresses of a datagram. */
void lstep_route_export(const lstep_route *route, lstep_transport_datagram *datagram);
lstep_route lstep_route_import(const lstep_transport_datagram *datagram, bool is_ip);

#endif
