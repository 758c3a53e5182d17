#include "match/chat.h"

#include "match/news.h"
#include "match/plain_text.h"
#include "match/roster.h"

void chat_send(struct match *match, const char *text)
{
    if (*text && succeeded(match, lstep_send(match->session, NULL, 0, text, strlen(text))))
        chat_add_line(match, lstep_self(match->session), text, strlen(text));
}

void chat_add_line(struct match *match, lstep_peer from, const void *text, size_t size)
{
    memmove(match->chat + 1, match->chat, sizeof match->chat - sizeof(struct chat_line));
    struct chat_line *line = &match->chat[0];
    *line = (struct chat_line){.planet = seat_of(match, from), .at_ms = SDL_GetTicks64()};
    SDL_utf8strlcpy(line->name, peer_name(match, from), sizeof line->name);
    copy_plain_text(line->text, sizeof line->text, text, size);
    trace(match->options, "chat: %s: %s", line->name, line->text);
}
