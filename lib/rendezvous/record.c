#include "rendezvous/record.h"

#include "base/big_endian.h"
#include "crypto/primitives.h"
#include "rendezvous/invite_code.h"

/* The signature covers all that follows the signing key. */
enum {
    SIGNING_KEY_AT = LSTEP_SIGNATURE_BYTES,
    EPOCH_AT = SIGNING_KEY_AT + LSTEP_KEY_BYTES,
    ROLE_AT = EPOCH_AT + 8,
    LINK_KEY_AT = ROLE_AT + 1,
    ADDRESSES_AT = LINK_KEY_AT + LSTEP_KEY_BYTES
};

void lstep_record_sign(lstep_signed_record *record, const lstep_record_fields *fields,
                       const lstep_key *seed)
{
    lstep_packed_addresses packed;
    lstep_key signing_key;
    size_t count = fields->where.addresses.count;
    while (lstep_addresses_pack(fields->where.addresses.items, count, &packed).size >
           sizeof record->data - ADDRESSES_AT)
        count--;
    lstep_signing_public(&signing_key, seed);
    memcpy(record->data + SIGNING_KEY_AT, &signing_key, sizeof signing_key);
    lstep_put_be(record->data + EPOCH_AT, fields->epoch, sizeof fields->epoch);
    record->data[ROLE_AT] = fields->coordinates;
    memcpy(record->data + LINK_KEY_AT, &fields->where.key, sizeof fields->where.key);
    memcpy(record->data + ADDRESSES_AT, packed.data, packed.size);
    record->size = ADDRESSES_AT + packed.size;
    lstep_sign(record->data, seed, (lstep_bytes){record->data + EPOCH_AT, record->size - EPOCH_AT});
}

bool lstep_record_open(lstep_bytes record, const lstep_invite_id *id, lstep_record_fields *fields)
{
    lstep_key signing_key;
    if (record.size < ADDRESSES_AT || record.size > LSTEP_RECORD_BYTES_MAX ||
        record.data[ROLE_AT] > 1)
        return false;
    *fields =
        (lstep_record_fields){.epoch = lstep_get_be(record.data + EPOCH_AT, sizeof fields->epoch),
                              .coordinates = record.data[ROLE_AT]};
    memcpy(&signing_key, record.data + SIGNING_KEY_AT, sizeof signing_key);
    memcpy(&fields->where.key, record.data + LINK_KEY_AT, sizeof fields->where.key);
    const lstep_invite_id signer = lstep_invite_id_of(&signing_key);
    return lstep_same_invite_id(&signer, id) && lstep_key_is_set(&fields->where.key) &&
           lstep_addresses_unpack(
               (lstep_bytes){record.data + ADDRESSES_AT, record.size - ADDRESSES_AT},
               &fields->where.addresses) &&
           lstep_verify(record.data, &signing_key,
                        (lstep_bytes){record.data + EPOCH_AT, record.size - EPOCH_AT});
}

bool lstep_record_precedes(lstep_bytes a, lstep_bytes b)
{
    return memcmp(a.data + EPOCH_AT, b.data + EPOCH_AT, LINK_KEY_AT - EPOCH_AT) > 0;
}
