/* What every folder of the session may leave for lstep_poll(): events that are owed, a failure,
 * and when there is next work to do. */
#ifndef LSTEP_SESSION_CONTEXT_H
#define LSTEP_SESSION_CONTEXT_H

#include "base/failure.h"
#include "base/memory.h"
#include "base/owners.h"

/* Events that are owed, in the order in which they are given. */
typedef enum lstep_due {
    LSTEP_DUE_JOINED = 1 << 0,
    LSTEP_DUE_START = 1 << 1,
    LSTEP_DUE_SNAPSHOT = 1 << 2,
    LSTEP_DUE_ROLES = 1 << 3,
    LSTEP_DUE_LOBBY = 1 << 4,
    LSTEP_DUE_PAUSE = 1 << 5,
    LSTEP_DUE_REFUSED = 1 << 6,
    LSTEP_DUE_DESYNC = 1 << 7,
    LSTEP_DUE_SNAPSHOT_WANTED = 1 << 8,
    LSTEP_DUE_LOG = 1 << 9
} lstep_due;

typedef LSTEP_OWNED_BY_CONTEXT struct lstep_session_context {
    uint64_t now_us;        /* At the last poll. */
    uint64_t idle_until_us; /* When a poll next has work, if nothing arrives. */
    unsigned due;
    lstep_failure failure; /* On the game's thread. The next event is then ENDED. */

    /* For the events that are owed. */
    lstep_desync desync;
    char section[LSTEP_NAME_MAX + 1];
    LSTEP_ARRAY(lstep_peer) desynced;
    lstep_failure line;
} lstep_session_context;

void lstep_session_context_free(lstep_session *session);
/* After a host or a join that failed: forgets all but a line for the log. */
void lstep_session_context_reset(lstep_session *session);

/* Reads the clock. */
void lstep_session_tick(lstep_session *session);
void lstep_session_wake_at(lstep_session *session, uint64_t time_us);

/* `due` is a set of lstep_due. */
void lstep_session_owe(lstep_session *session, unsigned due);
/* Both copy all that they are given. */
void lstep_session_owe_desync(lstep_session *session, const lstep_desync *desync);
void lstep_session_owe_line(lstep_session *session, const lstep_failure *line);
void lstep_session_forget(lstep_session *session, unsigned due);
lstep_due lstep_session_take_due(lstep_session *session);

void lstep_session_fail(lstep_session *session, const lstep_failure *cause);
/* Passes an allocation's outcome on, and fails the session if that failed. */
bool lstep_session_allocated(lstep_session *session, bool allocated);
/* A seek gives a replay another try. */
void lstep_session_clear_failure(lstep_session *session);

#endif
