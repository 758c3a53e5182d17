/* Bad datagrams made from a good one. */
#ifndef TESTS_NET_DAMAGE_H
#define TESTS_NET_DAMAGE_H

#include "base/buffer.h"

enum { DAMAGED_BYTES_MAX = 5000 };

/* Fills `damaged` with something other than `original`, never empty: a copy with a bit flipped, cut
 * short or lengthened, noise behind a good head, or mere noise. `seed` moves on. */
lstep_bytes damage(lstep_bytes original, uint64_t *seed, uint8_t damaged[DAMAGED_BYTES_MAX]);

#endif
