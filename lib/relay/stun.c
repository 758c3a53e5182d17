#include "relay/stun.h"

#include "base/assert.h"
#include "relay/account.h"

#include <mbedtls/md.h>
#include <sodium.h>
#include <stdio.h>

enum {
    LENGTH_AT = 2,
    COOKIE_AT = 4,
    ID_AT = 8,
    HEADER_BYTES = 20,
    ATTRIBUTE_HEAD_BYTES = 4,
    COOKIE = 0x2112A442,
    CLASS_MASK = 0x110,
    FAMILY_IPV4 = 1,
    FAMILY_IPV6 = 2,
    IP_AT = 4 /* In an address attribute. */
};

static size_t padded(size_t size)
{
    return (size + 3) / 4 * 4;
}

/* An address travels XORed with the cookie and transaction ID. */
static void mask_address(uint8_t *value, size_t size, const uint8_t *header)
{
    value[2] ^= header[COOKIE_AT];
    value[3] ^= header[COOKIE_AT + 1];
    for (size_t i = IP_AT; i < size; i++)
        value[i] ^= header[COOKIE_AT + i - IP_AT];
}

static lstep_address read_address(lstep_bytes value, const uint8_t *header)
{
    uint8_t plain[IP_AT + sizeof(lstep_ip)];
    if (value.size < IP_AT ||
        value.size != (value.data[1] == FAMILY_IPV4 ? IP_AT + 4 : sizeof plain))
        return (lstep_address){0};
    memcpy(plain, value.data, value.size);
    mask_address(plain, value.size, header);
    lstep_address address = lstep_ipv4_address(0, (uint16_t)lstep_get_be(plain + 2, 2));
    memcpy(address.ip.bytes + (sizeof plain - value.size), plain + IP_AT, value.size - IP_AT);
    return address;
}

static void read_attribute(lstep_stun_message *message, unsigned type, lstep_bytes value,
                           const uint8_t *header)
{
    const uint32_t word = value.size >= 4 ? (uint32_t)lstep_get_be(value.data, 4) : 0;
    const lstep_bytes text = value.size <= LSTEP_STUN_TEXT_BYTES_MAX ? value : (lstep_bytes){0};
    switch (type) {
    case LSTEP_STUN_ERROR_CODE:
        message->error = (word >> 8 & 7) * 100 + (word & 255);
        break;
    case LSTEP_STUN_LIFETIME:
        message->lifetime_s = word;
        break;
    case LSTEP_STUN_PEER:
        message->peer = read_address(value, header);
        break;
    case LSTEP_STUN_RELAYED:
        message->relayed[message->relayed[0].kind ? 1 : 0] = read_address(value, header);
        break;
    case LSTEP_STUN_PAYLOAD:
        message->payload = value;
        break;
    case LSTEP_STUN_REALM:
        message->realm = text;
        break;
    case LSTEP_STUN_NONCE:
        message->nonce = text;
        break;
    case LSTEP_STUN_MOBILITY_TICKET:
        message->ticket = text;
        break;
    default:
        break;
    }
}

bool lstep_stun_read(lstep_bytes datagram, lstep_stun_message *message)
{
    const uint8_t *data = datagram.data;
    if (datagram.size < HEADER_BYTES || datagram.size > sizeof((lstep_datagram *)NULL)->data ||
        datagram.size % 4 || lstep_get_be(data + COOKIE_AT, 4) != COOKIE ||
        lstep_get_be(data + LENGTH_AT, 2) != datagram.size - HEADER_BYTES)
        return false;
    const unsigned type = (unsigned)lstep_get_be(data, 2);
    *message = (lstep_stun_message){.method = (lstep_stun_method)(type & ~(unsigned)CLASS_MASK),
                                    .kind = (lstep_stun_class)(type & CLASS_MASK)};
    memcpy(&message->id, data + ID_AT, sizeof message->id);
    for (size_t at = HEADER_BYTES; at < datagram.size;) {
        const unsigned attribute = (unsigned)lstep_get_be(data + at, 2);
        const lstep_bytes value = {data + at + ATTRIBUTE_HEAD_BYTES,
                                   lstep_get_be(data + at + 2, 2)};
        if (value.size > datagram.size - at - ATTRIBUTE_HEAD_BYTES)
            return false;
        /* What follows is not signed. */
        if (attribute == LSTEP_STUN_INTEGRITY) {
            message->signed_part = (lstep_bytes){data, at};
            return value.size == LSTEP_SHA1_BYTES;
        }
        read_attribute(message, attribute, value, data);
        at += ATTRIBUTE_HEAD_BYTES + padded(value.size);
    }
    return true;
}

