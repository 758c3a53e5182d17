/* Making and freeing the extension's objects. */
#ifndef GODOT_INSTANCES_H
#define GODOT_INSTANCES_H

#include "classes.h"

/* Godot's entries. `info` is a class_info, and `self` an instance. */
GDExtensionObjectPtr create_instance(void *info, GDExtensionBool should_notify);
void free_instance(void *info, void *self);
void notify_instance(void *self, int32_t what, GDExtensionBool is_reversed);

/* Makes an object of a RefCounted class. If memory runs out, both it and the result are null. */
instance *make_instance(variant *made, const class_info *info);
/* Null unless the object is of that class. */
instance *instance_of(GDExtensionObjectPtr object, const class_info *info);
/* The property must exist. */
variant *field_named(instance *self, const char *name);

/* Between these, the instance outlives its object. */
void hold_instance(instance *self);
void release_instance(instance *self);

#endif
