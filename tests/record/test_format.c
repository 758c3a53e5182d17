/* Files that this version does not write: earlier ones, later ones and false ones. */
#include "record/block.h"
#include "record/frame.h"
#include "record/meter.h"
#include "record/script.h"

#include <zstd.h>

#define BYTES(literal) ((lstep_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static lstep_buffer file;
static lstep_playback *playback;
static lstep_step step;
static lstep_failure failure;

static void free_file(void)
{
    lstep_playback_close(playback);
    playback = NULL;
    lstep_buffer_free(&file);
}

TestSuite(format, .fini = free_file);

static void start_file(uint32_t format)
{
    free_file();
    lstep_file_header_write(lstep_buffer_extend(&file, LSTEP_FILE_HEADER_BYTES), format);
}

static void append_block(lstep_block block, lstep_bytes stored)
{
    block.offset = file.size;
    block.stored_size = (uint32_t)stored.size;
    block.plain_size = block.plain_size ? block.plain_size : block.stored_size;
    block.checksum = lstep_hash(stored.data, stored.size);
    lstep_block_header_write(lstep_buffer_extend(&file, LSTEP_BLOCK_HEADER_BYTES), &block);
    lstep_buffer_append(&file, stored.data, stored.size);
}

/* ["", 1, 2, wait mode, 0, 0, 1, no settings, [[128, 0, 7]], 7], no roster, and one frame more. */
static void start_match(void)
{
    start_file(1);
    append_block((lstep_block){.kind = 'O'},
                 BYTES("\x11\x9A\xA0\1\2\0\0\0\1\xC4\0\x91\x93\xCC\x80\0\7\7\0\1?"));
}

static lstep_result open_file(const lstep_allocator *allocator, size_t world_bytes_max)
{
    lstep_playback_close(playback);
    const lstep_result result = lstep_playback_open_bytes(allocator, lstep_buffer_bytes(&file),
                                                          world_bytes_max, &playback, &failure);
    return result ? result : lstep_playback_step(playback, &step, &failure);
}

Test(format, the_sample_of_format_1_opens)
{
    file = read_file(SAMPLES "/format-1.lstep");
    cr_assert_eq(lstep_hash(file.data, file.size), UINT64_C(0xB13BE23D14F1E11D),
                 "the sample must never be written anew");
    expect_repaired_match(open_playback(SAMPLES "/format-1.lstep"));
}

Test(format, a_newer_format_is_refused_with_both_numbers)
{
    start_file(3);
    cr_assert_eq(open_file(NULL, 0), LSTEP_ERR_VERSION);
    assert_mentions(failure.text, "is of file format 3");
    assert_mentions(failure.text, "reads up to format 2");
}

Test(format, unknown_blocks_are_skipped_if_optional_and_refused_if_not)
{
    const lstep_block unknown[] = {{.kind = 'x', .turn = 99}, {.kind = 'T', .flags = 0x40}};
    for (size_t i = 0; i < LSTEP_COUNT_OF(unknown); i++) {
        lstep_block optional = unknown[i];
        optional.flags |= LSTEP_BLOCK_OPTIONAL;
        start_match();
        append_block(optional, BYTES("chat"));
        append_block((lstep_block){.kind = 'T', .turn_count = 2}, BYTES("\0\0"));
        cr_assert_eq(open_file(NULL, 0), LSTEP_OK, "%s", failure.text);
        cr_assert_eq(lstep_playback_info(playback)->end_turn, 2);
        append_block(unknown[i], BYTES("chat"));
        cr_assert_eq(open_file(NULL, 0), LSTEP_ERR_VERSION);
        assert_mentions(failure.text, "needs a later lockstep");
    }
}

