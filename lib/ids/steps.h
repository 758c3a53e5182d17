/* An index of buckets that needs no comparison.
 *
 * The span is cut into numbered segments. A bucket's step is such that (step + offset) >> shift, in
 * 32 bits, is the number of an offset's segment: the sum carries where the next one starts. */
#ifndef LSTEP_IDS_STEPS_H
#define LSTEP_IDS_STEPS_H

#include "ids/table.h"

enum {
    LSTEP_STEPS_PER_RANGE = 16, /* At most; at least half as many. */
    LSTEP_STEPS_SLACK = 32,     /* So many more may be written. */
    LSTEP_GUESS_BITS = 8        /* Of an offset within its bucket, that a guess goes by. */
};

/* No ID has the top bit, so a sum with either of these deltas stands out. */
#define LSTEP_DELTA_NONE (UINT64_C(1) << 63)
#define LSTEP_DELTA_SEARCH (UINT64_C(3) << 62) /* For a bucket of over two segments. */

/* All four go by the table's shift. */

/* Each range and each gap is a segment, with a delta: up to two words for each range. */
bool lstep_deltas_suit(const lstep_remap *remap);
void lstep_index_deltas(lstep_remap *remap);

/* A segment is a range with some of the gaps beside it. The number is nearly always right. The
 * columns to check it by take three words for each range. */
bool lstep_guesses_suit(const lstep_remap *remap);
void lstep_index_guesses(lstep_remap *remap);

#endif