/* The length that is signed counts the signature, and nothing after it. */
static bool digest_of(uint8_t digest[LSTEP_SHA1_BYTES], lstep_bytes signed_part,
                      const lstep_stun_key *key)
{
    lstep_datagram copy;
    memcpy(copy.data, signed_part.data, signed_part.size);
    lstep_put_be(copy.data + LENGTH_AT,
                 signed_part.size - HEADER_BYTES + ATTRIBUTE_HEAD_BYTES + LSTEP_SHA1_BYTES, 2);
    return lstep_hmac_sha1(digest, (lstep_bytes){key->bytes, sizeof key->bytes},
                           (lstep_bytes){copy.data, signed_part.size});
}

bool lstep_stun_is_signed(const lstep_stun_message *message, const lstep_stun_key *key)
{
    const lstep_bytes part = message->signed_part;
    uint8_t digest[LSTEP_SHA1_BYTES];
    return part.size && digest_of(digest, part, key) &&
           sodium_memcmp(digest, part.data + part.size + ATTRIBUTE_HEAD_BYTES, sizeof digest) == 0;
}

void lstep_stun_begin(lstep_datagram *out, lstep_stun_method method, lstep_stun_class kind,
                      const lstep_stun_id *id)
{
    lstep_put_be(out->data, (unsigned)method | (unsigned)kind, 2);
    lstep_put_be(out->data + LENGTH_AT, 0, 2);
    lstep_put_be(out->data + COOKIE_AT, COOKIE, 4);
    memcpy(out->data + ID_AT, id, sizeof *id);
    out->size = HEADER_BYTES;
}

void lstep_stun_add(lstep_datagram *out, lstep_stun_attribute type, lstep_bytes value)
{
    uint8_t *at = out->data + out->size;
    out->size += ATTRIBUTE_HEAD_BYTES + padded(value.size);
    LSTEP_ASSERT(out->size <= sizeof out->data);
    memset(at + ATTRIBUTE_HEAD_BYTES + value.size, 0, padded(value.size) - value.size);
    lstep_put_be(at, type, 2);
    lstep_put_be(at + 2, value.size, 2);
    lstep_copy(at + ATTRIBUTE_HEAD_BYTES, value.data, value.size);
    lstep_put_be(out->data + LENGTH_AT, out->size - HEADER_BYTES, 2);
}

void lstep_stun_add_word(lstep_datagram *out, lstep_stun_attribute type, uint32_t value)
{
    uint8_t bytes[sizeof value];
    lstep_put_be(bytes, value, sizeof bytes);
    lstep_stun_add(out, type, (lstep_bytes){bytes, sizeof bytes});
}

void lstep_stun_add_address(lstep_datagram *out, lstep_stun_attribute type,
                            const lstep_address *address)
{
    const size_t skipped = lstep_ip_is_v4(&address->ip) ? LSTEP_IPV4_AT : 0;
    uint8_t value[IP_AT + sizeof address->ip] = {0, skipped ? FAMILY_IPV4 : FAMILY_IPV6};
    lstep_put_be(value + 2, address->port, 2);
    memcpy(value + IP_AT, address->ip.bytes + skipped, sizeof address->ip - skipped);
    mask_address(value, sizeof value - skipped, out->data);
    lstep_stun_add(out, type, (lstep_bytes){value, sizeof value - skipped});
}

/* If memory runs out the signature is wrong, and the request is as good as lost. */
void lstep_stun_sign(lstep_datagram *out, const lstep_stun_key *key)
{
    uint8_t digest[LSTEP_SHA1_BYTES] = {0};
    (void)digest_of(digest, lstep_datagram_bytes(out), key);
    lstep_stun_add(out, LSTEP_STUN_INTEGRITY, (lstep_bytes){digest, sizeof digest});
}

lstep_stun_key lstep_stun_key_of(const char *user, lstep_bytes realm, const char *password)
{
    char text[LSTEP_RELAY_USER_BYTES + LSTEP_STUN_TEXT_BYTES_MAX + LSTEP_RELAY_PASSWORD_BYTES + 2];
    lstep_stun_key key = {{0}};
    (void)snprintf(text, sizeof text, "%s:%.*s:%s", user, (int)realm.size, (const char *)realm.data,
                   password);
    (void)mbedtls_md(mbedtls_md_info_from_type(MBEDTLS_MD_MD5), (const uint8_t *)text, strlen(text),
                     key.bytes);
    return key;
}
