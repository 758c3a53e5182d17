/* The commands of lockstep-log. Each returns the program's exit status. */
#ifndef LOGTOOL_COMMANDS_H
#define LOGTOOL_COMMANDS_H

#include <stdint.h>

enum { EXIT_FINE = 0, EXIT_FAULT = 1, EXIT_TROUBLE = 2, EXIT_CUT = 3 };

int run_info(const char *path);
int run_dump(const char *path, uint64_t from_turn, uint64_t to_turn);
int run_verify(const char *path);
int run_diff(const char *left_path, const char *right_path);

#endif
