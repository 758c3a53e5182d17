#include "transport/public_address.h"

#include "base/big_endian.h"

enum { PORT_AT = sizeof(lstep_ip), SCOPE_AT = PORT_AT + 2, SCOPED_BYTES = SCOPE_AT + 4 };

void lstep_address_export(const lstep_address *address, lstep_transport_address *exported)
{
    *exported = (lstep_transport_address){.byte_count = address->opaque_size};
    if (!lstep_address_is_ip(address)) {
        memcpy(exported->bytes, address->opaque, address->opaque_size);
        return;
    }
    memcpy(exported->bytes, &address->ip, sizeof address->ip);
    lstep_put_be(exported->bytes + PORT_AT, address->port, SCOPE_AT - PORT_AT);
    lstep_put_be(exported->bytes + SCOPE_AT, address->scope, SCOPED_BYTES - SCOPE_AT);
    exported->byte_count = address->scope ? SCOPED_BYTES : SCOPE_AT;
}

lstep_address lstep_address_import(const lstep_transport_address *given, bool is_ip)
{
    lstep_address address = {0};
    if (!is_ip && given->byte_count && given->byte_count <= sizeof given->bytes) {
        address.kind = LSTEP_ADDRESS_OPAQUE;
        address.opaque_size = (uint8_t)given->byte_count;
        memcpy(address.opaque, given->bytes, given->byte_count);
    } else if (is_ip && (given->byte_count == SCOPE_AT || given->byte_count == SCOPED_BYTES)) {
        address.kind = LSTEP_ADDRESS_LOCAL;
        memcpy(&address.ip, given->bytes, sizeof address.ip);
        address.port = (uint16_t)lstep_get_be(given->bytes + PORT_AT, SCOPE_AT - PORT_AT);
        address.scope =
            (uint32_t)lstep_get_be(given->bytes + SCOPE_AT, given->byte_count - SCOPE_AT);
    }
    return address;
}

void lstep_route_export(const lstep_route *route, lstep_transport_datagram *datagram)
{
    const bool has_local = !lstep_same_ip(&route->local, &(lstep_ip){{0}});
    const lstep_address local = has_local ? lstep_ip_address(route->local, 0) : (lstep_address){0};
    lstep_address_export(&route->address, &datagram->remote);
    lstep_address_export(&local, &datagram->local);
}

lstep_route lstep_route_import(const lstep_transport_datagram *datagram, bool is_ip)
{
    lstep_route route = {.address = lstep_address_import(&datagram->remote, is_ip)};
    if (is_ip && datagram->local.byte_count)
        route.local = lstep_address_import(&datagram->local, true).ip;
    return route;
}
