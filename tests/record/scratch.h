/* Each test is a process, and works in an empty directory of its own. */
#ifndef LSTEP_TESTS_SCRATCH_H
#define LSTEP_TESTS_SCRATCH_H

#include "base/buffer.h"

#include <criterion/criterion.h>

#define SCRATCH_SUITE(name) TestSuite(name, .init = scratch_enter, .fini = scratch_leave)

/* Criterion reports every assertion that passes to its runner, which is too slow for inner loops.
 */
#define check(condition)                                                                           \
    do {                                                                                           \
        if (!(condition))                                                                          \
            cr_assert_fail("%s", #condition);                                                      \
    } while (0)

void scratch_enter(void);
void scratch_leave(void);
size_t scratch_file_count(void);

/* The caller frees it. */
lstep_buffer read_file(const char *path);
void write_file(const char *path, const void *bytes, size_t size);
size_t file_size(const char *path);
/* The disk is full, for this process, once a file has so many bytes; SIZE_MAX lifts that. */
void limit_file_size(size_t size);

void assert_mentions(const char *text, const char *words);

#endif
