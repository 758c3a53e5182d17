#include "values.h"

#include "instances.h"

#include <string.h>

GDExtensionVariantType godot_type(value_kind kind)
{
    static const GDExtensionVariantType types[] = {
        [KIND_VOID] = TYPE(NIL),
        [KIND_BOOL] = TYPE(BOOL),
        [KIND_I32] = TYPE(INT),
        [KIND_U32] = TYPE(INT),
        [KIND_I64] = TYPE(INT),
        [KIND_ENUM] = TYPE(INT),
        [KIND_FLAGS] = TYPE(INT),
        [KIND_FLOAT] = TYPE(FLOAT),
        [KIND_TEXT] = TYPE(STRING),
        [KIND_PATH] = TYPE(STRING),
        [KIND_TEXTS] = TYPE(PACKED_STRING_ARRAY),
        [KIND_BYTES] = TYPE(PACKED_BYTE_ARRAY),
        [KIND_INT32S] = TYPE(PACKED_INT32_ARRAY),
        [KIND_INT64S] = TYPE(PACKED_INT64_ARRAY),
        [KIND_MUTABLE_BYTES] = TYPE(PACKED_BYTE_ARRAY),
        [KIND_MUTABLE_INT64S] = TYPE(PACKED_INT64_ARRAY),
        [KIND_OBJECT] = TYPE(OBJECT),
        [KIND_OBJECTS] = TYPE(ARRAY),
        [KIND_ARRAY] = TYPE(ARRAY),
        [KIND_DICTIONARY] = TYPE(DICTIONARY),
    };
    return types[kind];
}

void make_initial(variant *made, const member *of)
{
    if (of->type.kind == KIND_BOOL)
        make_bool(made, of->default_number);
    else if (of->type.kind == KIND_INT32S && of->default_number)
        make_packed(made, TYPE(PACKED_INT32_ARRAY), &(int32_t){(int32_t)of->default_number}, 1);
    else if (of->type.kind == KIND_OBJECTS)
        make_objects(made, of->type.of);
    else
        make_default(made, godot_type(of->type.kind));
}

void make_objects(variant *made, const class_info *info)
{
    string name = new_name(info->name);
    make_default(made, TYPE(ARRAY));
    godot.array_set_typed(data_of(made), TYPE(OBJECT), &name, &(variant){0});
    free_name(&name);
}

void make_from_struct(variant *made, const class_info *info, const void *source)
{
    instance *self = make_instance(made, info);
    if (!self)
        return;
    for (size_t i = 0; i < info->field_count; i++) {
        if (info->fields[i].storage != STORED_NOWHERE) {
            clear(&self->fields[i]);
            make_from_field(&self->fields[i], &info->fields[i], source);
        }
    }
    if (info->hooks && info->hooks->read)
        info->hooks->read(self, source);
}

void append_struct(variant *array, const class_info *info, const void *source)
{
    variant item;
    make_from_struct(&item, info, source);
    append(array, &item);
}

static size_t count_in(const member *field, const char *source)
{
    const void *count = source + field->count_offset;
    if (field->count_size == sizeof(uint64_t))
        return (size_t)(*(const uint64_t *)count);
    return field->count_size ? *(const uint32_t *)count : field->length;
}

void make_from_field(variant *made, const member *field, const void *source)
{
    const class_info *info = field->type.of;
    const void *at = (const char *)source + field->offset;
    if (field->storage == STORED_BY_POINTER)
        memcpy((void *)&at, at, sizeof at);
    switch (field->type.kind) {
    case KIND_BOOL:
        make_bool(made, *(const uint32_t *)at);
        break;
    case KIND_I32:
    case KIND_ENUM:
        make_int(made, *(const int32_t *)at);
        break;
    case KIND_U32:
    case KIND_FLAGS:
        make_int(made, *(const uint32_t *)at);
        break;
    case KIND_I64:
        make_int(made, *(const int64_t *)at);
        break;
    case KIND_TEXT:
        make_text(made, at);
        break;
    case KIND_OBJECT:
        make_from_struct(made, info, at);
        break;
    case KIND_OBJECTS:
        make_objects(made, info);
        for (size_t i = 0; i < count_in(field, source); i++)
            append_struct(made, info, (const char *)at + i * info->struct_size);
        break;
    default:
        make_packed(made, godot_type(field->type.kind), at, count_in(field, source));
        break;
    }
}

void return_struct(method_call *call, const void *source)
{
    make_from_struct(&call->result, call->method->result.of, source);
}
