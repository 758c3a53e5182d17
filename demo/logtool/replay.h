/* A file being played flat out, in a session of its own. Failures go to standard error. */
#ifndef LOGTOOL_REPLAY_H
#define LOGTOOL_REPLAY_H

#include <lockstep/lockstep.h>

#include <stdbool.h>

typedef struct replay {
    const char *path;
    lstep_session *session;
    lstep_file_info info;
    bool ended;
    bool failed;
} replay;

/* Close it even if this fails. */
bool replay_open(replay *file, const char *path);
void replay_close(replay *file);

/* The next START, SNAPSHOT or TURN; null at the end, and once it has failed. */
const lstep_event *replay_next(replay *file);
void replay_seek(replay *file, uint64_t turn);

#endif
