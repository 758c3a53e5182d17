/* From C's values to Godot's. */
#ifndef GODOT_VALUES_H
#define GODOT_VALUES_H

#include "classes.h"

GDExtensionVariantType godot_type(value_kind kind);

/* What a property starts as, or what an argument defaults to. */
void make_initial(variant *made, const member *of);
/* An empty Array[CLASS]. */
void make_objects(variant *made, const class_info *info);
/* Copies a C struct, and all that it points to, into a new object. */
void make_from_struct(variant *made, const class_info *info, const void *source);
void append_struct(variant *array, const class_info *info, const void *source);
/* Copies one field of a C struct. */
void make_from_field(variant *made, const member *field, const void *source);
/* Makes the struct the result of the call. */
void return_struct(method_call *call, const void *source);

#endif
