#include "print.h"

#include <inttypes.h>
#include <stdbool.h>

void print_plain(FILE *out, const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        const bool two_byte_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
        putc(*at < 0x20 || *at == 0x7F || two_byte_control ? '?' : *at, out);
        at += two_byte_control;
    }
}

void print_turn_range(uint64_t first_turn, uint64_t end_turn)
{
    if (end_turn <= first_turn)
        printf("no turns");
    else if (end_turn == first_turn + 1)
        printf("turn %" PRIu64, first_turn);
    else
        printf("turns %" PRIu64 " to %" PRIu64, first_turn, end_turn - 1);
}

const char *mode_name(lstep_mode mode)
{
    return mode == LSTEP_MODE_CLOCK ? "clock" : "wait";
}

const char *state_name(lstep_side_state state)
{
    static const char *const names[] = {"open", "controlled", "absent", "automatic"};
    return (size_t)state < sizeof names / sizeof *names ? names[state] : "unknown";
}

const char *reason_name(lstep_side_reason reason)
{
    static const char *const names[] = {"none",   "claimed",  "released",  "left",     "kicked",
                                        "silent", "returned", "timed_out", "declared", "resumed"};
    return (size_t)reason < sizeof names / sizeof *names ? names[reason] : "unknown";
}

const char *side_flag_name(uint32_t flag)
{
    switch (flag) {
    case LSTEP_SIDE_LOCKED:
        return "locked";
    case LSTEP_SIDE_AI:
        return "ai";
    case LSTEP_SIDE_STAND_IN:
        return "stand_in";
    case LSTEP_SIDE_REFEREE:
        return "referee";
    default:
        return "unknown";
    }
}
