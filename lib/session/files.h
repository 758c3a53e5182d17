/* What playing and resuming a file share. */
#ifndef LSTEP_SESSION_FILES_H
#define LSTEP_SESSION_FILES_H

#include "session/session.h"

/* With `own_game`, refuses a file of another game than the session's. */
lstep_result lstep_open_file(lstep_session *session, const char *path, bool own_game,
                             lstep_playback **playback);

/* Gives a LOG event if the file's tail was cut. */
void lstep_mention_cut(lstep_session *session, const lstep_playback *playback, const char *path);

#endif
