#include "base/memory.h"

#include <lockstep/internet.h>

const char *lstep_path_kind_name(lstep_path_kind kind)
{
    static const char *const names[] = {"LSTEP_PATH_NONE",    "LSTEP_PATH_LAN",
                                        "LSTEP_PATH_IPV6",    "LSTEP_PATH_IPV4",
                                        "LSTEP_PATH_RELAYED", "LSTEP_PATH_TRANSPORT"};
    return (size_t)kind < LSTEP_COUNT_OF(names) ? names[kind] : "an unknown kind of path";
}
