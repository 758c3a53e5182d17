/* From joining to the start. Each call says why on a failure, and returns false. */
#ifndef PEER_LOBBY_H
#define PEER_LOBBY_H

#include "rules.h"

/* Host: declares the trace's sides and the rules. */
bool lobby_declare(lstep_session *session, const trace *match, const rules *chosen);

/* Claims this peer's sides, but for those that its identity has brought back, and gets ready. */
bool lobby_take_sides(lstep_session *session, const options *given);

/* Starts the match if this peer is the host by now, every side is claimed and everyone is ready. */
bool lobby_start_if_full(lstep_session *session);

/* Lists the sides that nobody has, as in "130, 131". */
void lobby_describe_open_sides(lstep_session *session, char *text, size_t size);

#endif
