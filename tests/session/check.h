/* Assertions that are one call each, since Criterion's own take long to compile by the thousand. */
#ifndef TESTS_SESSION_CHECK_H
#define TESTS_SESSION_CHECK_H

#include <lockstep/lockstep.h>

#include <criterion/criterion.h>
#include <stdbool.h>
#include <string.h>

#define CHECK(holds) ((holds) ? (void)0 : check_failed(__FILE__, __LINE__, "%s", #holds))
#define EQUAL(found, wanted)                                                                       \
    check_range(__FILE__, __LINE__, #found, (uint64_t)(found), (uint64_t)(wanted), 0)
#define BETWEEN(found, least, most)                                                                \
    check_range(__FILE__, __LINE__, #found, (uint64_t)(found), (uint64_t)(least),                  \
                (uint64_t)((most) - (least)))
#define SAYS(text, words) check_words(__FILE__, __LINE__, text, words)
#define OK(call) check_result(__FILE__, __LINE__, #call, call, LSTEP_OK)
#define GIVES(call, result) check_result(__FILE__, __LINE__, #call, call, result)

/* Criterion crashes if a check fails on another thread than the test's. Such a thread sets this to
 * a function that takes the failure and does not return. */
extern _Thread_local void (*check_diversion)(const char *text);

__attribute__((format(printf, 3, 4))) _Noreturn void check_failed(const char *file, int line,
                                                                  const char *format, ...);
void check_range(const char *file, int line, const char *what, uint64_t found, uint64_t least,
                 uint64_t spread);
/* `words` are phrases with a `*` between them, which the text must hold in that order. */
bool has_words(const char *text, const char *words);
void check_words(const char *file, int line, const char *text, const char *words);
void check_result(const char *file, int line, const char *call, lstep_result found,
                  lstep_result wanted);

#endif
