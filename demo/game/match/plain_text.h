/* Making a stranger's bytes safe to draw and to print. */
#ifndef GAME_MATCH_PLAIN_TEXT_H
#define GAME_MATCH_PLAIN_TEXT_H

#include <stddef.h>

/* Copies as many whole characters as fit, with a terminator. Each control character, and each byte
 * that is not UTF-8, becomes a question mark. */
void copy_plain_text(char *to, size_t capacity, const void *bytes, size_t size);

#endif
