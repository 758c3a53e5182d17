#include "instances.h"

#include "generated.h"
#include "values.h"

#include <stdlib.h>
#include <string.h>

#define NOTIFICATION_HASH 4023243586
enum { NOTIFICATION_POSTINITIALIZE = 0 };

static instance *new_instance(const class_info *info)
{
    const size_t size = sizeof(instance) + info->field_count * sizeof(variant);
    instance *self = calloc(1, size + (info->hooks ? info->hooks->state_size : 0));
    if (!self)
        return NULL;
    self->info = info;
    self->state = (char *)self + size;
    for (size_t i = 0; i < info->field_count; i++)
        make_initial(&self->fields[i], &info->fields[i]);
    if (info->hooks && info->hooks->create)
        info->hooks->create(self);

    static const GDExtensionInstanceBindingCallbacks no_callbacks = {0};
    string name = new_name(info->name), parent = new_name(info->parent);
    self->object = godot.classdb_construct_object2(&parent);
    godot.object_set_instance(self->object, &name, self);
    godot.object_set_instance_binding(self->object, godot.library, self, &no_callbacks);
    free_name(&name);
    free_name(&parent);
    return self;
}

static void finish_construction(GDExtensionObjectPtr object)
{
    string owner = new_name("Object"), name = new_name("notification");
    const void *arguments[] = {&(int64_t){NOTIFICATION_POSTINITIALIZE}, &(GDExtensionBool){false}};
    godot.object_method_bind_ptrcall(
        godot.classdb_get_method_bind(&owner, &name, NOTIFICATION_HASH), object, arguments, NULL);
    free_name(&owner);
    free_name(&name);
}

GDExtensionObjectPtr create_instance(void *info, GDExtensionBool should_notify)
{
    const instance *self = new_instance(info);
    if (!self)
        return NULL;
    if (should_notify)
        finish_construction(self->object);
    return self->object;
}

instance *make_instance(variant *made, const class_info *info)
{
    GDExtensionObjectPtr object = create_instance((void *)info, true);
    make_from(made, TYPE(OBJECT), &object);
    return instance_of(object, info);
}

static void destroy_if_unused(instance *self)
{
    if (self->object || self->running_calls)
        return;
    /* A destructor in a script may still call it. */
    self->running_calls++;
    if (self->info->hooks && self->info->hooks->destroy)
        self->info->hooks->destroy(self);
    for (size_t i = 0; i < self->info->field_count; i++)
        clear(&self->fields[i]);
    free(self);
}

void free_instance(void *info, void *self)
{
    (void)info;
    ((instance *)self)->object = NULL;
    destroy_if_unused(self);
}

void notify_instance(void *self, int32_t what, GDExtensionBool is_reversed)
{
    (void)is_reversed;
    const class_hooks *hooks = ((instance *)self)->info->hooks;
    if (hooks && hooks->notify)
        hooks->notify(self, what);
}

instance *instance_of(GDExtensionObjectPtr object, const class_info *info)
{
    instance *self = object ? godot.object_get_instance_binding(object, godot.library, NULL) : NULL;
    return self && self->info == info ? self : NULL;
}

variant *field_named(instance *self, const char *name)
{
    size_t index = 0;
    while (strcmp(self->info->fields[index].name, name))
        index++;
    return &self->fields[index];
}

/* Only the node is counted. The others are kept by their callers' references, and threads may
 * share them. */
void hold_instance(instance *self)
{
    if (self && self->info == &session_class)
        self->running_calls++;
}

void release_instance(instance *self)
{
    if (self && self->info == &session_class) {
        self->running_calls--;
        destroy_if_unused(self);
    }
}
