/* Files that are replaced whole or not at all, and errors that name the file and the cause. */
#ifndef LSTEP_RECORD_DISK_H
#define LSTEP_RECORD_DISK_H

#include "base/buffer.h"
#include "base/failure.h"
#include "platform/file.h"

/* Zero is closed. */
typedef struct lstep_disk_file {
    bool is_open;
    lstep_file handle;
    uint64_t process; /* That opened it. No other may write to it. */
    uint64_t size;
    char path[LSTEP_PATH_BYTES];
    char draft_path[LSTEP_PATH_BYTES]; /* Where a new file lies until it is published. */
} lstep_disk_file;

typedef enum lstep_disk_policy {
    LSTEP_DISK_REPLACE, /* Takes an existing file's place, mode and, if allowed, owner. */
    LSTEP_DISK_SECRET   /* For its owner alone; if a file is there first, that one stays. */
} lstep_disk_policy;

bool lstep_disk_is_missing(const char *path);
/* Whether `path` names a regular file that is not empty. */
bool lstep_disk_has_contents(const char *path);
/* Adds ".WORD-N" to the path, with the lowest N that no file has. */
lstep_result lstep_disk_add_suffix(char path[LSTEP_PATH_BYTES], const char *word,
                                   lstep_failure *failure);
lstep_result lstep_disk_rename(const char *from, const char *to, lstep_failure *failure);
/* Takes away all access but the owner's. Fails if others keep any. */
lstep_result lstep_disk_make_private(const char *path, lstep_failure *failure);
/* Whether `path` names this open file, however it is spelt. */
bool lstep_disk_is_at(const lstep_disk_file *file, const char *path);

lstep_result lstep_disk_open(lstep_disk_file *file, const char *path, lstep_failure *failure);
lstep_result lstep_disk_read(const lstep_disk_file *file, uint64_t offset, void *bytes, size_t size,
                             lstep_failure *failure);

/* Begins a draft beside `path`, which stays as it is until lstep_disk_publish(). Symbolic links are
 * followed, dangling ones too. Publishing gives the draft whatever name `file->path` then has. */
lstep_result lstep_disk_create(lstep_disk_file *file, const char *path, lstep_disk_policy policy,
                               lstep_failure *failure);
/* All of the bytes or none. */
lstep_result lstep_disk_append(lstep_disk_file *file, lstep_bytes bytes, lstep_failure *failure);
/* Takes back what was appended after `size`. */
void lstep_disk_truncate(lstep_disk_file *file, uint64_t size);
/* Changes bytes that have been appended. The next append still goes to the end. */
lstep_result lstep_disk_overwrite(lstep_disk_file *file, uint64_t offset, lstep_bytes bytes,
                                  lstep_failure *failure);
lstep_result lstep_disk_sync(lstep_disk_file *file, lstep_failure *failure);
/* Gives the draft its name, in one step that outlasts a power cut. Appending may go on. */
lstep_result lstep_disk_publish(lstep_disk_file *file, lstep_disk_policy policy,
                                lstep_failure *failure);

/* Removes a draft that was never published. */
void lstep_disk_close(lstep_disk_file *file);

#endif
