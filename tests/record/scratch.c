#include "record/scratch.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static char directory[] = "/tmp/lockstep-test-XXXXXX";

void scratch_enter(void)
{
    /* Under ThreadSanitizer, one process runs many tests. */
    memset(directory + sizeof directory - sizeof "XXXXXX", 'X', sizeof "XXXXXX" - 1);
    cr_assert_not_null(mkdtemp(directory));
    cr_assert_eq(chdir(directory), 0);
}

static size_t visit_files(bool removing)
{
    size_t count = 0;
    DIR *listing = opendir(directory);
    cr_assert_not_null(listing);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, ".."))
            continue;
        count++;
        if (removing && unlinkat(dirfd(listing), entry->d_name, 0) != 0)
            (void)rmdir(entry->d_name);
    }
    closedir(listing);
    return count;
}

void scratch_leave(void)
{
    limit_file_size(SIZE_MAX);
    (void)visit_files(true);
    (void)rmdir(directory);
}

size_t scratch_file_count(void)
{
    return visit_files(false);
}

size_t file_size(const char *path)
{
    struct stat status;
    check(stat(path, &status) == 0);
    return (size_t)status.st_size;
}

lstep_buffer read_file(const char *path)
{
    lstep_buffer bytes = {0};
    FILE *file = fopen(path, "rb");
    cr_assert_not_null(file, "cannot open %s", path);
    const size_t size = file_size(path);
    cr_assert_eq(fread(lstep_buffer_extend(&bytes, size), 1, size, file), size);
    (void)fclose(file);
    return bytes;
}

void write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file);
    cr_assert_eq(fwrite(bytes, 1, size, file), size);
    cr_assert_eq(fclose(file), 0);
}

void limit_file_size(size_t size)
{
    struct rlimit limit;
    check(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    limit.rlim_cur = lstep_min(size, limit.rlim_max);
    check(setrlimit(RLIMIT_FSIZE, &limit) == 0);
}

void assert_mentions(const char *text, const char *words)
{
    if (!strstr(text, words))
        cr_assert_fail("\"%s\" does not mention \"%s\"", text, words);
}
