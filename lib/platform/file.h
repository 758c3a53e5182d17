/* Files, by paths in UTF-8. An open file can be renamed, replaced or removed, on every system.
 * Each call that returns an int gives 0, or a code for lstep_system_error_of(). */
#ifndef LSTEP_PLATFORM_FILE_H
#define LSTEP_PLATFORM_FILE_H

#include "base/buffer.h"

enum { LSTEP_PATH_BYTES = 4096 };

typedef intptr_t lstep_file;

typedef enum lstep_file_type {
    LSTEP_FILE_MISSING,
    LSTEP_FILE_REGULAR,
    LSTEP_FILE_DIRECTORY,
    LSTEP_FILE_DEVICE, /* Such as /dev/null or NUL. */
    LSTEP_FILE_OTHER
} lstep_file_type;

typedef struct lstep_file_status {
    lstep_file_type kind;
    uint64_t size;
} lstep_file_status;

/* Up to and with the last separator. */
int lstep_path_directory_length(const char *path);
/* Replaces the path of a symbolic link by that of its target, which need not exist. */
int lstep_path_follow_links(char path[LSTEP_PATH_BYTES]);
/* A missing file is no error. */
int lstep_path_status(const char *path, lstep_file_status *status);
int lstep_path_check_writable(const char *path);
/* Takes away all access but the owner's. Fails if others keep any. */
int lstep_path_make_private(const char *path);
/* In one step that outlasts a power cut. Unless it `replaces`, a file that is at `to` stays, and
 * `from` is removed. */
int lstep_path_rename(const char *from, const char *to, bool replaces);
void lstep_path_remove(const char *path);

/* For reading. Never waits for a pipe's writer. */
int lstep_file_open(lstep_file *file, const char *path, lstep_file_status *status);
/* For writing. */
int lstep_file_open_device(lstep_file *file, const char *path);
/* For writing. It is for its owner alone if secret, or else as open to others as the file at
 * `model`, which may be null. */
int lstep_file_create(lstep_file *file, const char *path, bool is_secret, const char *model);
/* Whether lstep_file_create() failed because of another file of that name. */
bool lstep_file_name_is_taken(int error);
void lstep_file_close(lstep_file file);

/* Whether `path` names this open file, however it is spelt. */
bool lstep_file_is_at(lstep_file file, const char *path);
/* `size` becomes what was read, which is less only at the end of the file. */
int lstep_file_read(lstep_file file, uint64_t offset, void *bytes, size_t *size);
/* `end` is the file's size, to which a failed append cuts it back. */
int lstep_file_append(lstep_file file, uint64_t end, lstep_bytes bytes);
/* Cuts it back to `size`, where the next append goes. */
void lstep_file_truncate(lstep_file file, uint64_t size);
int lstep_file_overwrite(lstep_file file, uint64_t offset, lstep_bytes bytes);
/* Returns once the drive has stored what was written. */
int lstep_file_sync(lstep_file file);

#endif
