/* msgpack-c allocates for every value that an array claims, so five bytes can ask it for 128 GiB.
 * This walk goes first, and allocates nothing. */
#ifndef LSTEP_WIRE_WALK_H
#define LSTEP_WIRE_WALK_H

#include "base/buffer.h"

/* True if the bytes are exactly one value, made of integers, strings, binaries, extensions and
 * arrays. */
bool lstep_walk_is_sound(lstep_bytes bytes);

#endif
