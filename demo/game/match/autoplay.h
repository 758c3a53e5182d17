/* Getting through a match with nobody at the keyboard. */
#ifndef GAME_MATCH_AUTOPLAY_H
#define GAME_MATCH_AUTOPLAY_H

#include "match/match.h"

/* Readies, starts and carries on. True once it has printed the result. */
bool autoplay_step(struct match *match);

/* One line, such as "Azure (Ada) wins". */
void describe_outcome(const struct match *match, char text[LINE_BYTES]);

#endif
