/* Reading a fuzzer's input as a script, which gives zeros once it has run out. */
#ifndef TESTS_FUZZ_SCRIPT_H
#define TESTS_FUZZ_SCRIPT_H

#include "base/buffer.h"

static inline lstep_bytes take_bytes(lstep_bytes *script, size_t size)
{
    const lstep_bytes front = {script->data, lstep_min(size, script->size)};
    *script = (lstep_bytes){front.data + front.size, script->size - front.size};
    return front;
}

static inline uint8_t take_byte(lstep_bytes *script)
{
    const lstep_bytes byte = take_bytes(script, 1);
    return byte.size ? *byte.data : 0;
}

#endif
