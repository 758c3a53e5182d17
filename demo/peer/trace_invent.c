#include "numbers.h"
#include "trace.h"

enum { SIDES = 4, LENGTH_MS = 60000, GAP_MS_MAX = 80, CREATES_MAX = 3, REFS_MAX = 4, RECENT = 12 };

static uint32_t roll(uint64_t *dice, uint32_t faces)
{
    *dice = hash_word(*dice, faces);
    return (uint32_t)(*dice % faces);
}

/* Orders mostly go to the newest objects, which are the ones that may still be provisional. */
static size_t pick_object(const trace *match, uint64_t *dice)
{
    const bool recent = match->object_count > RECENT && roll(dice, 4) != 0;
    return match->object_count - 1 - roll(dice, recent ? RECENT : (uint32_t)match->object_count);
}

void trace_invent(trace *match, uint64_t seed)
{
    uint64_t dice = seed;
    for (uint32_t time_ms = 0; time_ms < LENGTH_MS; time_ms += roll(&dice, GAP_MS_MAX)) {
        trace_line line = {.number = (uint32_t)match->line_count + 2, .time_ms = time_ms};
        const bool opening = match->line_count < SIDES;
        line.player = player_of(opening ? (int)match->line_count : (int)roll(&dice, SIDES));
        if (opening || roll(&dice, 3) == 0)
            line.create_count = 1 + roll(&dice, CREATES_MAX);
        if (!opening)
            line.ref_count = roll(&dice, REFS_MAX + 1);

        size_t refs[REFS_MAX] = {0};
        for (uint32_t i = 0; i < line.ref_count; i++)
            refs[i] = pick_object(match, &dice);
        uint8_t payload[WORD_BYTES];
        line.payload_size = 1 + roll(&dice, WORD_BYTES);
        put_word(payload, 0, dice);
        trace_add(match, line, refs, payload);
    }
}
