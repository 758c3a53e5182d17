/* The static methods that make small values. */
#include "calls.h"
#include "generated.h"
#include "values.h"

void lockstep_make_identity(method_call *call)
{
    lstep_identity identity;
    const lstep_result result = lstep_make_identity(&identity);
    if (result == LSTEP_OK)
        make_packed(&call->result, TYPE(PACKED_BYTE_ARRAY), identity.secret, sizeof identity);
    else
        refuse(call, result, "no key could be made");
}

void side_create(method_call *call)
{
    const native *given = call->arguments;
    return_struct(call, &(lstep_side){(lstep_player)given[0].number, (uint32_t)given[1].number});
}

void range_create(method_call *call)
{
    const native *given = call->arguments;
    return_struct(call, &(lstep_range){(lstep_id)given[0].number, (lstep_id)given[1].number,
                                       (uint64_t)given[2].number});
}
