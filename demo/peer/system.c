#include "system.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t signalled;

uint64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void sleep_ms(uint32_t ms)
{
    const struct timespec span = {.tv_sec = ms / 1000, .tv_nsec = (long)(ms % 1000) * 1000000};
    nanosleep(&span, NULL);
}

static void note_signal(int number)
{
    (void)number;
    signalled = 1;
}

void catch_signals(void)
{
    const struct sigaction note = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    const struct sigaction ignore = {.sa_handler = SIG_IGN};
    sigaction(SIGINT, &note, NULL);
    sigaction(SIGTERM, &note, NULL);
    /* A log that cannot be written is then an error to report, not a crash for the others. */
    sigaction(SIGPIPE, &ignore, NULL);
    sigaction(SIGXFSZ, &ignore, NULL);
}

bool interrupted(void)
{
    return signalled != 0;
}

bool stderr_is_terminal(void)
{
    return isatty(STDERR_FILENO) != 0;
}

int stderr_width(void)
{
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    return size.ws_col ? size.ws_col : 80;
}

bool same_file(const char *one, const char *other)
{
    struct stat first;
    struct stat second;
    return one && other && stat(one, &first) == 0 && stat(other, &second) == 0 &&
           S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool complain(const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    /* Messages quote files and arguments, which must not steer the terminal. */
    for (char *at = text; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7f')
            *at = '?';
    fprintf(stderr, "%slockstep-peer: %s\n", stderr_is_terminal() ? "\r\x1b[K" : "", text);
    return false;
}

static void *or_exit(void *memory)
{
    if (!memory) {
        complain("out of memory");
        _Exit(EXIT_FAILURE);
    }
    return memory;
}

void *zeroed(size_t count, size_t item_size)
{
    return or_exit(calloc(count ? count : 1, item_size));
}

void *reserve(void *items, size_t *capacity, size_t count, size_t item_size)
{
    if (items && count <= *capacity)
        return items;
    *capacity = count + count / 2 + 16;
    return or_exit(reallocarray(items, *capacity, item_size));
}
