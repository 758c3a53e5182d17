/* Chat, which travels beside the turns and never touches the world. */
#ifndef GAME_MATCH_CHAT_H
#define GAME_MATCH_CHAT_H

#include "match/match.h"

void chat_send(struct match *match, const char *text);
void chat_add_line(struct match *match, lstep_peer from, const void *text, size_t size);

#endif
