#define _GNU_SOURCE /* strptime */
#include "storage.h"

#include <SDL.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define STAMP "%Y-%m-%d_%H-%M-%S"

static bool unusable(const char *path)
{
    SDL_SetError("cannot use %s: %s", path, strerror(errno));
    return false;
}

/* A key is a seat, so two copies of the game on one machine must not share one. Each takes the
 * first that no other holds; the lock dies with the process, so a restart gets its key back. */
static bool reserve_identity(struct storage *storage)
{
    for (storage->copy = 1;; storage->copy++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/player-%d.lock", storage->folder, storage->copy);
        const int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
        if (lock < 0)
            return unusable(path);
        if (!flock(lock, LOCK_EX | LOCK_NB))
            break;
        if (errno != EWOULDBLOCK)
            return unusable(path);
        close(lock);
    }
    snprintf(storage->identity, sizeof storage->identity, "%s/player-%d.key", storage->folder,
             storage->copy);
    return true;
}

bool storage_open(struct storage *storage, const char *folder)
{
    char *own = folder ? NULL : SDL_GetPrefPath("", "lockstep-game");
    if (!folder && !own)
        return false;
    SDL_strlcpy(storage->folder, folder ? folder : own, sizeof storage->folder);
    SDL_free(own);
    if (mkdir(storage->folder, 0700) && errno != EEXIST)
        return unusable(storage->folder);
    return reserve_identity(storage);
}

void storage_new_path(const struct storage *storage, const char *suffix, char path[PATH_MAX])
{
    const time_t now = time(NULL);
    char stamp[32];
    strftime(stamp, sizeof stamp, STAMP, localtime(&now));
    snprintf(path, PATH_MAX, "%s/%s_%d%s", storage->folder, stamp, storage->copy, suffix);
}

void storage_title(const char *name, char title[NAME_MAX + 1])
{
    struct tm when = {0};
    if (strptime(name, STAMP, &when))
        strftime(title, NAME_MAX + 1, "%A %d %B %Y, %H:%M", &when);
    else
        SDL_strlcpy(title, name, NAME_MAX + 1);
}
