/* The game's answer to each of the library's events. */
#ifndef GAME_MATCH_EVENTS_H
#define GAME_MATCH_EVENTS_H

#include "match/match.h"

void handle_event(struct match *match, const lstep_event *event);

#endif
