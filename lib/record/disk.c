#include "record/disk.h"

#include "platform/error.h"
#include "platform/process.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { DRAFT_NAMES_MAX = 1000, SUFFIXES_MAX = 10000 };

static lstep_result fail_to(const char *verb, const char *path, const char *cause,
                            lstep_failure *failure)
{
    return lstep_fail(failure, LSTEP_ERR_FILE, "cannot %s \"%.200s\": %s", verb, path, cause);
}

/* LSTEP_OK if `error` is 0. */
static lstep_result check(int error, const char *verb, const char *path, lstep_failure *failure)
{
    if (!error)
        return LSTEP_OK;
    const lstep_system_error cause = lstep_system_error_of(error);
    return fail_to(verb, path, cause.text, failure);
}

static lstep_result fail_irregular(const char *verb, const char *path, lstep_file_type kind,
                                   lstep_failure *failure)
{
    return fail_to(verb, path,
                   kind == LSTEP_FILE_DIRECTORY ? "it is a directory" : "it is not a regular file",
                   failure);
}

static lstep_result set_path(lstep_disk_file *file, const char *path, lstep_failure *failure)
{
    *file = (lstep_disk_file){.process = lstep_process_id()};
    if (!path || !*path)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT, "the path is %s", path ? "empty" : "null");
    if (snprintf(file->path, sizeof file->path, "%s", path) >= LSTEP_PATH_BYTES)
        return fail_to("use", path, "the name is too long", failure);
    return LSTEP_OK;
}

/* A forked child shares the open file with its parent, which goes on writing to it. */
static lstep_result check_process(const lstep_disk_file *file, lstep_failure *failure)
{
    if (file->process == lstep_process_id())
        return LSTEP_OK;
    return fail_to("write", file->path, "it belongs to the process that this one was forked from",
                   failure);
}

bool lstep_disk_is_missing(const char *path)
{
    lstep_file_status status;
    return !lstep_path_status(path, &status) && status.kind == LSTEP_FILE_MISSING;
}

bool lstep_disk_has_contents(const char *path)
{
    lstep_file_status status;
    return !lstep_path_status(path, &status) && status.kind == LSTEP_FILE_REGULAR && status.size;
}

lstep_result lstep_disk_add_suffix(char path[LSTEP_PATH_BYTES], const char *word,
                                   lstep_failure *failure)
{
    const size_t length = strlen(path);
    const size_t room = LSTEP_PATH_BYTES - length;
    for (int number = 1; number <= SUFFIXES_MAX; number++)
        if ((size_t)snprintf(path + length, room, ".%s-%d", word, number) < room &&
            lstep_disk_is_missing(path))
            return LSTEP_OK;
    path[length] = '\0';
    return fail_to("keep", path, "there is no free name beside it", failure);
}

lstep_result lstep_disk_rename(const char *from, const char *to, lstep_failure *failure)
{
    return check(lstep_path_rename(from, to, true), "rename", from, failure);
}

lstep_result lstep_disk_make_private(const char *path, lstep_failure *failure)
{
    return check(lstep_path_make_private(path), "protect", path, failure);
}

bool lstep_disk_is_at(const lstep_disk_file *file, const char *path)
{
    return file->is_open && lstep_file_is_at(file->handle, path);
}

lstep_result lstep_disk_open(lstep_disk_file *file, const char *path, lstep_failure *failure)
{
    lstep_file_status status;
    lstep_result result = set_path(file, path, failure);
    if (!result)
        result = check(lstep_file_open(&file->handle, path, &status), "read", path, failure);
    if (result)
        return result;
    file->is_open = true;
    if (status.kind != LSTEP_FILE_REGULAR)
        return fail_irregular("read", path, status.kind, failure);
    file->size = status.size;
    return LSTEP_OK;
}

lstep_result lstep_disk_read(const lstep_disk_file *file, uint64_t offset, void *bytes, size_t size,
                             lstep_failure *failure)
{
    size_t got = size;
    const int error = lstep_file_read(file->handle, offset, bytes, &got);
    if (!error && got < size)
        return fail_to("read", file->path, "it has shrunk since it was opened", failure);
    return check(error, "read", file->path, failure);
}

