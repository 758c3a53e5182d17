/* Getting into a match: as its host, as a joiner, or from a file. */
#ifndef PEER_ENTER_H
#define PEER_ENTER_H

#include "options.h"

/* Opens a session and hosts, joins or plays. Returns 0, or says why not and returns the exit
 * status. The caller closes the session either way. */
int enter_match(const options *given, const trace *match, lstep_session **session);

/* What to add to the library's text for this result; mostly "". */
const char *enter_hint(lstep_result result);

#endif
