/* Whether and when a side takes commands, as both the calls and the queries tell it. */
#ifndef LSTEP_SESSION_API_COMMANDS_H
#define LSTEP_SESSION_API_COMMANDS_H

#include "session/session.h"

uint64_t lstep_open_turn(lstep_session *session, const lstep_seat *seat);

#endif
