/* The status line, on standard error. */
#ifndef PEER_STATUS_H
#define PEER_STATUS_H

#include "world.h"

typedef struct status_line {
    bool shown;
    bool in_place; /* On a terminal it is redrawn; elsewhere each is a new line. */
    uint64_t due_ms;
    lstep_player awaited; /* A side that holds the next turn up, or none. */
} status_line;

void status_init(status_line *status, bool forced);
/* Cheap unless the line is due to be drawn again. */
void status_update(status_line *status, lstep_session *session, const world *state);
void status_erase(const status_line *status);

#endif
