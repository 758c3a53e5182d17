#include "base/failure.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void lstep_describe(lstep_failure *failure, lstep_result result, const char *format, ...)
{
    if (!failure)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(failure->text, sizeof failure->text, format, arguments);
    va_end(arguments);
    lstep_text_make_plain(failure->text);
    failure->result = result;
}

const char *lstep_result_name(lstep_result result)
{
#define NAME(constant) [constant] = #constant
    static const char *const names[] = {
        NAME(LSTEP_OK),
        NAME(LSTEP_ERR_ARGUMENT),
        NAME(LSTEP_ERR_STATE),
        NAME(LSTEP_ERR_MEMORY),
        NAME(LSTEP_ERR_TOO_BIG),
        NAME(LSTEP_ERR_FULL),
        NAME(LSTEP_ERR_NOT_FOUND),
        NAME(LSTEP_ERR_NOT_YOURS),
        NAME(LSTEP_ERR_NOT_HOST),
        NAME(LSTEP_ERR_TAKEN),
        NAME(LSTEP_ERR_NOT_READY),
        NAME(LSTEP_ERR_TOO_LATE),
        NAME(LSTEP_ERR_NET),
        NAME(LSTEP_ERR_TIMEOUT),
        NAME(LSTEP_ERR_PASSWORD),
        NAME(LSTEP_ERR_MATCH_FULL),
        NAME(LSTEP_ERR_GAME),
        NAME(LSTEP_ERR_VERSION),
        NAME(LSTEP_ERR_KICKED),
        NAME(LSTEP_ERR_REPLACED),
        NAME(LSTEP_ERR_CLOSED),
        NAME(LSTEP_ERR_PROTOCOL),
        NAME(LSTEP_ERR_FILE),
        NAME(LSTEP_ERR_DAMAGED),
        NAME(LSTEP_ERR_NO_MATCH),
        NAME(LSTEP_ERR_NO_SERVICE),
        NAME(LSTEP_ERR_NOT_INVITED),
        NAME(LSTEP_ERR_DESYNC),
    };
#undef NAME
    return (size_t)result < sizeof names / sizeof *names ? names[result] : "LSTEP_ERR_UNKNOWN";
}

const char *lstep_version(void)
{
    return LSTEP_VERSION;
}
