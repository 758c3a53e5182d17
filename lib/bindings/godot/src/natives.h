/* From Godot's values to C's. A function that returns false has refused the call. */
#ifndef GODOT_NATIVES_H
#define GODOT_NATIVES_H

#include "classes.h"

/* `data` is the value as a pointer call passes it. */
bool to_native(method_call *call, const member *of, const void *data, native *made);
/* Also checks the variant's type. */
bool variant_to_native(method_call *call, const member *of, const variant *value, native *made);
/* Checks an object's class. `*found` is null for a null object. */
bool to_instance(method_call *call, const member *of, const void *data, instance **found);

#endif
