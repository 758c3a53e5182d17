#include "platform/windows/path.h"

enum { PIECE_BYTES_MAX = 1 << 24 };

static int read_status(HANDLE file, lstep_file_status *status)
{
    const DWORD type = GetFileType(file);
    BY_HANDLE_FILE_INFORMATION found;
    *status = (lstep_file_status){type == FILE_TYPE_CHAR ? LSTEP_FILE_DEVICE : LSTEP_FILE_OTHER, 0};
    if (type != FILE_TYPE_DISK)
        return 0;
    if (!GetFileInformationByHandle(file, &found))
        return lstep_windows_error(FALSE);
    status->kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? LSTEP_FILE_DIRECTORY
                                                                     : LSTEP_FILE_REGULAR;
    status->size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow;
    return 0;
}

/* The flag lets a directory be opened too. */
static int open_existing(HANDLE *file, const char *path, DWORD access)
{
    return lstep_path_open(file, path, access, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

int lstep_path_status(const char *path, lstep_file_status *status)
{
    HANDLE file = INVALID_HANDLE_VALUE;
    int error = open_existing(&file, path, FILE_READ_ATTRIBUTES);
    *status = (lstep_file_status){LSTEP_FILE_MISSING, 0};
    if (error)
        return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ? 0 : error;
    error = read_status(file, status);
    (void)CloseHandle(file);
    return error;
}

int lstep_file_open(lstep_file *file, const char *path, lstep_file_status *status)
{
    HANDLE opened = INVALID_HANDLE_VALUE;
    int error = open_existing(&opened, path, GENERIC_READ);
    if (!error && (error = read_status(opened, status)))
        (void)CloseHandle(opened);
    *file = (lstep_file)opened;
    return error;
}

int lstep_file_open_device(lstep_file *file, const char *path)
{
    HANDLE opened = INVALID_HANDLE_VALUE;
    const int error = lstep_path_open(&opened, path, GENERIC_WRITE, OPEN_EXISTING, 0, NULL);
    *file = (lstep_file)opened;
    return error;
}

void lstep_file_close(lstep_file file)
{
    (void)CloseHandle((HANDLE)file);
}

typedef struct file_id {
    uint64_t volume; /* 0 if unknown, as under Wine once an open file has been renamed. */
    uint64_t number[2];
} file_id;

/* ReFS needs the long ID, and FAT has only the short one. Some network drives have neither, and
 * give every file all zeros or all ones. */
static bool read_id(HANDLE file, file_id *id)
{
    FILE_ID_INFO wide;
    BY_HANDLE_FILE_INFORMATION narrow;
    *id = (file_id){0};
    if (GetFileInformationByHandleEx(file, FileIdInfo, &wide, sizeof wide)) {
        id->volume = wide.VolumeSerialNumber;
        memcpy(id->number, &wide.FileId, sizeof id->number);
    } else if (GetFileInformationByHandle(file, &narrow)) {
        id->volume = narrow.dwVolumeSerialNumber;
        id->number[0] = (uint64_t)narrow.nFileIndexHigh << 32 | narrow.nFileIndexLow;
    }
    return (id->number[0] || id->number[1]) && id->number[0] != UINT64_MAX;
}

static bool have_one_name(HANDLE a, HANDLE b)
{
    lstep_wide_path names[2];
    const DWORD room = LSTEP_COUNT_OF(names->text);
    const DWORD length = GetFinalPathNameByHandleW(a, names[0].text, room, 0);
    return length && length < room &&
           GetFinalPathNameByHandleW(b, names[1].text, room, 0) == length &&
           CompareStringOrdinal(names[0].text, -1, names[1].text, -1, TRUE) == CSTR_EQUAL;
}

static bool are_one_file(HANDLE a, HANDLE b)
{
    file_id ids[2];
    if (!read_id(a, &ids[0]) || !read_id(b, &ids[1]))
        return have_one_name(a, b);
    return memcmp(ids[0].number, ids[1].number, sizeof ids->number) == 0 &&
           (ids[0].volume == ids[1].volume || !ids[0].volume || !ids[1].volume);
}

bool lstep_file_is_at(lstep_file file, const char *path)
{
    HANDLE other = INVALID_HANDLE_VALUE;
    if (open_existing(&other, path, FILE_READ_ATTRIBUTES))
        return false;
    const bool is_same = are_one_file((HANDLE)file, other);
    (void)CloseHandle(other);
    return is_same;
}

static OVERLAPPED place(uint64_t offset)
{
    OVERLAPPED at = {0};
    at.Offset = (DWORD)offset;
    at.OffsetHigh = (DWORD)(offset >> 32);
    return at;
}

int lstep_file_read(lstep_file file, uint64_t offset, void *bytes, size_t *size)
{
    for (size_t done = 0; done < *size;) {
        OVERLAPPED at = place(offset + done);
        DWORD got = 0;
        if (!ReadFile((HANDLE)file, (uint8_t *)bytes + done,
                      (DWORD)lstep_min(*size - done, PIECE_BYTES_MAX), &got, &at) &&
            GetLastError() != ERROR_HANDLE_EOF)
            return lstep_windows_error(FALSE);
        done += got;
        if (!got)
            *size = done;
    }
    return 0;
}

static int write_at(HANDLE file, uint64_t offset, lstep_bytes bytes)
{
    for (size_t done = 0; done < bytes.size;) {
        OVERLAPPED at = place(offset + done);
        DWORD written = 0;
        if (!WriteFile(file, bytes.data + done,
                       (DWORD)lstep_min(bytes.size - done, PIECE_BYTES_MAX), &written, &at))
            return lstep_windows_error(FALSE);
        if (!written)
            return ERROR_DISK_FULL;
        done += written;
    }
    return 0;
}

void lstep_file_truncate(lstep_file file, uint64_t size)
{
    FILE_END_OF_FILE_INFO cut = {.EndOfFile.QuadPart = (LONGLONG)size};
    (void)SetFileInformationByHandle((HANDLE)file, FileEndOfFileInfo, &cut, sizeof cut);
}

int lstep_file_append(lstep_file file, uint64_t end, lstep_bytes bytes)
{
    const int error = write_at((HANDLE)file, end, bytes);
    if (error)
        lstep_file_truncate(file, end);
    return error;
}

/* What went to a device has gone, and it has nothing to sync. */
static bool is_device(lstep_file file)
{
    return GetFileType((HANDLE)file) == FILE_TYPE_CHAR;
}

int lstep_file_overwrite(lstep_file file, uint64_t offset, lstep_bytes bytes)
{
    return is_device(file) ? 0 : write_at((HANDLE)file, offset, bytes);
}

int lstep_file_sync(lstep_file file)
{
    return is_device(file) ? 0 : lstep_windows_error(FlushFileBuffers((HANDLE)file));
}
