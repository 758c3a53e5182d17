/* Runs lockstep-log in the scratch directory. */
#ifndef LSTEP_TESTS_TOOL_H
#define LSTEP_TESTS_TOOL_H

/* Gives the exit status. */
#define TOOL(...) run_tool((const char *[]){"lockstep-log", __VA_ARGS__, NULL})
int run_tool(const char **arguments);

/* What the last run printed. */
enum { TOOL_TEXT_BYTES = 1 << 16 };
extern char tool_output[TOOL_TEXT_BYTES];
extern char tool_errors[TOOL_TEXT_BYTES];

#endif
