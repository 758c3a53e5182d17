/* The signed records that say where a match's peers are. */
#include "internet/support/words.h"
#include "net/support/scene.h"
#include "rendezvous/invite_code.h"
#include "rendezvous/record.h"

static lstep_invite_key key;
static lstep_record_fields fields;
static lstep_signed_record record;

static void start(void)
{
    virtual_reset(1);
    lstep_invite_make(&(lstep_invite){0}, &key);
    fields = (lstep_record_fields){
        .epoch = 0x0102030405,
        .coordinates = true,
        .where = {.key = {{7}},
                  .addresses = {2, {address_of("192.0.2.1", 1), address_of("2001:db8::1", 2)}}}};
    lstep_record_sign(&record, &fields, &key.seed);
}

TestSuite(records, .init = start);

static bool opens(const lstep_signed_record *tried, const lstep_invite_id *id)
{
    return lstep_record_open((lstep_bytes){tried->data, tried->size}, id, &fields);
}

Test(records, a_record_gives_back_what_was_signed)
{
    const lstep_record_fields given = fields;
    fields = (lstep_record_fields){0};
    cr_assert(opens(&record, &key.id));
    cr_expect(fields.epoch == given.epoch && fields.coordinates);
    cr_expect(lstep_same_key(&fields.where.key, &given.where.key));
    cr_expect(lstep_same_addresses(&fields.where.addresses, &given.where.addresses));
}

Test(records, one_under_another_key_is_refused)
{
    lstep_invite_key other;
    lstep_signed_record forged;
    lstep_invite_make(&(lstep_invite){0}, &other);
    lstep_record_sign(&forged, &fields, &other.seed);
    cr_assert(opens(&forged, &other.id));
    cr_expect_not(opens(&forged, &key.id));
    /* The right signing key, which is public, beside the other's signature. */
    memcpy(forged.data + LSTEP_SIGNATURE_BYTES, record.data + LSTEP_SIGNATURE_BYTES,
           LSTEP_KEY_BYTES);
    cr_expect_not(opens(&forged, &key.id));
}

Test(records, one_with_a_changed_byte_or_size_is_refused)
{
    for (size_t at = 0; at < record.size; at++) {
        lstep_signed_record changed = record;
        changed.data[at] ^= 1;
        cr_assert_not(opens(&changed, &key.id), "byte %zu", at);
    }
    lstep_signed_record resized = record;
    for (resized.size = 0; resized.size <= sizeof resized.data; resized.size++)
        cr_assert_eq(opens(&resized, &key.id), resized.size == record.size, "%zu", resized.size);
}

Test(records, the_first_addresses_are_kept_when_not_all_fit)
{
    fields.where.addresses.count = 0;
    for (unsigned port = 1; port <= LSTEP_ADDRESSES_MAX; port++)
        lstep_addresses_add(&fields.where.addresses, address_of("2001:db8::1", (uint16_t)port));
    lstep_record_sign(&record, &fields, &key.seed);
    cr_assert(opens(&record, &key.id));
    cr_assert_eq(fields.where.addresses.count, 7);
    cr_assert(is_at(fields.where.addresses.items[6], "2001:db8::1", 7));
}
