#include "platform/file.h"

#include "platform/posix/calls.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static lstep_file_status summarise(const struct stat *status)
{
    const lstep_file_type kind = S_ISREG(status->st_mode)   ? LSTEP_FILE_REGULAR
                                 : S_ISDIR(status->st_mode) ? LSTEP_FILE_DIRECTORY
                                 : S_ISCHR(status->st_mode) ? LSTEP_FILE_DEVICE
                                                            : LSTEP_FILE_OTHER;
    return (lstep_file_status){kind, (uint64_t)status->st_size};
}

int lstep_path_status(const char *path, lstep_file_status *status)
{
    struct stat found;
    *status = (lstep_file_status){LSTEP_FILE_MISSING, 0};
    if (stat(path, &found) != 0)
        return errno == ENOENT ? 0 : errno;
    *status = summarise(&found);
    return 0;
}

static int open_as(lstep_file *file, const char *path, int flags, mode_t mode)
{
    *file = open(path, flags | O_CLOEXEC | O_NOCTTY, mode);
    return *file < 0 ? errno : 0;
}

int lstep_file_open(lstep_file *file, const char *path, lstep_file_status *status)
{
    struct stat found;
    int error = open_as(file, path, O_RDONLY | O_NONBLOCK, 0);
    if (error)
        return error;
    if (fstat((int)*file, &found) != 0) {
        error = errno;
        lstep_file_close(*file);
        return error;
    }
    *status = summarise(&found);
    return 0;
}

int lstep_file_open_device(lstep_file *file, const char *path)
{
    return open_as(file, path, O_WRONLY, 0);
}

int lstep_file_create(lstep_file *file, const char *path, bool is_secret, const char *model)
{
    const int flags = O_WRONLY | O_CREAT | O_EXCL;
    struct stat old;
    if (is_secret || !model || stat(model, &old) != 0)
        return open_as(file, path, flags, is_secret ? 0600 : 0666);
    const int error = open_as(file, path, flags, old.st_mode & 0700);
    if (error)
        return error;
    /* Only root may give a file away, and some file systems have neither owners nor modes. */
    (void)!fchown((int)*file, (uid_t)-1, old.st_gid);
    (void)fchmod((int)*file, old.st_mode & 0777);
    (void)!fchown((int)*file, old.st_uid, (gid_t)-1);
    return 0;
}

bool lstep_file_name_is_taken(int error)
{
    return error == EEXIST;
}

void lstep_file_close(lstep_file file)
{
    (void)close((int)file);
}

bool lstep_file_is_at(lstep_file file, const char *path)
{
    struct stat own;
    struct stat named;
    return fstat((int)file, &own) == 0 && stat(path, &named) == 0 && own.st_dev == named.st_dev &&
           own.st_ino == named.st_ino;
}

int lstep_file_read(lstep_file file, uint64_t offset, void *bytes, size_t *size)
{
    for (size_t done = 0; done < *size;) {
        const ssize_t got =
            pread((int)file, (uint8_t *)bytes + done, *size - done, (off_t)(offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (got == 0)
            *size = done;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

void lstep_file_truncate(lstep_file file, uint64_t size)
{
    (void)!ftruncate((int)file, (off_t)size);
    (void)lseek((int)file, (off_t)size, SEEK_SET);
}

int lstep_file_append(lstep_file file, uint64_t end, lstep_bytes bytes)
{
    /* A write at the limit raises SIGXFSZ, which would end the game. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && end + bytes.size > limit.rlim_cur)
        return EFBIG;
    for (size_t done = 0; done < bytes.size;) {
        const ssize_t written = write((int)file, bytes.data + done, bytes.size - done);
        if (written > 0) {
            done += (size_t)written;
        } else if (written == 0 || errno != EINTR) {
            const int error = written ? errno : ENOSPC;
            lstep_file_truncate(file, end);
            return error;
        }
    }
    return 0;
}

int lstep_file_overwrite(lstep_file file, uint64_t offset, lstep_bytes bytes)
{
    for (size_t done = 0; done < bytes.size;) {
        const ssize_t written =
            pwrite((int)file, bytes.data + done, bytes.size - done, (off_t)(offset + done));
        if (written > 0)
            done += (size_t)written;
        else if (written < 0 && errno == ESPIPE) /* What went to a terminal has gone. */
            break;
        else if (written == 0 || errno != EINTR)
            return written ? errno : ENOSPC;
    }
    return 0;
}

/* Devices have nothing to sync, and the systems have three ways to say so. */
int lstep_file_sync(lstep_file file)
{
    if (lstep_posix_sync((int)file) == 0 || errno == EINVAL || errno == ENOTSUP || errno == ENODEV)
        return 0;
    return errno;
}
