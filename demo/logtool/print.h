/* Values as the tool writes them. */
#ifndef LOGTOOL_PRINT_H
#define LOGTOOL_PRINT_H

#include <lockstep/lockstep.h>

#include <stdio.h>

/* Text from the command line, with '?' for each control character. The library's own is safe. */
void print_plain(FILE *out, const char *text);
/* "turns 3 to 9", "turn 3" or "no turns". */
void print_turn_range(uint64_t first_turn, uint64_t end_turn);

const char *mode_name(lstep_mode mode);
const char *state_name(lstep_side_state state);
const char *reason_name(lstep_side_reason reason);
/* The name of the one flag given. */
const char *side_flag_name(uint32_t flag);

#endif
