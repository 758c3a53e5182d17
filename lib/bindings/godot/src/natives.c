#include "natives.h"

#include "calls.h"
#include "instances.h"
#include "values.h"

#include <inttypes.h>
#include <string.h>

static bool to_number(method_call *call, const member *of, int64_t number, native *made)
{
    const bool is_signed = of->type.kind == KIND_I32 || of->type.kind == KIND_ENUM;
    const int64_t least = is_signed ? INT32_MIN : 0, most = is_signed ? INT32_MAX : UINT32_MAX;
    made->number = number;
    if (of->type.kind == KIND_I64 || (number >= least && number <= most))
        return true;
    return refuse(call, LSTEP_ERR_ARGUMENT, "%s is %" PRId64 ", outside %" PRId64 " to %" PRId64,
                  of->name, number, least, most);
}

static bool to_text(method_call *call, const member *of, const void *data, native *made)
{
    const int64_t size = godot.string_to_utf8_chars(data, NULL, 0);
    char *text = allocate(call, (size_t)size + 1, 1);
    if (!text)
        return false;
    godot.string_to_utf8_chars(data, text, size);
    made->items = text;
    made->count = (size_t)size;
    return strlen(text) == made->count ||
           refuse(call, LSTEP_ERR_ARGUMENT, "%s contains a NUL character", of->name);
}

static bool to_path(method_call *call, const member *of, const void *data, native *made)
{
    variant path, global;
    make_from(&path, TYPE(STRING), data);
    invoke_singleton("ProjectSettings", "globalize_path", &path, &global);
    const bool is_done = to_text(call, of, data_of(&global), made);
    clear(&path);
    clear(&global);
    if (!made->count)
        made->items = NULL;
    return is_done;
}

static bool to_items(method_call *call, const member *of, const void *data, native *made)
{
    /* A transport's script may change the array during the call, so share its items. */
    const GDExtensionVariantType type = godot_type(of->type.kind);
    const variant *kept = keep(call, type, data);
    if (!kept)
        return false;
    made->count = size_of(type, data_of(kept));
    made->items = made->count ? items_of(type, data_of(kept)) : NULL;
    return true;
}

static bool write_items(method_call *call, const member *field, const native *value, char *target)
{
    const bool is_fixed = !field->count_size && (value->count || field->storage == STORED_INLINE);
    if (field->length && (is_fixed ? value->count != field->length : value->count > field->length))
        return refuse(call, LSTEP_ERR_ARGUMENT, "%s has %zu bytes, and must have %s%zu",
                      field->name, value->count, is_fixed ? "" : "at most ", field->length);
    if (value->count > UINT32_MAX)
        return refuse(call, LSTEP_ERR_TOO_BIG, "%s has %zu bytes", field->name, value->count);
    if (field->count_size)
        memcpy(target + field->count_offset, &(uint32_t){(uint32_t)value->count}, sizeof(uint32_t));
    if (field->storage == STORED_INLINE && value->count)
        memcpy(target + field->offset, value->items, value->count);
    return true;
}

static bool write_struct(method_call *call, const instance *source, char *target)
{
    const class_info *info = source->info;
    if (info->is_sized)
        memcpy(target, &(uint32_t){(uint32_t)info->struct_size}, sizeof(uint32_t));
    for (size_t i = 0; i < info->field_count; i++) {
        const member *field = &info->fields[i];
        native value;
        if (field->storage == STORED_NOWHERE)
            continue;
        if (!variant_to_native(call, field, &source->fields[i], &value))
            return false;
        if (field->type.kind == KIND_BYTES && !write_items(call, field, &value, target))
            return false;
        /* To the library, a null pointer asks for the default. */
        const void *items = value.count ? value.items : NULL;
        if (field->storage == STORED_BY_POINTER)
            memcpy(target + field->offset, (const void *)&items, sizeof items);
        else if (field->type.kind == KIND_I64)
            memcpy(target + field->offset, &value.number, sizeof value.number);
        else if (field->type.kind != KIND_BYTES)
            memcpy(target + field->offset, &(uint32_t){(uint32_t)value.number}, sizeof(uint32_t));
    }
    return true;
}

bool to_instance(method_call *call, const member *of, const void *data, instance **found)
{
    GDExtensionObjectPtr object = data ? *(const GDExtensionObjectPtr *)data : NULL;
    *found = instance_of(object, of->type.of);
    return *found || !object ||
           refuse(call, LSTEP_ERR_ARGUMENT, "%s is not a %s", of->name, of->type.of->name);
}

static bool to_struct(method_call *call, const member *of, const void *data, native *made)
{
    if (!to_instance(call, of, data, &made->object))
        return false;
    if (!made->object)
        return true;
    char *target = allocate(call, 1, of->type.of->struct_size);
    made->items = target;
    made->count = 1;
    return target && write_struct(call, made->object, target);
}

static bool to_structs(method_call *call, const member *of, const void *data, native *made)
{
    const class_info *info = of->type.of;
    made->count = size_of(TYPE(ARRAY), data);
    char *target = allocate(call, made->count, info->struct_size);
    made->items = target;
    for (size_t i = 0; target && i < made->count; i++) {
        const variant *item = godot.array_operator_index_const(data, (int64_t)i);
        const instance *source = instance_of(object_of(item), info);
        if (!source)
            return refuse(call, LSTEP_ERR_ARGUMENT, "%s[%zu] is not a %s", of->name, i, info->name);
        if (!write_struct(call, source, target + i * info->struct_size))
            return false;
    }
    return target;
}

bool to_native(method_call *call, const member *of, const void *data, native *made)
{
    const GDExtensionVariantType type = godot_type(of->type.kind);
    *made = (native){0};
    switch (of->type.kind) {
    case KIND_BOOL:
        made->number = *(const GDExtensionBool *)data;
        return true;
    case KIND_TEXT:
        return to_text(call, of, data, made);
    case KIND_PATH:
        return to_path(call, of, data, made);
    case KIND_BYTES:
    case KIND_INT32S:
    case KIND_INT64S:
        return to_items(call, of, data, made);
    case KIND_MUTABLE_BYTES:
    case KIND_MUTABLE_INT64S:
        made->count = size_of(type, data);
        made->mutable_items = made->count ? writable_items_of(type, (void *)data) : NULL;
        return true;
    case KIND_OBJECT:
        return to_struct(call, of, data, made);
    case KIND_OBJECTS:
        return to_structs(call, of, data, made);
    default:
        return to_number(call, of, *(const int64_t *)data, made);
    }
}

bool variant_to_native(method_call *call, const member *of, const variant *value, native *made)
{
    const GDExtensionVariantType given = godot.variant_get_type(value);
    const GDExtensionVariantType wanted = godot_type(of->type.kind);
    *made = (native){0};
    if (wanted == TYPE(OBJECT) && (given == wanted || given == TYPE(NIL)))
        return to_native(call, of, &(GDExtensionObjectPtr){object_of(value)}, made);
    if (given != wanted)
        return refuse(call, LSTEP_ERR_ARGUMENT, "%s has the wrong type", of->name);
    return to_native(call, of, data_of(value), made);
}
