/* Each of these is true if the two differ, and then prints how. */
#ifndef LOGTOOL_COMPARE_H
#define LOGTOOL_COMPARE_H

#include "replay.h"

bool starts_differ(const replay files[2], const lstep_start_info *left,
                   const lstep_start_info *right);
/* The side changes and commands. Peer numbers are no part of the game, and are left out. */
bool inputs_differ(const lstep_session *session, const lstep_turn *left, const lstep_turn *right);
/* The recorded sections that both have just now; `*compared` is set if there are any. */
bool hashes_differ(const replay files[2], uint64_t turn, bool *compared);

#endif
