#include "registry.h"

#include "calls.h"
#include "generated.h"
#include "instances.h"
#include "values.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Godot's PropertyHint and PropertyUsageFlags. */
enum { HINT_ENUM = 2, HINT_FLAGS = 6, HINT_RESOURCE_TYPE = 17, HINT_ARRAY_TYPE = 31 };
enum { USAGE_STORAGE = 2, USAGE_EDITOR = 4, USAGE_BITFIELD = 1 << 9, USAGE_ENUM = 1 << 16 };
enum { NAME_BYTES = 64, HINT_BYTES = 1024 };

typedef struct description {
    string name, class_name, hint;
} description;

typedef struct accessors {
    method getter, setter;
    char getter_name[NAME_BYTES], setter_name[NAME_BYTES];
} accessors;

/* Godot keeps pointers to these, one for each property of each class. */
static accessors *all_accessors[CLASS_COUNT];

/* The choices that the inspector offers. */
static void list_constants(const char *group, char *list)
{
    for (size_t i = 0; i < lockstep_class.constant_count; i++) {
        const constant *each = &lockstep_class.constants[i];
        const size_t used = strlen(list);
        if (each->type.group && !strcmp(each->type.group, group))
            snprintf(list + used, HINT_BYTES - used, "%s%s:%" PRId64, used ? "," : "", each->name,
                     each->value);
    }
}

/* The result points into `texts`, which forget() frees. */
static GDExtensionPropertyInfo describe(const char *name, value_type type, description *texts)
{
    GDExtensionPropertyInfo info = {.type = godot_type(type.kind),
                                    .name = &texts->name,
                                    .class_name = &texts->class_name,
                                    .hint_string = &texts->hint,
                                    .usage = USAGE_STORAGE | USAGE_EDITOR};
    char class_name[NAME_BYTES] = "", hint[HINT_BYTES] = "";
    if (type.group) {
        snprintf(class_name, sizeof class_name, "%s.%s", lockstep_class.name, type.group);
        list_constants(type.group, hint);
        info.hint = type.kind == KIND_FLAGS ? HINT_FLAGS : HINT_ENUM;
        info.usage |= type.kind == KIND_FLAGS ? USAGE_BITFIELD : USAGE_ENUM;
    } else if (type.kind == KIND_OBJECTS) {
        snprintf(hint, sizeof hint, "%s", type.of->name);
        info.hint = HINT_ARRAY_TYPE;
    } else if (type.of) {
        snprintf(class_name, sizeof class_name, "%s", type.of->name);
        if (!strcmp(type.of->parent, "Resource")) {
            snprintf(hint, sizeof hint, "%s", type.of->name);
            info.hint = HINT_RESOURCE_TYPE;
        } else {
            info.usage = 0; /* It can be neither saved nor edited. */
        }
    }
    *texts = (description){new_name(name), new_name(class_name), new_string(hint)};
    return info;
}

static void forget(description *texts)
{
    free_name(&texts->name);
    free_name(&texts->class_name);
    free_string(&texts->hint);
}

typedef struct signature {
    string name;
    uint32_t count, default_count;
    GDExtensionPropertyInfo result, arguments[ARGUMENTS_MAX];
    GDExtensionClassMethodArgumentMetadata metadata[ARGUMENTS_MAX];
    description result_texts, texts[ARGUMENTS_MAX];
    variant defaults[ARGUMENTS_MAX];
    GDExtensionVariantPtr default_pointers[ARGUMENTS_MAX];
} signature;

static void make_signature(signature *made, const method *of)
{
    *made = (signature){.name = new_name(of->name), .count = (uint32_t)of->argument_count};
    made->result = describe("", of->result, &made->result_texts);
    for (uint32_t i = 0; i < of->argument_count; i++) {
        const member *argument = &of->arguments[i];
        made->arguments[i] = describe(argument->name, argument->type, &made->texts[i]);
        if (argument->has_default && !of->field) {
            make_initial(&made->defaults[i], argument);
            made->default_pointers[made->default_count++] = &made->defaults[i];
        }
    }
}

static void free_signature(signature *made)
{
    free_name(&made->name);
    forget(&made->result_texts);
    for (uint32_t i = 0; i < made->count; i++) {
        forget(&made->texts[i]);
        clear(&made->defaults[i]);
    }
}

