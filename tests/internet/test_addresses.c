/* Addresses as they travel, and as people write them. No name is looked up. */
#include "internet/support/words.h"

#include <criterion/criterion.h>

static lstep_address opaque_of(uint8_t filler, uint8_t size)
{
    lstep_address address = {.kind = LSTEP_ADDRESS_OPAQUE, .opaque_size = size};
    memset(address.opaque, filler, size);
    return address;
}

Test(addresses, each_kind_packs_to_fixed_bytes_and_back)
{
    lstep_address given[] = {address_of("10.0.0.2", 0x1234), address_of("192.0.2.1", 65535),
                             address_of("2001:db8::1", 1), opaque_of('a', 1), opaque_of('b', 32)};
    given[1].kind = LSTEP_ADDRESS_MAPPED;
    given[2].kind = LSTEP_ADDRESS_RELAYED;
    given[2].scope = 3;
    lstep_packed_addresses packed;
    lstep_addresses read = {0};
    const lstep_bytes bytes = lstep_addresses_pack(given, LSTEP_COUNT_OF(given), &packed);
    cr_assert(lstep_same_bytes(bytes, BYTES("\x25\x0A\0\0\x02\x12\x34"
                                            "\x45\xC0\0\x02\x01\xFF\xFF"
                                            "\x71\x20\x01\x0D\xB8\0\0\0\0\0\0\0\0\0\0\0\x01\0\x01"
                                            "\x80"
                                            "a\x9F"
                                            "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb")));
    cr_assert(lstep_addresses_unpack(bytes, &read));
    cr_assert_eq(read.count, LSTEP_COUNT_OF(given));
    for (size_t i = 0; i < read.count; i++)
        cr_expect(lstep_same_address(&read.items[i], &given[i]) &&
                  read.items[i].kind == given[i].kind);
    cr_expect_eq(read.items[2].scope, 0);
}

Test(addresses, those_that_do_not_fit_are_left_out)
{
    lstep_address given[20];
    lstep_packed_addresses packed;
    for (uint8_t size = 1; size <= LSTEP_TRANSPORT_ADDRESS_MAX; size++) {
        lstep_addresses read = {0};
        for (size_t i = 0; i < LSTEP_COUNT_OF(given); i++)
            given[i] = opaque_of((uint8_t)i, size);
        const size_t fitting =
            lstep_min(LSTEP_COUNT_OF(given), LSTEP_PACKED_ADDRESSES_MAX / (size + 1U));
        const lstep_bytes bytes = lstep_addresses_pack(given, LSTEP_COUNT_OF(given), &packed);
        cr_assert_eq(bytes.size, fitting * (size + 1U));
        cr_assert(lstep_addresses_unpack(bytes, &read));
        cr_assert_eq(read.count, lstep_min(fitting, LSTEP_ADDRESSES_MAX));
    }
}

Test(addresses, malformed_bytes_are_refused)
{
    const lstep_bytes malformed[] = {BYTES("\x25"),
                                     BYTES("\x25\x0A\0\0\x02\x12"),
                                     BYTES("\x25\x0A\0\0\x02\x12\x34\x25"),
                                     BYTES("\x05\x0A\0\0\x02\x12\x34"),
                                     BYTES("\xA5\x0A\0\0\x02\x12\x34"),
                                     BYTES("\x26\x0A\0\0\x02\x12\x34\x56"),
                                     BYTES("\x81z")};
    for (size_t i = 0; i < LSTEP_COUNT_OF(malformed); i++)
        cr_expect_not(lstep_addresses_unpack(malformed[i], &(lstep_addresses){0}), "%zu", i);
}