static lstep_result open_draft(lstep_disk_file *file, const char *path, lstep_disk_policy policy,
                               lstep_failure *failure)
{
    /* A rename would replace a symbolic link itself. */
    int error = lstep_path_follow_links(file->path);
    if (error)
        return check(error, "write", path, failure);
    for (int attempt = 0; attempt < DRAFT_NAMES_MAX; attempt++) {
        if (snprintf(file->draft_path, sizeof file->draft_path, "%.*s.lockstep-%" PRIu64 "-%d.tmp",
                     lstep_path_directory_length(file->path), file->path, file->process,
                     attempt) >= LSTEP_PATH_BYTES)
            return fail_to("write", path, "the name is too long", failure);
        error = lstep_file_create(&file->handle, file->draft_path, policy == LSTEP_DISK_SECRET,
                                  file->path);
        if (!lstep_file_name_is_taken(error))
            break;
    }
    return check(error, "write", path, failure);
}

static lstep_result open_replacement(lstep_disk_file *file, const char *path,
                                     lstep_failure *failure)
{
    lstep_file_status old;
    int error = lstep_path_status(path, &old);
    if (old.kind == LSTEP_FILE_DEVICE) /* A rename would replace /dev/null itself. */
        return check(lstep_file_open_device(&file->handle, path), "write", path, failure);
    if (old.kind == LSTEP_FILE_REGULAR) /* A rename heeds no read-only file. */
        error = lstep_path_check_writable(path);
    else if (old.kind != LSTEP_FILE_MISSING)
        return fail_irregular("write", path, old.kind, failure);
    return error ? check(error, "write", path, failure)
                 : open_draft(file, path, LSTEP_DISK_REPLACE, failure);
}

lstep_result lstep_disk_create(lstep_disk_file *file, const char *path, lstep_disk_policy policy,
                               lstep_failure *failure)
{
    lstep_result result = set_path(file, path, failure);
    if (!result)
        result = policy == LSTEP_DISK_SECRET ? open_draft(file, path, policy, failure)
                                             : open_replacement(file, path, failure);
    file->is_open = !result;
    if (result)
        file->draft_path[0] = '\0';
    return result;
}

lstep_result lstep_disk_append(lstep_disk_file *file, lstep_bytes bytes, lstep_failure *failure)
{
    if (check_process(file, failure) ||
        check(lstep_file_append(file->handle, file->size, bytes), "write", file->path, failure))
        return LSTEP_ERR_FILE;
    file->size += bytes.size;
    return LSTEP_OK;
}

void lstep_disk_truncate(lstep_disk_file *file, uint64_t size)
{
    if (size >= file->size || check_process(file, NULL))
        return;
    lstep_file_truncate(file->handle, size);
    file->size = size;
}

lstep_result lstep_disk_overwrite(lstep_disk_file *file, uint64_t offset, lstep_bytes bytes,
                                  lstep_failure *failure)
{
    if (check_process(file, failure))
        return LSTEP_ERR_FILE;
    return check(lstep_file_overwrite(file->handle, offset, bytes), "write", file->path, failure);
}

lstep_result lstep_disk_sync(lstep_disk_file *file, lstep_failure *failure)
{
    if (check_process(file, failure))
        return LSTEP_ERR_FILE;
    return check(lstep_file_sync(file->handle), "write", file->path, failure);
}

lstep_result lstep_disk_publish(lstep_disk_file *file, lstep_disk_policy policy,
                                lstep_failure *failure)
{
    lstep_result result = lstep_disk_sync(file, failure);
    if (result || !file->draft_path[0])
        return result;
    result = check(lstep_path_rename(file->draft_path, file->path, policy == LSTEP_DISK_REPLACE),
                   "write", file->path, failure);
    if (!result)
        file->draft_path[0] = '\0';
    return result;
}

void lstep_disk_close(lstep_disk_file *file)
{
    if (!file->is_open)
        return;
    lstep_file_close(file->handle);
    if (file->draft_path[0] && !check_process(file, NULL))
        lstep_path_remove(file->draft_path);
    file->is_open = false;
}
