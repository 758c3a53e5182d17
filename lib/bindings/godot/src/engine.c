#include "engine.h"

#include <string.h>

/* Godot names the signature of a built-in method by a hash. */
#define SIZE_HASH 3173160232
#define RESIZE_HASH 848867239

engine godot;

bool load_engine(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library)
{
    godot.library = library;
    godot.find = find;
    /* By way of the one function type that compilers let any other be cast to and from. */
#define FIND(name) (void (*)(void)) find(#name)
#define LOAD(name, type)                                                                           \
    if (!(godot.name = (GDExtensionInterface##type)FIND(name)))                                    \
        return false;
    ENGINE_FUNCTIONS(LOAD)
    godot.variant_get_ptr_internal_getter = (GDExtensionVariantGetInternalPtrFunc(*)(
        GDExtensionVariantType))FIND(variant_get_ptr_internal_getter);
    return godot.variant_get_ptr_internal_getter;
}

string new_name(const char *text)
{
    string name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void free_name(string *name)
{
    godot.variant_get_ptr_destructor(TYPE(STRING_NAME))(name);
}

string new_string(const char *text)
{
    string made;
    godot.string_new_with_utf8_chars(&made, text);
    return made;
}

void free_string(string *text)
{
    godot.variant_get_ptr_destructor(TYPE(STRING))(text);
}

void *data_of(const variant *value)
{
    return godot.variant_get_ptr_internal_getter(godot.variant_get_type(value))((variant *)value);
}

GDExtensionObjectPtr object_of(const variant *value)
{
    if (godot.variant_get_type(value) != TYPE(OBJECT))
        return NULL;
    return godot.object_get_instance_from_id(godot.variant_get_object_instance_id(value));
}

bool is_true(const variant *value)
{
    return godot.variant_get_type(value) == TYPE(BOOL) && *(const GDExtensionBool *)data_of(value);
}

void make_from(variant *made, GDExtensionVariantType type, const void *data)
{
    godot.get_variant_from_type_constructor(type)(made, (void *)data);
}

void make_default(variant *made, GDExtensionVariantType type)
{
    GDExtensionCallError error;
    *made = (variant){0};
    if (type != TYPE(NIL) && type != TYPE(OBJECT))
        godot.variant_construct(type, made, NULL, 0, &error);
}

void make_bool(variant *made, bool value)
{
    make_from(made, TYPE(BOOL), &(GDExtensionBool){value});
}

void make_int(variant *made, int64_t value)
{
    make_from(made, TYPE(INT), &value);
}

void make_float(variant *made, double value)
{
    make_from(made, TYPE(FLOAT), &value);
}

void make_text(variant *made, const char *text)
{
    string value = new_string(text ? text : "");
    make_from(made, TYPE(STRING), &value);
    free_string(&value);
}

void make_name(variant *made, const char *text)
{
    string value = new_name(text);
    make_from(made, TYPE(STRING_NAME), &value);
    free_name(&value);
}

static GDExtensionPtrBuiltInMethod find_builtin(GDExtensionVariantType type, const char *method,
                                                int64_t hash)
{
    string name = new_name(method);
    const GDExtensionPtrBuiltInMethod found =
        godot.variant_get_ptr_builtin_method(type, &name, hash);
    free_name(&name);
    return found;
}

void make_packed(variant *made, GDExtensionVariantType type, const void *items, size_t count)
{
    make_default(made, type);
    if (!items || !count)
        return;
    void *array = data_of(made);
    const int64_t size = (int64_t)count;
    int64_t error;
    find_builtin(type, "resize", RESIZE_HASH)(array, (const void *[]){&size}, &error, 1);
    if (!error)
        memcpy(writable_items_of(type, array), items, count * item_size(type));
}

void clear(variant *value)
{
    /* Destroying an object can run a script, which must not find it still there. */
    variant old = *value;
    *value = (variant){0};
    godot.variant_destroy(&old);
}

size_t size_of(GDExtensionVariantType type, const void *array)
{
    int64_t size;
    find_builtin(type, "size", SIZE_HASH)((void *)array, NULL, &size, 0);
    return (size_t)size;
}

const void *items_of(GDExtensionVariantType type, const void *array)
{
    if (type == TYPE(PACKED_INT64_ARRAY))
        return godot.packed_int64_array_operator_index_const(array, 0);
    if (type == TYPE(PACKED_INT32_ARRAY))
        return godot.packed_int32_array_operator_index_const(array, 0);
    return godot.packed_byte_array_operator_index_const(array, 0);
}

void *writable_items_of(GDExtensionVariantType type, void *array)
{
    if (type == TYPE(PACKED_INT64_ARRAY))
        return godot.packed_int64_array_operator_index(array, 0);
    if (type == TYPE(PACKED_INT32_ARRAY))
        return godot.packed_int32_array_operator_index(array, 0);
    return godot.packed_byte_array_operator_index(array, 0);
}

size_t item_size(GDExtensionVariantType type)
{
    if (type == TYPE(PACKED_INT64_ARRAY))
        return sizeof(int64_t);
    return type == TYPE(PACKED_INT32_ARRAY) ? sizeof(int32_t) : 1;
}

void append(variant *array, variant *item)
{
    invoke(array, "append", (const variant *[]){item}, 1, NULL);
    clear(item);
}

void invoke(variant *self, const char *method, const variant *const *arguments, int count,
            variant *result)
{
    string name = new_name(method);
    variant unwanted = {0};
    GDExtensionCallError error;
    godot.variant_call(self, &name, (const GDExtensionConstVariantPtr *)arguments, count,
                       result ? result : &unwanted, &error);
    clear(&unwanted);
    free_name(&name);
}

void invoke_singleton(const char *singleton, const char *method, const variant *argument,
                      variant *result)
{
    string name = new_name(singleton);
    GDExtensionObjectPtr object = godot.global_get_singleton(&name);
    variant self;
    make_from(&self, TYPE(OBJECT), &object);
    invoke(&self, method, &argument, argument != NULL, result);
    clear(&self);
    free_name(&name);
}

bool is_editor(void)
{
    variant hint;
    invoke_singleton("Engine", "is_editor_hint", NULL, &hint);
    return is_true(&hint);
}