Test(addresses, unpacking_drops_repeats_and_what_is_not_one_machine)
{
    const lstep_address given[] = {address_of("192.0.2.1", 0),       address_of("0.0.0.0", 1),
                                   address_of("224.0.0.1", 1),       address_of("::", 1),
                                   address_of("255.255.255.255", 1), address_of("ff02::1", 1),
                                   address_of("192.0.2.1", 1),       address_of("192.0.2.1", 1)};
    lstep_packed_addresses packed;
    lstep_addresses read = {0};
    cr_assert(
        lstep_addresses_unpack(lstep_addresses_pack(given, LSTEP_COUNT_OF(given), &packed), &read));
    cr_assert(read.count == 1 && is_at(read.items[0], "192.0.2.1", 1));
}

Test(addresses, a_literal_is_read_and_written_in_one_form)
{
    static const char *const forms[][2] = {
        {"192.0.2.1:7777", "192.0.2.1:7777"},
        {" 192.0.2.1 : 00001\r\n", "192.0.2.1:1"},
        {"0.0.0.0:5", "127.0.0.1:5"},
        {"[::1]:65535", "[::1]:65535"},
        {"[2001:0DB8:0:0:0:0:0:0001]:80", "[2001:db8::1]:80"},
        {" [ 2001:db8::1 ] : 80\n", "[2001:db8::1]:80"},
        {"[::ffff:192.0.2.1]:80", "192.0.2.1:80"},
        {"[fe80::1%7]:80", "[fe80::1%7]:80"},
        {"[fe80:1111:2222:3333:4444:5555:6666:7777%4294967295]:65535",
         "[fe80:1111:2222:3333:4444:5555:6666:7777%4294967295]:65535"}};
    for (size_t i = 0; i < LSTEP_COUNT_OF(forms); i++) {
        lstep_addresses found = {0};
        char text[LSTEP_ADDRESS_TEXT_BYTES];
        cr_assert_eq(lstep_resolve_address(forms[i][0], &found, NULL), LSTEP_OK, "%s", forms[i][0]);
        cr_assert_eq(found.count, 1);
        cr_expect_str_eq(lstep_address_text(&found.items[0], text), forms[i][1]);
    }
}

Test(addresses, bad_text_is_refused_with_its_cause)
{
    static const char *const bad[][2] = {
        {"", "host:port"},           {"192.0.2.1", "host:port"},
        {":80", "host:port"},        {"2001:db8::1", "host:port"},
        {"::1:80", "host:port"},     {"[::1]", "host:port"},
        {"[::1:80", "host:port"},    {"::1]:80", "host:port"},
        {"[]:80", "host:port"},      {"[:80", "host:port"},
        {"[::g]:80", "host:port"},   {"[1::2::3]:80", "host:port"},
        {"[::1]x:80", "host:port"},  {"[name]:80", "host:port"},
        {"a b:80", "host:port"},     {"[::1]:", "1 to 65535"},
        {"[::1]:0", "1 to 65535"},   {"[::1]:65536", "1 to 65535"},
        {"[::1]:+80", "1 to 65535"}, {"[::1]:18446744073709551696", "1 to 65535"}};
    lstep_failure failure;
    for (size_t i = 0; i < LSTEP_COUNT_OF(bad); i++) {
        cr_assert_eq(lstep_resolve_address(bad[i][0], NULL, &failure), LSTEP_ERR_ARGUMENT, "%s",
                     bad[i][0]);
        cr_expect(strstr(failure.text, bad[i][1]), "%s", failure.text);
    }
    cr_assert_eq(lstep_resolve_address("[ff02::1]:80", &(lstep_addresses){0}, &failure),
                 LSTEP_ERR_ARGUMENT);
    cr_expect(strstr(failure.text, "one machine"), "%s", failure.text);
}

Test(addresses, the_longest_address_of_a_transport_is_written_whole)
{
    const lstep_address longest = opaque_of(0xAB, LSTEP_TRANSPORT_ADDRESS_MAX);
    char text[LSTEP_ADDRESS_TEXT_BYTES];
    cr_assert_str_eq(lstep_address_text(&longest, text),
                     "abababababababababababababababababababababababababababababababab");
}
