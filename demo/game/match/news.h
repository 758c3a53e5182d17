/* What the player is told, in banners and in the --verbose log. */
#ifndef GAME_MATCH_NEWS_H
#define GAME_MATCH_NEWS_H

#include "match/match.h"

void announce(struct match *match, const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);
void complain(struct match *match, const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

/* To the log alone. */
void trace(const struct options *options, const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

#endif
