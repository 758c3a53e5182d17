#include "session/check.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

_Thread_local void (*check_diversion)(const char *text);

void check_failed(const char *file, int line, const char *format, ...)
{
    char cause[600];
    char text[1000];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    (void)snprintf(text, sizeof text, "%s:%d: %s", file, line, cause);
    if (check_diversion)
        check_diversion(text);
    cr_assert_fail("%s", text);
    abort();
}

void check_range(const char *file, int line, const char *what, uint64_t found, uint64_t least,
                 uint64_t spread)
{
    if (found - least > spread)
        check_failed(file, line, "%s is %" PRIu64 ", not from %" PRIu64 " to %" PRIu64, what, found,
                     least, least + spread);
}

bool has_words(const char *text, const char *words)
{
    while (*words) {
        const size_t length = strcspn(words, "*");
        while (*text && strncmp(text, words, length) != 0)
            text++;
        if (!*text)
            return false;
        text += length;
        words += length + (words[length] == '*');
    }
    return true;
}

void check_words(const char *file, int line, const char *text, const char *words)
{
    if (!has_words(text, words))
        check_failed(file, line, "\"%s\" does not say \"%s\"", text, words);
}

void check_result(const char *file, int line, const char *call, lstep_result found,
                  lstep_result wanted)
{
    if (found != wanted)
        check_failed(file, line, "%s gives %s, not %s", call, lstep_result_name(found),
                     lstep_result_name(wanted));
}
