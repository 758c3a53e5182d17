#include "common/address.h"

#include <ctype.h>
#include <lockstep/lockstep.h>
#include <stdio.h>
#include <string.h>

void trim_address(const char *text, char address[ADDRESS_BYTES])
{
    while (isspace((unsigned char)*text))
        text++;
    size_t size = strlen(text);
    while (size > 0 && isspace((unsigned char)text[size - 1]))
        size--;
    snprintf(address, ADDRESS_BYTES, "%.*s", (int)size, text);
}

void complete_address(const char *text, bool expects_code, char address[ADDRESS_BYTES])
{
    char typed[ADDRESS_BYTES];
    trim_address(text, typed);
    const lstep_result as_code = lstep_check_invite(typed);
    const char *first = strchr(typed, ':');
    const char *last = strrchr(typed, ':');
    if (first != last && !strchr(typed, '['))
        snprintf(address, ADDRESS_BYTES, "[%.300s]:%d", typed, DEFAULT_PORT);
    else if (last ? !strchr(last, ']')
                  : !as_code || (expects_code && as_code != LSTEP_ERR_ARGUMENT))
        memcpy(address, typed, sizeof typed);
    else
        snprintf(address, ADDRESS_BYTES, "%.300s:%d", typed, DEFAULT_PORT);
}
