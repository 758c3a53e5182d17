/* STUN messages and TURN credentials, against values from elsewhere. */
#include "internet/support/words.h"
#include "relay/account.h"
#include "relay/stun.h"

#include <criterion/criterion.h>

/* RFC 5769, section 2.4. */
#define USER "\u30DE\u30C8\u30EA\u30C3\u30AF\u30B9"
#define NONCE "f//499k954d6OL34oL9FSTvy64sA"
#define REALM "example.org"
#define SAMPLE                                                                                     \
    BYTES("\x00\x01\x00\x60\x21\x12\xA4\x42\x78\xAD\x34\x33\xC6\xAD\x72\xC0\x29\xDA\x41\x2E"       \
          "\x00\x06\x00\x12" USER "\0\0\x00\x15\x00\x1C" NONCE "\x00\x14\x00\x0B" REALM "\0"       \
          "\x00\x08\x00\x14\xF6\x70\x24\x65\x6D\xD6\x4A\x3E\x02\xB8\xE0\x71\x2E\x85\xC9\xA2"       \
          "\x8C\xA8\x96\x66")

enum { BINDING = 1, HEADER_BYTES = 20 };

static bool is_signed(lstep_bytes datagram, const char *password)
{
    const lstep_stun_key key = lstep_stun_key_of(USER, BYTES(REALM), password);
    lstep_stun_message message;
    return lstep_stun_read(datagram, &message) && lstep_stun_is_signed(&message, &key);
}

static lstep_datagram copy_sample(void)
{
    lstep_datagram copy = {.size = SAMPLE.size};
    memcpy(copy.data, SAMPLE.data, copy.size);
    return copy;
}

Test(stun, the_rfcs_sample_is_read_verified_and_written_again)
{
    const lstep_stun_key key = lstep_stun_key_of(USER, BYTES(REALM), "TheMatrIX");
    lstep_stun_message message;
    lstep_datagram out;
    cr_assert(lstep_stun_read(SAMPLE, &message));
    cr_expect((int)message.method == BINDING && message.kind == LSTEP_STUN_REQUEST);
    cr_expect(lstep_same_bytes(message.nonce, BYTES(NONCE)));
    cr_expect(lstep_same_bytes(message.realm, BYTES(REALM)));
    cr_expect(is_signed(SAMPLE, "TheMatrIX"));
    cr_expect_not(is_signed(SAMPLE, "TheMatrix"));

    lstep_stun_begin(&out, message.method, message.kind, &message.id);
    lstep_stun_add(&out, LSTEP_STUN_USERNAME, BYTES(USER));
    lstep_stun_add(&out, LSTEP_STUN_NONCE, BYTES(NONCE));
    lstep_stun_add(&out, LSTEP_STUN_REALM, BYTES(REALM));
    lstep_stun_sign(&out, &key);
    cr_expect(lstep_same_bytes(lstep_datagram_bytes(&out), SAMPLE));
}

Test(stun, no_bit_of_a_signed_message_can_change_and_none_can_be_cut)
{
    for (size_t bit = 0; bit < 8 * SAMPLE.size; bit++) {
        lstep_datagram changed = copy_sample();
        changed.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
        if (is_signed(lstep_datagram_bytes(&changed), "TheMatrIX"))
            cr_assert_fail("bit %zu", bit);
    }
    for (lstep_datagram cut = copy_sample(); cut.size-- > HEADER_BYTES;) {
        lstep_put_be(cut.data + 2, cut.size - HEADER_BYTES, 2);
        cr_assert_not(is_signed(lstep_datagram_bytes(&cut), "TheMatrIX"), "%zu", cut.size);
    }
}

Test(stun, what_follows_the_signature_is_not_read)
{
    lstep_datagram longer = copy_sample();
    lstep_stun_message message;
    lstep_stun_add(&longer, LSTEP_STUN_NONCE, BYTES("another"));
    cr_assert(is_signed(lstep_datagram_bytes(&longer), "TheMatrIX"));
    cr_assert(lstep_stun_read(lstep_datagram_bytes(&longer), &message));
    cr_assert(lstep_same_bytes(message.nonce, BYTES(NONCE)));
}

/* The ID and the masked addresses are those of the RFC's sections 2.2 and 2.3. */
Test(stun, addresses_are_masked_as_in_the_rfc)
{
    const lstep_bytes expected =
        BYTES("\x01\x03\x00\x24\x21\x12\xA4\x42\xB7\xE7\xA7\x01\xBC\x34\xD6\x86\xFA\x87\xDF\xAE"
              "\x00\x16\x00\x08\x00\x01\xA1\x47\xE1\x12\xA6\x43"
              "\x00\x16\x00\x14\x00\x02\xA1\x47\x01\x13\xA9\xFA\xA5\xD3\xF1\x79\xBC\x25\xF4\xB5"
              "\xBE\xD2\xB9\xD9");
    lstep_stun_message message;
    lstep_datagram out;
    cr_assert(lstep_stun_read(expected, &message));
    cr_expect(is_at(message.relayed[0], "192.0.2.1", 32853));
    cr_expect(is_at(message.relayed[1], "2001:db8:1234:5678:11:2233:4455:6677", 32853));
    lstep_stun_begin(&out, LSTEP_STUN_ALLOCATE, LSTEP_STUN_SUCCESS, &message.id);
    lstep_stun_add_address(&out, LSTEP_STUN_RELAYED, &message.relayed[0]);
    lstep_stun_add_address(&out, LSTEP_STUN_RELAYED, &message.relayed[1]);
    cr_expect(lstep_same_bytes(lstep_datagram_bytes(&out), expected));
}

/* In Python: base64.b64encode(hmac.new(b"north wind", user, "sha1").digest()) */
Test(stun, an_account_is_in_the_form_that_coturn_checks)
{
    lstep_relay_account account = {0};
    cr_assert(lstep_relay_account_issue(&account, BYTES("north wind"), 1800000000,
                                        UINT64_C(0xC0FFEE12345678)));
    cr_expect_str_eq(account.user, "1800000000:00c0ffee12345678");
    cr_expect_str_eq(account.password, "bYvCtDN8OLLTa4PRmCcuAgItCic=");
}
