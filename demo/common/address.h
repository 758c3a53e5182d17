/* Addresses as people type or paste them. */
#ifndef COMMON_ADDRESS_H
#define COMMON_ADDRESS_H

#include <stdbool.h>

enum { DEFAULT_PORT = 7777, ADDRESS_BYTES = 320 /* More than any host name and port. */ };

/* Copies `text` without the white space around it. */
void trim_address(const char *text, char address[ADDRESS_BYTES]);

/* The same, with the default port added if it has none. An invite code gets none, and where codes
 * are expected, nor does a mistyped one. */
void complete_address(const char *text, bool expects_code, char address[ADDRESS_BYTES]);

#endif
