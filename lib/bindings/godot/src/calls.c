#include "calls.h"

#include "instances.h"
#include "natives.h"
#include "values.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct scratch {
    struct scratch *next;
    variant kept;
    uint64_t memory[];
} scratch;

/* The others can happen to a correct game, which handles them. */
static bool is_mistake(lstep_result code)
{
    return code == LSTEP_ERR_ARGUMENT || code == LSTEP_ERR_STATE || code == LSTEP_ERR_TOO_BIG ||
           code == LSTEP_ERR_NOT_YOURS || code == LSTEP_ERR_NOT_HOST || code == LSTEP_ERR_MEMORY;
}

bool refuse(method_call *call, lstep_result code, const char *format, ...)
{
    failure failed = {.code = code};
    va_list values;
    va_start(values, format);
    vsnprintf(failed.text, sizeof failed.text, format, values);
    va_end(values);
    if (call->self && call->self->failure)
        *call->self->failure = failed;
    const char *group = call->method->result.group;
    clear(&call->result);
    if (group && !strcmp(group, "Result"))
        make_int(&call->result, code);
    /* A class that keeps no failure has no other way to say why. */
    if (is_mistake(code) || !call->self || !call->self->failure) {
        char line[sizeof failed.text + 128];
        snprintf(line, sizeof line, "lockstep: %s(): %s (%s)", call->method->name, failed.text,
                 lstep_result_name(code));
        godot.print_error(line, call->method->name, "lockstep", 0, false);
    }
    return false;
}

void *allocate(method_call *call, size_t count, size_t size)
{
    const bool fits = count <= (SIZE_MAX - sizeof(scratch)) / size;
    scratch *block = fits ? calloc(1, sizeof *block + count * size) : NULL;
    if (!block) {
        refuse(call, LSTEP_ERR_MEMORY, "there is no memory for the arguments");
        return NULL;
    }
    block->next = call->scratch;
    call->scratch = block;
    return block->memory;
}

const variant *keep(method_call *call, GDExtensionVariantType type, const void *data)
{
    if (!allocate(call, 0, 1))
        return NULL;
    make_from(&call->scratch->kept, type, data);
    return &call->scratch->kept;
}

void end_call(method_call *call)
{
    clear(&call->result);
    while (call->scratch) {
        scratch *block = call->scratch;
        call->scratch = block->next;
        clear(&block->kept);
        free(block);
    }
}

static variant *accessed_field(const method_call *call)
{
    return &call->self->fields[call->method->field - call->self->info->fields];
}

void get_field(method_call *call)
{
    const variant *value = accessed_field(call);
    const GDExtensionVariantType type = godot.variant_get_type(value);
    /* A copied variant would be the same packed array, which the caller could then change. */
    if (type != TYPE(NIL))
        make_from(&call->result, type, data_of(value));
}

void set_field(method_call *call)
{
    const member *field = call->method->field;
    variant *place = accessed_field(call), old = *place;
    instance *object = NULL;
    if (field->type.kind != KIND_OBJECT)
        make_from(place, godot_type(field->type.kind), call->data[0]);
    else if (to_instance(call, field, call->data[0], &object))
        make_from(place, TYPE(OBJECT), &(GDExtensionObjectPtr){object ? object->object : NULL});
    else
        return;
    clear(&old);
}

static void run(method_call *call)
{
    const method *called = call->method;
    /* A property is checked when its object is used, so that the call which uses it can fail. */
    const size_t count = called->field ? 0 : called->argument_count;
    size_t done = 0;
    hold_instance(call->self);
    while (done < count &&
           to_native(call, &called->arguments[done], call->data[done], &call->arguments[done]))
        done++;
    if (done == count)
        called->run(call);
    release_instance(call->self);
    if (godot.variant_get_type(&call->result) == TYPE(NIL))
        make_initial(&call->result, &(member){.type = called->result});
}

/* Null if the argument has a type that Godot would not convert. */
static const void *unpack(const member *of, const variant *given, variant *converted,
                          GDExtensionObjectPtr *object)
{
    const GDExtensionVariantType from = godot.variant_get_type(given);
    const GDExtensionVariantType to = godot_type(of->type.kind);
    if (to == TYPE(OBJECT)) {
        *object = object_of(given);
        return from == to || from == TYPE(NIL) ? (const void *)object : NULL;
    }
    /* Not a copy: a packed array must be the caller's own, to be rewritten in place. */
    if (from == to)
        return data_of(given);
    if (of->type.kind == KIND_MUTABLE_BYTES || of->type.kind == KIND_MUTABLE_INT64S ||
        !godot.variant_can_convert_strict(from, to))
        return NULL;
    GDExtensionCallError error;
    godot.variant_construct(to, converted, (const void *[]){given}, 1, &error);
    return godot.variant_get_type(converted) == to ? data_of(converted) : NULL;
}

void call_with_variants(void *called, void *self, const GDExtensionConstVariantPtr *arguments,
                        GDExtensionInt count, GDExtensionVariantPtr result,
                        GDExtensionCallError *error)
{
    const void *data[ARGUMENTS_MAX] = {0};
    variant converted[ARGUMENTS_MAX] = {0};
    GDExtensionObjectPtr objects[ARGUMENTS_MAX];
    method_call call = {.method = called, .self = self, .data = data};
    const int32_t wanted = (int32_t)call.method->argument_count;
    if (count > wanted)
        *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, wanted};
    for (int32_t i = 0; i < wanted && !error->error; i++) {
        const member *of = &call.method->arguments[i];
        if (i >= count && !of->has_default) {
            *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, wanted};
            break;
        }
        if (i >= count)
            make_initial(&converted[i], of);
        data[i] = unpack(of, i < count ? arguments[i] : &converted[i], &converted[i], &objects[i]);
        if (!data[i])
            *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i,
                                            (int32_t)godot_type(of->type.kind)};
    }
    if (!error->error) {
        run(&call);
        godot.variant_new_copy(result, &call.result);
    }
    for (int32_t i = 0; i < wanted; i++)
        clear(&converted[i]);
    end_call(&call);
}

void call_with_pointers(void *called, void *self, const GDExtensionConstTypePtr *arguments,
                        GDExtensionTypePtr result)
{
    method_call call = {.method = called, .self = self, .data = arguments};
    const GDExtensionVariantType type = godot_type(call.method->result.kind);
    run(&call);
    if (type == TYPE(OBJECT)) {
        if (object_of(&call.result))
            godot.ref_set_object(result, object_of(&call.result));
    } else if (type != TYPE(NIL)) {
        /* The caller has already made a value there. */
        const GDExtensionPtrDestructor destroy = godot.variant_get_ptr_destructor(type);
        if (destroy)
            destroy(result);
        godot.get_variant_to_type_constructor(type)(result, &call.result);
    }
    end_call(&call);
}
