/* The lines that say how this peer is reached: its invite code, and the path of each link. */
#ifndef PEER_REACH_H
#define PEER_REACH_H

#include "options.h"

enum { PATHS_MAX = 64 };

typedef struct shown_path {
    lstep_peer peer;
    lstep_path_info path;
} shown_path;

typedef struct reach_lines {
    char code[LSTEP_INVITE_MAX + 1];
    uint64_t due_ms;
    size_t path_count;
    shown_path paths[PATHS_MAX];
} reach_lines;

/* Prints a new code: a coordinator's once it works, unless the service is known to be down. */
void reach_show_invite(reach_lines *shown, lstep_session *session, bool service_is_down);
void reach_show_paths(reach_lines *shown, lstep_session *session);

#endif