Test(format, later_fields_are_skipped)
{
    start_match();
    append_block((lstep_block){.kind = 'T', .turn_count = 1, .command_count = 1},
                 BYTES("\x22\x15"
                       "\x0B\x92\x91\x96\xCC\x80\0\1\x63\5\7\7" /* A side, for reason 99. */
                       "\x08\x95\5\0\xA1N\xC4\0\7"              /* Peer 5. */
                       "\x0B\x96\xCC\x80\xC4\1!\x90\0\0\x91\7"));
    append_block((lstep_block){.kind = 'H', .turn_count = 1},
                 BYTES("\7\x93\x91\xA1w\x91\0\7\x08\x2A\0\0\0\0\0\0\0"));
    append_block((lstep_block){.kind = 'S', .turn = 9},
                 BYTES("\x0C\x93\1\xCF\0\x08\0\0\0\0\0\0\7\0\1W\1?"));
    cr_assert_eq(open_file(NULL, 1), LSTEP_OK, "%s", failure.text);

    cr_assert_eq(lstep_playback_step(playback, &step, &failure), LSTEP_OK, "%s", failure.text);
    cr_assert(step.turn.changes[0].peer == 5 && step.turn.changes[0].reason == LSTEP_REASON_NONE);
    cr_assert_str_eq(lstep_playback_roster(playback)->peers[0].name, "N");
    cr_assert_eq(*(const char *)lstep_turn_command(&step.turn, 0)->payload, '!');
    lstep_recorded_hash hashes[LSTEP_SECTIONS_MAX];
    cr_assert(lstep_playback_hashes(playback, 0, hashes) == 1 && hashes[0].hash == 42);
    cr_assert_eq(lstep_playback_step(playback, &step, &failure), LSTEP_OK, "%s", failure.text);
    cr_assert(step.snapshot.next_turn == 9 && step.snapshot.world.size == 1);
}

Test(format, blocks_out_of_place_are_refused)
{
    const lstep_block cases[] = {
        {.kind = 'O'},
        {.kind = 'T', .turn = 6, .turn_count = 1},
        {.kind = 'T', .turn = 4, .turn_count = 1},
        {.kind = 'T', .turn = 5},
        {.kind = 'T', .turn = 5, .turn_count = 1, .plain_size = 2},
        {.kind = 'S', .turn = 4},
        {.kind = 'S', .turn = UINT64_MAX},
    };
    for (size_t i = 0; i < LSTEP_COUNT_OF(cases); i++) {
        start_match();
        append_block((lstep_block){.kind = 'S', .turn = 5}, BYTES(""));
        append_block(cases[i], BYTES("\0"));
        cr_assert_eq(open_file(NULL, 0), LSTEP_ERR_DAMAGED, "case %zu", i);
        assert_mentions(failure.text, "does not follow");
    }
}

Test(format, false_commands_are_refused)
{
    const lstep_bytes commands[] = {
        BYTES("\x92\xCC\x80\xC4\0"),                             /* Sound, as a control. */
        BYTES("\x92\x7F\xC4\0"),                                 /* An observer's. */
        BYTES("\x93\xCC\x80\xC4\0\x91\xCF\0\x10\0\0\0\0\0\0"),   /* A provisional reference. */
        BYTES("\x93\xCC\x80\xC4\0\xDD\xFF\xFF\xFF\xFF"),         /* 2^32 references. */
        BYTES("\x95\xCC\x80\xC4\0\x90\1\0"),                     /* Creates ID 0. */
        BYTES("\x95\xCC\x80\xC4\0\x90\1\xCF\0\x08\0\0\0\0\0\0"), /* Creates a derived ID. */
    };
    for (size_t i = 0; i < LSTEP_COUNT_OF(commands); i++) {
        uint8_t turn[32] = {(uint8_t)(commands[i].size + 2), 0, (uint8_t)commands[i].size};
        lstep_copy(turn + 3, commands[i].data, commands[i].size);
        start_match();
        append_block((lstep_block){.kind = 'T', .turn_count = 1, .command_count = 1},
                     (lstep_bytes){turn, commands[i].size + 3});
        cr_assert_eq(open_file(NULL, 0), LSTEP_OK);
        cr_assert_eq(lstep_playback_step(playback, &step, &failure),
                     i ? LSTEP_ERR_DAMAGED : LSTEP_OK, "case %zu", i);
    }
}

