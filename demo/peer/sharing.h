/* Handing the host's trace to joiners, as the match's content. Each call says why on a failure, and
 * returns false. */
#ifndef PEER_SHARING_H
#define PEER_SHARING_H

#include "options.h"

/* Host: lists its trace. */
bool sharing_offer(lstep_session *session, const options *given);
/* Answers CONTENT_WANTED, and stores what CONTENT brings. */
bool sharing_on_event(lstep_session *session, const options *given, const lstep_event *event);
/* At START: replaces `match` by the trace that the host has listed. */
bool sharing_load(lstep_session *session, const options *given, trace *match);

#endif
