#include "base/xxh.h"

#include <lockstep/state.h>

uint64_t lstep_hash(const void *bytes, size_t size)
{
    return bytes ? XXH3_64bits(bytes, size) : XXH3_64bits("", 0);
}