static void register_method(const string *owner, const method *each)
{
    signature made;
    make_signature(&made, each);
    if (each->is_virtual) {
        const GDExtensionClassVirtualMethodInfo info = {.name = &made.name,
                                                        .method_flags =
                                                            GDEXTENSION_METHOD_FLAG_VIRTUAL,
                                                        .return_value = made.result,
                                                        .argument_count = made.count,
                                                        .arguments = made.arguments,
                                                        .arguments_metadata = made.metadata};
        godot.classdb_register_extension_class_virtual_method(godot.library, owner, &info);
    } else {
        const uint32_t flags = each->is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0;
        const GDExtensionClassMethodInfo info = {
            .name = &made.name,
            .method_userdata = (void *)each,
            .call_func = call_with_variants,
            .ptrcall_func = call_with_pointers,
            .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | flags,
            .has_return_value = each->result.kind != KIND_VOID,
            .return_value_info = &made.result,
            .argument_count = made.count,
            .arguments_info = made.arguments,
            .arguments_metadata = made.metadata,
            .default_argument_count = made.default_count,
            .default_arguments = made.default_pointers,
        };
        godot.classdb_register_extension_class_method(godot.library, owner, &info);
    }
    free_signature(&made);
}

static void register_signal(const string *owner, const method *each)
{
    signature made;
    make_signature(&made, each);
    godot.classdb_register_extension_class_signal(godot.library, owner, &made.name, made.arguments,
                                                  made.count);
    free_signature(&made);
}

static void register_field(const string *owner, const member *field, bool is_writable,
                           accessors *made)
{
    snprintf(made->getter_name, NAME_BYTES, "get_%s", field->name);
    made->getter = (method){
        .name = made->getter_name, .result = field->type, .run = get_field, .field = field};
    register_method(owner, &made->getter);
    if (is_writable) {
        snprintf(made->setter_name, NAME_BYTES, "set_%s", field->name);
        made->setter = (method){.name = made->setter_name,
                                .arguments = field,
                                .argument_count = 1,
                                .run = set_field,
                                .field = field};
        register_method(owner, &made->setter);
    }
    description texts;
    const GDExtensionPropertyInfo info = describe(field->name, field->type, &texts);
    string getter = new_name(made->getter_name), setter = new_name(made->setter_name);
    godot.classdb_register_extension_class_property(godot.library, owner, &info, &setter, &getter);
    free_name(&getter);
    free_name(&setter);
    forget(&texts);
}

static void register_constant(const string *owner, const constant *each)
{
    string name = new_name(each->name), group = new_name(each->type.group ? each->type.group : "");
    godot.classdb_register_extension_class_integer_constant(
        godot.library, owner, &group, &name, each->value, each->type.kind == KIND_FLAGS);
    free_name(&name);
    free_name(&group);
}

static void register_class(const class_info *info, accessors *made)
{
    string name = new_name(info->name), parent = new_name(info->parent);
    const GDExtensionClassCreationInfo4 creation = {.is_abstract = info == &lockstep_class,
                                                    .is_exposed = true,
                                                    .notification_func = notify_instance,
                                                    .create_instance_func = create_instance,
                                                    .free_instance_func = free_instance,
                                                    .class_userdata = (void *)info};
    godot.classdb_register_extension_class4(godot.library, &name, &parent, &creation);
    for (size_t i = 0; i < info->constant_count; i++)
        register_constant(&name, &info->constants[i]);
    for (size_t i = 0; i < info->method_count; i++)
        register_method(&name, &info->methods[i]);
    for (size_t i = 0; i < info->signal_count; i++)
        register_signal(&name, &info->signals[i]);
    for (size_t i = 0; made && i < info->field_count; i++)
        register_field(&name, &info->fields[i], info->is_writable, &made[i]);
    free_name(&name);
    free_name(&parent);
}

void register_classes(void)
{
    for (size_t i = 0; i < CLASS_COUNT; i++) {
        all_accessors[i] = calloc(all_classes[i]->field_count, sizeof(accessors));
        register_class(all_classes[i], all_accessors[i]);
    }
}

void unregister_classes(void)
{
    for (size_t i = CLASS_COUNT; i--;) {
        string name = new_name(all_classes[i]->name);
        godot.classdb_unregister_extension_class(godot.library, &name);
        free_name(&name);
        free(all_accessors[i]);
    }
}
