/* The bytes on the wire, which peers of one protocol version must agree on. */
#include "session/check.h"
#include "wire/compress.h"
#include "wire/entries.h"
#include "wire/items.h"
#include "wire/packets.h"

#define BYTES(text) ((lstep_bytes){(const uint8_t *)(text), sizeof(text) - 1})

static lstep_buffer out;
static lstep_decoder decoder;

static void end(void)
{
    lstep_buffer_free(&out);
    lstep_decoder_free(&decoder);
}

TestSuite(wire, .fini = end);

static bool wrote(lstep_bytes bytes)
{
    return out.size == bytes.size && memcmp(out.data, bytes.data, bytes.size) == 0;
}

Test(wire, a_turn_has_these_bytes)
{
    const lstep_bytes bytes = BYTES("\x97\x01\x09\xFE\x00\xC4\x04move\x02"
                                    "\x94\x03\xC4\x00\x02\x92\xCD\x03\xE8\xFF");
    lstep_command commands[] = {
        {.player = 128, .payload = "move", .payload_size = 4, .ticket = 1},
        {.player = 130, .create_count = 2, 2, (lstep_id[]){1000, 999}, .ticket = 3}};
    lstep_entry turn = {LSTEP_ENTRY_TURN_WITH_IDS, .first_id = 9, &(lstep_player){129}, 1, commands,
                        .command_count = 2};
    CHECK(lstep_entry_encode(&out, &turn) && wrote(bytes));
    OK(lstep_entry_decode(&decoder, bytes, &turn));
    CHECK(turn.shown[0] == 129 && turn.command_count == 2 && turn.commands[1].refs[1] == 999);
    for (size_t size = 0; size < bytes.size; size++)
        GIVES(lstep_entry_decode(&decoder, (lstep_bytes){bytes.data, size}, &turn),
              LSTEP_ERR_PROTOCOL);
}

Test(wire, a_change_of_input_is_an_extension_whose_type_is_its_lateness)
{
    const lstep_bytes bytes = BYTES("\x93\x00\x00\xD6\x02keys");
    lstep_command change = {.player = 128,
                            .payload = "keys",
                            .payload_size = 4,
                            .ticket = 2,
                            .reserved = LSTEP_COMMAND_INPUT};
    lstep_entry turn = {LSTEP_ENTRY_TURN, .commands = &change, .command_count = 1};
    CHECK(lstep_entry_encode(&out, &turn) && wrote(bytes));
    OK(lstep_entry_decode(&decoder, bytes, &turn));
    CHECK(lstep_command_is_input(turn.commands) && turn.commands->ticket == 2);
    GIVES(lstep_entry_decode(&decoder, BYTES("\x93\x00\x00\xD6\xFFkeys"), &turn),
          LSTEP_ERR_PROTOCOL);
}

Test(wire, a_provisional_reference_travels_as_a_command_and_an_index)
{
    const lstep_bytes bytes = BYTES("\x99\x00\x01\x04\x0A\x07\xC4\x00\x00\x05\x93\x00\x02\x01");
    lstep_item item = {.head = {LSTEP_ITEM_COMMAND, 129, 4, 10, 7},
                       .refs = (lstep_id[]){5, LSTEP_ID_PROVISIONAL_MIN},
                       .ref_count = 2,
                       .forward_refs = &(lstep_forward_ref){8, 1, 1, 128},
                       .forward_count = 1};
    CHECK(lstep_item_encode(&out, &item) && wrote(bytes));
    OK(lstep_item_decode(&decoder, bytes, NULL, &item));
    CHECK(item.refs[1] == LSTEP_ID_NONE && item.forward_refs[0].ticket == 8);
}

Test(wire, a_join_of_another_version_is_read_whatever_follows)
{
    lstep_packet packet;
    OK(lstep_packet_decode(&decoder.parser, BYTES("\x94\x00\x07\x91\x05\xA1x"), &packet));
    CHECK(packet.type == LSTEP_PACKET_JOIN && packet.join.version == 7);
}

Test(wire, malformed_bytes_are_refused)
{
    const lstep_bytes packets[] = {
        BYTES(""),
        BYTES("\x02"),                             /* No array. */
        BYTES("\x91\x7F"),                         /* No such type. */
        BYTES("\x92\x0F\x01"),                     /* A field short. */
        BYTES("\x94\x0F\x01\x01\x01"),             /* A field over. */
        BYTES("\x93\x0F\x01\x01\x00"),             /* A byte over. */
        BYTES("\x93\x0F\xFF\x01"),                 /* Negative. */
        BYTES("\x93\x0F\xC0\x01"),                 /* Nil. */
        BYTES("\x93\x0F\x01\xCF\0\0\0\1\0\0\0\0"), /* Too many for its field. */
        BYTES("\x92\x0E\xC4\x03\x25\1\1"),         /* Half an address. */
        BYTES("\x92\x0E\xC4\x02\xE0\1"),           /* No such kind of address. */
        BYTES("\xDD\xFF\xFF\xFF\xFF"),             /* Four billion values. */
        BYTES("\x91\xDF\xFF\xFF\xFF\xFF"),         /* A map. */
        BYTES("\x93\x01\x01\xC6\xFF\0\0\0"),       /* Bytes that are not there. */
        BYTES("\x93\x06\xCE\1\0\0\0\xC4\x00"),     /* Expands to 16 MiB. */
    };
    lstep_packet packet;
    OK(lstep_packet_decode(&decoder.parser, BYTES("\x93\x0F\x01\x01"), &packet));
    for (size_t i = 0; i < LSTEP_COUNT_OF(packets); i++)
        GIVES(lstep_packet_decode(&decoder.parser, packets[i], &packet), LSTEP_ERR_PROTOCOL);

    const lstep_bytes items[] = {
        BYTES("\x98\0\0\1\1\0\xC4\0\0\xCF\0\x10\0\0\0\0\0\0"), /* A provisional ID. */
        BYTES("\x98\0\0\1\1\0\xC4\0\0\x93\0\0\0"),             /* Refers to itself. */
        BYTES("\x94\x01\xCD\x01\x80\1\1"),                     /* Player 512. */
        BYTES("\x97\x04\1\1\0\1\xA1\n\0"),                     /* A control character. */
    };
    lstep_report report;
    lstep_item item;
    for (size_t i = 0; i < LSTEP_COUNT_OF(items); i++)
        GIVES(lstep_item_decode(&decoder, items[i], &report, &item), LSTEP_ERR_PROTOCOL);
}

Test(wire, compressed_bytes_must_expand_to_their_stated_size)
{
    static uint8_t plain[2000];
    CHECK(lstep_compress(&out, (lstep_bytes){plain, 1000}));
    for (size_t size = 999; size <= 1001; size++)
        GIVES(lstep_decompress(plain, size, lstep_buffer_bytes(&out)),
              size == 1000 ? LSTEP_OK : LSTEP_ERR_PROTOCOL);
}

/* msgpack-c gives the same code for both, and the second is nobody's fault. */
Test(wire, deep_nesting_is_bad_input_and_not_a_lack_of_memory)
{
    uint8_t nested[41];
    memset(nested, 0x91, sizeof nested);
    for (size_t depth = 1; depth < sizeof nested; depth++) {
        nested[depth] = 0;
        (void)lstep_parse(&decoder.parser, (lstep_bytes){nested, depth + 1});
        CHECK(decoder.parser.bad == (depth > 16) && !decoder.parser.out_of_memory);
        nested[depth] = 0x91;
    }
}
