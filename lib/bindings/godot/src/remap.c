#include "remap.h"

#include "calls.h"
#include "generated.h"
#include "instances.h"
#include "values.h"

#include <stdlib.h>

typedef struct remap_state {
    lstep_remap *table; /* Null is empty. */
} remap_state;

static lstep_remap *table_of(const instance *self)
{
    return ((const remap_state *)self->state)->table;
}

static void destroy(instance *self)
{
    lstep_remap_destroy(table_of(self));
}

const class_hooks remap_hooks = {.state_size = sizeof(remap_state), .destroy = destroy};

static lstep_result make_remap(variant *made, const lstep_range *ranges, size_t count)
{
    const instance *self = make_instance(made, &remap_class);
    const lstep_result result =
        self ? lstep_remap_create(ranges, count, &((remap_state *)self->state)->table)
             : LSTEP_ERR_MEMORY;
    if (result != LSTEP_OK)
        clear(made);
    return result;
}

void make_remap_copy(variant *made, const lstep_remap *table)
{
    size_t count = 0;
    while (lstep_remap_range(table, count))
        count++;
    lstep_range *ranges = count ? malloc(count * sizeof *ranges) : NULL;
    for (size_t i = 0; ranges && i < count; i++)
        ranges[i] = *lstep_remap_range(table, i);
    make_remap(made, ranges, count);
    free(ranges);
}

void remap_create(method_call *call)
{
    const native *ranges = &call->arguments[0];
    const lstep_result result = make_remap(&call->result, ranges->items, ranges->count);
    if (result != LSTEP_OK)
        refuse(call, result, "%s",
               result == LSTEP_ERR_MEMORY
                   ? "there is no memory for the table"
                   : "the ranges must not overlap, start from 0 or pass Lockstep.ID_END");
}

void remap_map(method_call *call)
{
    lstep_id id = (lstep_id)call->arguments[0].number;
    lstep_remap_apply(table_of(call->self), &id, 1);
    make_int(&call->result, (int64_t)id);
}

void remap_apply(method_call *call)
{
    const native *ids = &call->arguments[0];
    lstep_remap_apply(table_of(call->self), ids->mutable_items, ids->count);
}

void remap_apply_strided(method_call *call)
{
    const native *bytes = &call->arguments[0];
    const size_t offset = (size_t)call->arguments[1].number;
    const size_t stride = (size_t)call->arguments[2].number;
    const size_t count = (size_t)call->arguments[3].number;
    if (stride < sizeof(lstep_id))
        refuse(call, LSTEP_ERR_ARGUMENT, "stride is %zu, and must be at least 8", stride);
    else if (count && (uint64_t)(count - 1) * stride + offset + sizeof(lstep_id) > bytes->count)
        refuse(call, LSTEP_ERR_ARGUMENT, "the last of the %zu IDs is outside the %zu bytes", count,
               bytes->count);
    else if (count)
        lstep_remap_apply_strided(table_of(call->self), (char *)bytes->mutable_items + offset,
                                  stride, count);
}

void remap_get_ranges(method_call *call)
{
    const lstep_range *range;
    make_objects(&call->result, &range_class);
    for (size_t i = 0; (range = lstep_remap_range(table_of(call->self), i)); i++)
        append_struct(&call->result, &range_class, range);
}
