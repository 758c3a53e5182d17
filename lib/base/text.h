/* Plain text is valid UTF-8 with no control characters, so it is safe in a log or a terminal. */
#ifndef LSTEP_BASE_TEXT_H
#define LSTEP_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The length of the character at `text`, or 0 if it is not UTF-8. The C library's decoder needs a
 * locale, which is the game's to set. */
size_t lstep_text_decode(const char *text, size_t left, uint32_t *character);
/* Unicode's White_Space, the soft hyphen, the zero-width and direction marks, and the BOM. */
bool lstep_is_blank(uint32_t character);

bool lstep_text_is_plain(const char *text, size_t size);

/* Replaces each byte that is not plain text with '?'. */
void lstep_text_make_plain(char *text);

/* Skips the blanks that come with pasted text: ASCII's and Unicode's spaces and line ends, and
 * invisible marks. Returns where the rest starts, and sets `size` to its length without those at
 * its end. Null counts as empty. */
const char *lstep_text_trim(const char *text, size_t *size);

#endif
