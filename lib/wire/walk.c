#include "wire/walk.h"

typedef enum shape { UNUSED, NUMBER, BYTES, EXTENSION, ARRAY } shape;

/* For the tags from 0xC0: what follows, and the width of its number or length. */
static const struct {
    uint8_t shape;
    uint8_t width;
} wide_tags[32] = {
    [0x04] = {BYTES, 1},
    [0x05] = {BYTES, 2},
    [0x06] = {BYTES, 4},
    [0x0C] = {NUMBER, 1},
    [0x0D] = {NUMBER, 2},
    [0x0E] = {NUMBER, 4},
    [0x0F] = {NUMBER, 8},
    [0x10] = {NUMBER, 1},
    [0x11] = {NUMBER, 2},
    [0x12] = {NUMBER, 4},
    [0x13] = {NUMBER, 8},
    [0x19] = {BYTES, 1},
    [0x1A] = {BYTES, 2},
    [0x1B] = {BYTES, 4},
    [0x1C] = {ARRAY, 2},
    [0x1D] = {ARRAY, 4},
    /* An extension has a byte for its type. Those of a fixed size are skipped like numbers. */
    [0x07] = {EXTENSION, 1},
    [0x14] = {NUMBER, 2},
    [0x15] = {NUMBER, 3},
    [0x16] = {NUMBER, 5},
    [0x17] = {NUMBER, 9},
    [0x18] = {NUMBER, 17},
};

enum { DEPTH_MAX = 16 };

/* For each open array, how many values are still owed at its last. */
typedef struct nesting {
    uint64_t ends[DEPTH_MAX];
    size_t depth;
} nesting;

static bool open_array(nesting *open, uint64_t *owed, uint64_t length)
{
    while (open->depth && open->ends[open->depth - 1] > *owed)
        open->depth--;
    if (open->depth == DEPTH_MAX)
        return false;
    open->ends[open->depth++] = *owed;
    *owed += length;
    return true;
}

bool lstep_walk_is_sound(lstep_bytes bytes)
{
    nesting open;
    open.depth = 0;
    uint64_t at = 0;
    for (uint64_t owed = 1; owed; owed--) {
        if (at + owed > bytes.size)
            return false;
        const uint8_t tag = bytes.data[at++];
        if (tag < 0x80 || tag >= 0xE0)
            continue;
        if (tag < 0x90)
            return false;
        if (tag < 0xA0) {
            if (!open_array(&open, &owed, tag & 0x0FU))
                return false;
            continue;
        }
        if (tag < 0xC0) {
            at += tag & 0x1FU;
            continue;
        }
        const uint8_t follows = wide_tags[tag - 0xC0].shape;
        const uint8_t width = wide_tags[tag - 0xC0].width;
        if (follows == NUMBER) {
            at += width;
            continue;
        }
        if (follows == UNUSED || at + width > bytes.size)
            return false;
        uint64_t length = bytes.data[at];
        for (size_t i = 1; i < width; i++)
            length = length << 8 | bytes.data[at + i];
        at += width;
        if (follows != ARRAY)
            at += length + (follows == EXTENSION);
        else if (!open_array(&open, &owed, length))
            return false;
    }
    return at == bytes.size;
}
