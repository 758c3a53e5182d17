#include "ids/steps.h"

typedef struct step_writer {
    uint32_t *steps;
    unsigned shift;
    bool marks_crowds; /* A bucket of over two segments gives number 0. */
    uint64_t next;     /* The first bucket that is not yet set. */
    uint32_t number;   /* Of the last segment. */
} step_writer;

/* Sets the buckets before `end` as lying wholly in the last segment. It writes whole vectors, so it
 * may run on into buckets that are yet to be set. */
static inline void set_steps(step_writer *writer, uint64_t end)
{
    const uint32_t width = 1U << writer->shift;
    uint64_t at = writer->next;
    do {
        uint32_t *steps = writer->steps + at;
        uint32_t step = (writer->number - (uint32_t)at) << writer->shift;
        LSTEP_UNROLL(8)
        for (size_t i = 0; i < LSTEP_STEPS_SLACK; i++, step -= width)
            steps[i] = step;
        at += LSTEP_STEPS_SLACK;
    } while (at < end);
}

/* The segment starts just after offset `before`. */
static inline void add_segment(step_writer *writer, uint64_t before)
{
    const uint64_t bucket = before >> writer->shift;
    const uint32_t start = (uint32_t)bucket << writer->shift;
    /* With no carry the segment starts with the next bucket. */
    const uint32_t carry = ~(uint32_t)before & ((1U << writer->shift) - 1);
    set_steps(writer, bucket);
    if (bucket >= writer->next)
        writer->steps[bucket] = (writer->number << writer->shift) + carry - start;
    else if (carry && writer->marks_crowds)
        writer->steps[bucket] = 0 - start;
    writer->next = bucket + 1;
    writer->number++;
}

/* Numbers must fit in 32 bits, and few segments be so short that they crowd a bucket. */
bool lstep_deltas_suit(const lstep_remap *remap)
{
    if (remap->shift > 31 || remap->count >= UINT64_C(1) << (31 - remap->shift))
        return false;
    const uint64_t half = (UINT64_C(1) << remap->shift) / 2;
    size_t allowed = remap->count / 4;
    for (size_t i = 1; i < remap->count; i++) {
        const lstep_range *range = &remap->ranges[i - 1];
        const uint64_t gap = range[1].from - range->from - range->count;
        if ((range->count <= half || (gap && gap <= half)) && !allowed--)
            return false;
    }
    return true;
}

void lstep_index_deltas(lstep_remap *remap)
{
    uint64_t *deltas = remap->deltas;
    step_writer writer = {
        .steps = remap->steps, .shift = remap->shift, .marks_crowds = true, .number = 1};
    deltas[0] = LSTEP_DELTA_SEARCH;
    lstep_id end = remap->low;
    for (size_t i = 0; i < remap->count; i++) {
        const lstep_range range = remap->ranges[i];
        if (range.from > end) {
            add_segment(&writer, end - remap->low - 1);
            deltas[writer.number] = 0;
        }
        if (i)
            add_segment(&writer, range.from - remap->low - 1);
        deltas[writer.number] = range.to ? range.to - range.from : LSTEP_DELTA_NONE;
        end = range.from + range.count;
    }
    set_steps(&writer, ((remap->span - 1) >> remap->shift) + 1);
}

bool lstep_guesses_suit(const lstep_remap *remap)
{
    if (remap->shift < LSTEP_GUESS_BITS || remap->count > LSTEP_CACHED_RANGES)
        return false;
    const uint64_t half = (UINT64_C(1) << remap->shift) / 2;
    size_t close = 0;
    for (size_t i = 1; i < remap->count; i++)
        close += remap->ranges[i].from - remap->ranges[i - 1].from <= half;
    return close <= remap->count / 8;
}

static void copy_columns(lstep_remap *remap)
{
    const size_t count = remap->count;
    lstep_id *targets = remap->targets;
    lstep_id *sources = remap->sources = targets + count;
    uint64_t *lengths = remap->lengths = sources + count;
    for (size_t i = 0; i < count; i++) {
        const lstep_range range = remap->ranges[i];
        targets[i] = range.to;
        sources[i] = range.from;
        lengths[i] = range.count & lstep_range_keep(&range);
    }
}

void lstep_index_guesses(lstep_remap *remap)
{
    copy_columns(remap);
    const unsigned dropped = remap->shift - LSTEP_GUESS_BITS;
    step_writer writer = {.steps = remap->steps, .shift = LSTEP_GUESS_BITS};
    for (size_t i = 1; i < remap->count; i++) {
        const lstep_range *before = &remap->ranges[i - 1];
        const uint64_t last = (before->from + before->count - 1 - remap->low) >> dropped;
        const uint64_t first = (before[1].from - remap->low) >> dropped;
        /* The first range in a bucket takes it from its start, which saves the carry for a second.
         */
        const uint64_t edge = first >> LSTEP_GUESS_BITS << LSTEP_GUESS_BITS;
        const uint64_t start = edge > last ? edge : first;
        if (start)
            add_segment(&writer, start - 1);
        else
            writer.number++;
    }
    set_steps(&writer, ((remap->span - 1) >> remap->shift) + 1);
}
