/* Godot's C interface, and helpers for its values. */
#ifndef GODOT_ENGINE_H
#define GODOT_ENGINE_H

#include <gdextension_interface.h>

#include <stdbool.h>

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

/* Room for a Variant, which is larger in a double-precision Godot. Zeros are null. A make_
 * function overwrites one without destroying it. */
typedef struct variant {
    uint64_t words[5];
} variant;

/* A String or a StringName. */
typedef struct string {
    void *data;
} string;

#define ENGINE_FUNCTIONS(X)                                                                        \
    X(array_operator_index, ArrayOperatorIndex)                                                    \
    X(array_operator_index_const, ArrayOperatorIndexConst)                                         \
    X(array_set_typed, ArraySetTyped)                                                              \
    X(classdb_construct_object2, ClassdbConstructObject2)                                          \
    X(classdb_get_method_bind, ClassdbGetMethodBind)                                               \
    X(classdb_register_extension_class4, ClassdbRegisterExtensionClass4)                           \
    X(classdb_register_extension_class_integer_constant,                                           \
      ClassdbRegisterExtensionClassIntegerConstant)                                                \
    X(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod)                \
    X(classdb_register_extension_class_property, ClassdbRegisterExtensionClassProperty)            \
    X(classdb_register_extension_class_signal, ClassdbRegisterExtensionClassSignal)                \
    X(classdb_register_extension_class_virtual_method, ClassdbRegisterExtensionClassVirtualMethod) \
    X(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass)                         \
    X(dictionary_operator_index, DictionaryOperatorIndex)                                          \
    X(get_variant_from_type_constructor, GetVariantFromTypeConstructor)                            \
    X(get_variant_to_type_constructor, GetVariantToTypeConstructor)                                \
    X(global_get_singleton, GlobalGetSingleton)                                                    \
    X(object_call_script_method, ObjectCallScriptMethod)                                           \
    X(object_get_instance_binding, ObjectGetInstanceBinding)                                       \
    X(object_get_instance_from_id, ObjectGetInstanceFromId)                                        \
    X(object_has_script_method, ObjectHasScriptMethod)                                             \
    X(object_method_bind_ptrcall, ObjectMethodBindPtrcall)                                         \
    X(object_set_instance, ObjectSetInstance)                                                      \
    X(object_set_instance_binding, ObjectSetInstanceBinding)                                       \
    X(packed_byte_array_operator_index, PackedByteArrayOperatorIndex)                              \
    X(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst)                   \
    X(packed_int32_array_operator_index, PackedInt32ArrayOperatorIndex)                            \
    X(packed_int32_array_operator_index_const, PackedInt32ArrayOperatorIndexConst)                 \
    X(packed_int64_array_operator_index, PackedInt64ArrayOperatorIndex)                            \
    X(packed_int64_array_operator_index_const, PackedInt64ArrayOperatorIndexConst)                 \
    X(print_error, PrintError)                                                                     \
    X(ref_set_object, RefSetObject)                                                                \
    X(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars)                                 \
    X(string_new_with_utf8_chars, StringNewWithUtf8Chars)                                          \
    X(string_to_utf8_chars, StringToUtf8Chars)                                                     \
    X(variant_call, VariantCall)                                                                   \
    X(variant_can_convert_strict, VariantCanConvertStrict)                                         \
    X(variant_construct, VariantConstruct)                                                         \
    X(variant_destroy, VariantDestroy)                                                             \
    X(variant_get_object_instance_id, VariantGetObjectInstanceId)                                  \
    X(variant_get_ptr_builtin_method, VariantGetPtrBuiltinMethod)                                  \
    X(variant_get_ptr_destructor, VariantGetPtrDestructor)                                         \
    X(variant_get_type, VariantGetType)                                                            \
    X(variant_new_copy, VariantNewCopy)

typedef struct engine {
    GDExtensionClassLibraryPtr library;
    GDExtensionInterfaceGetProcAddress find;
    GDExtensionVariantGetInternalPtrFunc (*variant_get_ptr_internal_getter)(GDExtensionVariantType);
#define DECLARE(name, type) GDExtensionInterface##type name;
    ENGINE_FUNCTIONS(DECLARE)
#undef DECLARE
} engine;

extern engine godot;

/* False if this Godot lacks a function. */
bool load_engine(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

string new_name(const char *text);
void free_name(string *name);
string new_string(const char *text);
void free_string(string *text);

/* The value inside a variant that is not null, as a pointer call would pass it. */
void *data_of(const variant *value);
/* Null for anything but a living object. */
GDExtensionObjectPtr object_of(const variant *value);
bool is_true(const variant *value);

void make_from(variant *made, GDExtensionVariantType type, const void *data);
void make_default(variant *made, GDExtensionVariantType type);
void make_bool(variant *made, bool value);
void make_int(variant *made, int64_t value);
void make_float(variant *made, double value);
void make_text(variant *made, const char *text);
void make_name(variant *made, const char *text);
/* Of bytes, or of 32-bit or 64-bit integers. It is empty if memory runs out. */
void make_packed(variant *made, GDExtensionVariantType type, const void *items, size_t count);
/* Destroys the value, and leaves null. */
void clear(variant *value);

/* These take the data of an Array or of a packed array. */
size_t size_of(GDExtensionVariantType type, const void *array);
const void *items_of(GDExtensionVariantType type, const void *array);
/* Godot copies the items first if another array shares them. */
void *writable_items_of(GDExtensionVariantType type, void *array);
size_t item_size(GDExtensionVariantType type);
/* Adds the item to an array of any kind, and clears it. */
void append(variant *array, variant *item);

/* Calls a method by its name. `result` may be null. */
void invoke(variant *self, const char *method, const variant *const *arguments, int count,
            variant *result);
void invoke_singleton(const char *singleton, const char *method, const variant *argument,
                      variant *result);
bool is_editor(void);

#endif