Test(format, malformed_hashes_fail_the_next_step_even_at_the_end)
{
    start_match();
    append_block((lstep_block){.kind = 'T', .turn_count = 1}, BYTES("\0"));
    append_block((lstep_block){.kind = 'H', .turn_count = 1}, BYTES("\6\x92\x91\xA1w\x91\0\1?"));
    cr_assert(!open_file(NULL, 0) && !lstep_playback_step(playback, &step, &failure));
    lstep_recorded_hash hashes[LSTEP_SECTIONS_MAX];
    cr_assert_eq(lstep_playback_hashes(playback, 0, hashes), 0);
    cr_assert_neq(lstep_playback_peek(playback), LSTEP_STEP_END);
    cr_assert_eq(lstep_playback_step(playback, &step, &failure), LSTEP_ERR_DAMAGED);
    assert_mentions(failure.text, "malformed hashes");
}

static void append_compressed(lstep_block block, lstep_bytes plain)
{
    static uint8_t stored[8192];
    const size_t size = ZSTD_compress(stored, sizeof stored, plain.data, plain.size, 1);
    cr_assert_not(ZSTD_isError(size));
    block.flags = LSTEP_BLOCK_COMPRESSED;
    append_block(block, (lstep_bytes){stored, size});
}

Test(format, a_block_cannot_unpack_past_its_stated_size_or_the_limit)
{
    static uint8_t zeros[1 << 20];
    const uint32_t claims[] = {1000, sizeof zeros + 1, UINT32_MAX};
    for (size_t i = 0; i < LSTEP_COUNT_OF(claims); i++) {
        meter used;
        start_match();
        append_compressed((lstep_block){.kind = 'T', .turn_count = 1, .plain_size = claims[i]},
                          (lstep_bytes){zeros, sizeof zeros});
        cr_assert_eq(open_file(meter_start(&used, 0), 0), LSTEP_OK);
        cr_assert_eq(lstep_playback_step(playback, &step, &failure),
                     claims[i] == UINT32_MAX ? LSTEP_ERR_TOO_BIG : LSTEP_ERR_DAMAGED);
        cr_assert_lt(used.peak_bytes, 2 * sizeof zeros);
        free_file();
    }
}

Test(format, a_turn_of_countless_small_commands_is_refused)
{
    enum { COMMANDS = 800000 };
    lstep_buffer plain = {0};
    const size_t turn = lstep_frame_begin(&plain);
    lstep_frame_length(&plain, 0);
    for (int i = 0; i < COMMANDS; i++)
        lstep_buffer_append(&plain, "\5\x92\xCC\x80\xC4\0", 6);
    lstep_frame_end(&plain, turn);
    start_match();
    append_compressed((lstep_block){.kind = 'T',
                                    .turn_count = 1,
                                    .command_count = COMMANDS,
                                    .plain_size = (uint32_t)plain.size},
                      lstep_buffer_bytes(&plain));
    lstep_buffer_free(&plain);
    cr_assert_eq(open_file(NULL, 0), LSTEP_OK);
    cr_assert_eq(lstep_playback_step(playback, &step, &failure), LSTEP_ERR_TOO_BIG);
}

Test(format, a_world_past_the_limit_is_refused_and_the_limit_named)
{
    file = read_file(SAMPLES "/format-1.lstep");
    for (size_t limit = SCRIPT_WORLD_BYTES; limit >= SCRIPT_WORLD_BYTES - 1; limit--) {
        cr_assert_eq(open_file(NULL, limit), LSTEP_OK);
        lstep_playback_seek(playback, 10);
        cr_assert_eq(lstep_playback_step(playback, &step, &failure),
                     limit < SCRIPT_WORLD_BYTES ? LSTEP_ERR_TOO_BIG : LSTEP_OK);
    }
    assert_mentions(failure.text, "snapshot_bytes_max");
}
