#include "support/bench.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bench_options bench_parse_options(int argc, char **argv)
{
    const struct option flags[] = {
        {"filter", required_argument, NULL, 'f'}, {"traces", required_argument, NULL, 't'}, {0}};
    bench_options options = {.filter = ""};
    int flag = 0;
    while ((flag = getopt_long(argc, argv, "", flags, NULL)) == 'f' || flag == 't')
        *(flag == 'f' ? &options.filter : &options.traces) = optarg;
    if (flag != -1 || optind < argc)
        bench_fail("usage: %s [--filter TEXT] [--traces FOLDER]", argv[0]);
    return options;
}

bool bench_wants(const bench_options *options, char name[BENCH_NAME_BYTES], const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, BENCH_NAME_BYTES, format, arguments);
    va_end(arguments);
    return strstr(name, options->filter) != NULL;
}

void bench_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

void *bench_alloc(size_t count, size_t size)
{
    void *memory = NULL;
    if (posix_memalign(&memory, 64, count * size + 1))
        bench_fail("out of memory for %zu items of %zu bytes", count, size);
    return memset(memory, 0, count * size);
}
