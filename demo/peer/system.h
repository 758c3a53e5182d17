/* What the program needs from the operating system: time, signals, memory and standard error. */
#ifndef PEER_SYSTEM_H
#define PEER_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, (format_at), (format_at) + 1)))

enum { EXIT_USAGE = 2 };

uint64_t now_ms(void);
void sleep_ms(uint32_t ms);

/* From now on SIGINT and SIGTERM only make interrupted() true. */
void catch_signals(void);
bool interrupted(void);

bool stderr_is_terminal(void);
/* The terminal's width in columns. */
int stderr_width(void);

/* Whether both paths name one existing regular file. Either may be null. */
bool same_file(const char *one, const char *other);

/* Prints one line on standard error. Returns false, so that a check can return it. */
PRINTF_LIKE(1) bool complain(const char *format, ...);

/* These two exit when there is no memory. */
void *zeroed(size_t count, size_t item_size);
/* Makes room for `count` items in an array that has room for `*capacity`. */
void *reserve(void *items, size_t *capacity, size_t count, size_t item_size);

#endif
