/* The fixed-width parts of a file: its header and each block's. docs/contributing/file-format.md
 * gives the format. */
#ifndef LSTEP_RECORD_BLOCK_H
#define LSTEP_RECORD_BLOCK_H

#include "base/buffer.h"

#include <lockstep/files.h>

#define LSTEP_FILE_MAGIC "\x89LSTP\r\n\x1A"
/* Turn numbers stay below this, so that sums of them cannot wrap. */
#define LSTEP_FILE_TURN_END (UINT64_C(1) << 53)

enum {
    /* A file is of the older format, which older releases read, until it holds some input. */
    LSTEP_FILE_FORMAT_WITHOUT_INPUT = 1,
    LSTEP_FILE_FORMAT = 2,
    LSTEP_FILE_MAGIC_BYTES = 8,
    LSTEP_FILE_HEADER_BYTES = 16,
    LSTEP_BLOCK_HEADER_BYTES = 36,
    LSTEP_BLOCK_TURNS_MAX = 1000,
    /* The most that a block of turns, or one turn unpacked, may take. A turn is sealed at 16 MiB.
     */
    LSTEP_BLOCK_TURN_BYTES_MAX = 32 * 1024 * 1024,
    LSTEP_BLOCK_TARGET_BYTES = 256 * 1024 /* A block of turns ends once it has this many. */
};

typedef enum lstep_block_kind {
    LSTEP_BLOCK_OPENING = 'O',
    LSTEP_BLOCK_TURNS = 'T',
    LSTEP_BLOCK_HASHES = 'H',
    LSTEP_BLOCK_SNAPSHOT = 'S',
    LSTEP_BLOCK_HOLDERS = 'P',
    LSTEP_BLOCK_VOID = 'V'
} lstep_block_kind;

enum {
    LSTEP_BLOCK_COMPRESSED = 1,
    LSTEP_BLOCK_OPTIONAL = 2, /* A reader that does not know the kind skips it. */
    LSTEP_BLOCK_LOADED = 4,   /* A snapshot that the game loaded, rather than gave. */
    LSTEP_BLOCK_FORCED = 8,   /* A snapshot that a player loads even where there is no gap. */
    LSTEP_BLOCK_KNOWN_FLAGS = 15
};

typedef struct lstep_block {
    uint64_t offset; /* Of its header in the file; only the header's checksum holds it. */
    uint64_t turn;
    uint64_t checksum; /* Of the stored bytes. */
    uint32_t command_count;
    uint32_t stored_size;
    uint32_t plain_size;
    uint16_t turn_count;
    uint8_t kind;
    uint8_t flags;
} lstep_block;

static inline uint64_t lstep_block_end_turn(const lstep_block *block)
{
    return block->turn + block->turn_count;
}

/* The opening has no turns, so its header's turn and turn count describe the whole file: its size
 * when it was last synced, and its kind. Files of version 1.0.0 have 0 in both. */
typedef struct lstep_file_mark {
    uint64_t synced_size;
    lstep_file_kind kind;
} lstep_file_mark;

lstep_file_mark lstep_file_mark_read(const lstep_block *opening);
void lstep_file_mark_write(lstep_block *opening, lstep_file_mark mark);

void lstep_put_little(uint8_t *bytes, size_t width, uint64_t value);
uint64_t lstep_get_little(const uint8_t *bytes, size_t width);

/* The readers are false if the checksum is wrong. */
void lstep_file_header_write(uint8_t header[LSTEP_FILE_HEADER_BYTES], uint32_t format);
bool lstep_file_header_read(const uint8_t header[LSTEP_FILE_HEADER_BYTES], uint32_t *format);
void lstep_block_header_write(uint8_t header[LSTEP_BLOCK_HEADER_BYTES], const lstep_block *block);
bool lstep_block_header_read(const uint8_t header[LSTEP_BLOCK_HEADER_BYTES], uint64_t offset,
                             lstep_block *block);

#endif
