/* The library's determinism check, run on the rules with no window and no network. */
#ifndef ARENA_CHECK_H
#define ARENA_CHECK_H

#include <stdbool.h>

/* Prints its verdict. */
bool check_determinism(int ships);

#endif
