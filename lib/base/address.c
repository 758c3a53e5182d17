#include "base/address.h"

#include "base/big_endian.h"

enum { PORT_BYTES = 2, IPV4_BYTES = 4, SUBSCRIBER_BYTES = 8, KIND_SHIFT = 5, SIZE_MASK = 31 };

lstep_ip lstep_ipv4(uint32_t number)
{
    lstep_ip ip = {{[LSTEP_IPV4_AT - 2] = 0xFF, 0xFF}};
    lstep_put_be(ip.bytes + LSTEP_IPV4_AT, number, IPV4_BYTES);
    return ip;
}

bool lstep_same_prefix(const lstep_ip *a, const lstep_ip *b, unsigned bits)
{
    const unsigned whole = bits / 8;
    return memcmp(a, b, whole) == 0 &&
           (bits % 8 == 0 || (a->bytes[whole] ^ b->bytes[whole]) >> (8 - bits % 8) == 0);
}

bool lstep_ip_is_v4(const lstep_ip *ip)
{
    const lstep_ip any = lstep_ipv4(0);
    return memcmp(ip, &any, LSTEP_IPV4_AT) == 0;
}

static bool is_in_v4(const lstep_ip *ip, uint32_t network, unsigned bits)
{
    const lstep_ip start = lstep_ipv4(network);
    return lstep_same_prefix(ip, &start, 8 * LSTEP_IPV4_AT + bits);
}

bool lstep_ip_is_any(const lstep_ip *ip)
{
    return lstep_same_ip(ip, &(lstep_ip){{0}}) || is_in_v4(ip, 0, 32);
}

bool lstep_ip_is_loopback(const lstep_ip *ip)
{
    return is_in_v4(ip, LSTEP_LOOPBACK_IPV4, 8) || lstep_same_ip(ip, &(lstep_ip){{[15] = 1}});
}

bool lstep_ip_is_link_local(const lstep_ip *ip)
{
    return lstep_same_prefix(ip, &(lstep_ip){{0xFE, 0x80}}, 10);
}

bool lstep_ip_is_private(const lstep_ip *ip)
{
    if (!lstep_ip_is_v4(ip))
        return lstep_ip_is_loopback(ip) || lstep_ip_is_link_local(ip) ||
               lstep_same_prefix(ip, &(lstep_ip){{0xFC}}, 7);
    return lstep_ip_is_loopback(ip) || is_in_v4(ip, 0x0A000000, 8) ||
           is_in_v4(ip, 0xAC100000, 12) || is_in_v4(ip, 0xC0A80000, 16) ||
           is_in_v4(ip, 0x64400000, 10) || is_in_v4(ip, 0xA9FE0000, 16);
}

lstep_ip lstep_subscriber_of(const lstep_ip *ip)
{
    lstep_ip subscriber = *ip;
    if (!lstep_ip_is_v4(ip))
        memset(subscriber.bytes + SUBSCRIBER_BYTES, 0, sizeof *ip - SUBSCRIBER_BYTES);
    return subscriber;
}

bool lstep_same_address(const lstep_address *a, const lstep_address *b)
{
    if (lstep_address_is_ip(a))
        return a->port == b->port && lstep_address_is_ip(b) && lstep_same_ip(&a->ip, &b->ip);
    return a->kind == b->kind && a->opaque_size == b->opaque_size &&
           memcmp(a->opaque, b->opaque, a->opaque_size) == 0;
}

unsigned lstep_address_reach(const lstep_address *address)
{
    if (!lstep_address_is_ip(address))
        return address->kind ? 3 : 0;
    if (lstep_ip_is_loopback(&address->ip))
        return 1;
    return lstep_ip_is_private(&address->ip) ? 2 : 3;
}

lstep_address lstep_address_as_seen(lstep_address source)
{
    if (lstep_address_is_ip(&source))
        source.kind = lstep_ip_is_private(&source.ip) ? LSTEP_ADDRESS_LOCAL : LSTEP_ADDRESS_MAPPED;
    return source;
}

static bool is_unicast(const lstep_address *address)
{
    if (!lstep_address_is_ip(address))
        return address->opaque_size > 0;
    return address->port && !lstep_ip_is_any(&address->ip) && address->ip.bytes[0] != 0xFF &&
           !is_in_v4(&address->ip, 0xE0000000, 3);
}

const lstep_address *lstep_addresses_find(const lstep_addresses *list, const lstep_address *wanted)
{
    for (size_t i = 0; i < list->count; i++)
        if (lstep_same_address(&list->items[i], wanted))
            return &list->items[i];
    return NULL;
}

void lstep_addresses_add(lstep_addresses *list, lstep_address added)
{
    if (list->count < LSTEP_ADDRESSES_MAX && is_unicast(&added) &&
        !lstep_addresses_find(list, &added))
        list->items[list->count++] = added;
}

bool lstep_addresses_have(const lstep_addresses *list, lstep_address_kind kind)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].kind == kind)
            return true;
    return false;
}

bool lstep_addresses_include(const lstep_addresses *whole, const lstep_addresses *part)
{
    for (size_t i = 0; i < part->count; i++)
        if (!lstep_addresses_find(whole, &part->items[i]))
            return false;
    return true;
}

bool lstep_same_addresses(const lstep_addresses *a, const lstep_addresses *b)
{
    return a->count == b->count && lstep_addresses_include(a, b);
}

/* Each is one byte, of its kind and one less than the size of the rest; then the IP address and
 * port, or the transport's bytes. */
lstep_bytes lstep_addresses_pack(const lstep_address *items, size_t count,
                                 lstep_packed_addresses *packed)
{
    packed->size = 0;
    for (size_t i = 0; i < count; i++) {
        lstep_address address = items[i];
        const bool is_ip = lstep_address_is_ip(&address);
        const size_t start = is_ip && lstep_ip_is_v4(&address.ip) ? LSTEP_IPV4_AT : 0;
        const size_t size = is_ip ? sizeof address.ip + PORT_BYTES - start : address.opaque_size;
        if (!size || size >= sizeof packed->data - packed->size)
            continue;
        if (is_ip)
            lstep_put_be(address.opaque + sizeof address.ip, address.port, PORT_BYTES);
        packed->data[packed->size++] = (uint8_t)((size_t)address.kind << KIND_SHIFT | (size - 1));
        memcpy(packed->data + packed->size, address.opaque + start, size);
        packed->size += size;
    }
    return (lstep_bytes){packed->data, packed->size};
}

bool lstep_addresses_unpack(lstep_bytes packed, lstep_addresses *list)
{
    for (size_t at = 0, size = 0; at < packed.size; at += size) {
        lstep_address address = {.kind = packed.data[at] >> KIND_SHIFT};
        size = (packed.data[at++] & SIZE_MASK) + 1U;
        if (!address.kind || address.kind > LSTEP_ADDRESS_OPAQUE || size > packed.size - at)
            return false;
        if (address.kind == LSTEP_ADDRESS_OPAQUE) {
            address.opaque_size = (uint8_t)size;
            memcpy(address.opaque, packed.data + at, size);
        } else if (size == IPV4_BYTES + PORT_BYTES || size == sizeof address.ip + PORT_BYTES) {
            const size_t ip_size = size - PORT_BYTES;
            address.ip = lstep_ipv4(0);
            memcpy(address.ip.bytes + sizeof address.ip - ip_size, packed.data + at, ip_size);
            address.port = (uint16_t)lstep_get_be(packed.data + at + ip_size, PORT_BYTES);
        } else {
            return false;
        }
        lstep_addresses_add(list, address);
    }
    return true;
}
