/* The game loop: answers the library's events until the match is over for this peer. */
#ifndef PEER_PLAY_H
#define PEER_PLAY_H

#include "options.h"

/* Returns the exit status. With --shared-traces, a joiner's `match` is filled in at the start. */
int play_match(lstep_session *session, const options *given, trace *match);

#endif
