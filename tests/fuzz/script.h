/* A fuzzer's input, read as a list of choices. Past its end all is zeros. */
#ifndef TESTS_FUZZ_SCRIPT_H
#define TESTS_FUZZ_SCRIPT_H

#include "crypto/datagram.h"

#include <stdlib.h>

static inline void require(bool condition)
{
    if (!condition)
        abort();
}

static inline lstep_bytes take(lstep_bytes *script, size_t size)
{
    const lstep_bytes taken = {script->data, lstep_min(size, script->size)};
    *script = (lstep_bytes){taken.data + taken.size, script->size - taken.size};
    return taken;
}

static inline uint8_t take_byte(lstep_bytes *script)
{
    const lstep_bytes taken = take(script, 1);
    return taken.size ? *taken.data : 0;
}

/* Mostly short, and up to `most`, which is at least 200. */
static inline lstep_bytes take_run(lstep_bytes *script, size_t most)
{
    const size_t size = take_byte(script);
    return take(script, size < 240 ? size % 140 : most - (255 - size));
}

/* Overwrites a few bytes, and may cut the end off. */
static inline void take_patch(lstep_bytes *script, lstep_datagram *patched)
{
    const size_t at = take_byte(script) * patched->size / 256;
    const uint8_t choice = take_byte(script);
    const lstep_bytes patch = take(script, lstep_min(choice % 8, patched->size - at));
    lstep_copy(patched->data + at, patch.data, patch.size);
    if (choice >= 224)
        patched->size = at + patch.size;
}

/* A copy with no room after it, so that ASan sees a read past the end. Free it. */
static inline uint8_t *copy_exactly(lstep_bytes bytes)
{
    uint8_t *copy = malloc(lstep_max(bytes.size, 1));
    require(copy != NULL);
    lstep_copy(copy, bytes.data, bytes.size);
    return copy;
}

#endif
