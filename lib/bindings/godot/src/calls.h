/* Runs the extension's methods, and reports their failures. */
#ifndef GODOT_CALLS_H
#define GODOT_CALLS_H

#include "classes.h"

#if defined(__MINGW32__)
#define REFUSAL_FORMAT __attribute__((format(gnu_printf, 3, 4)))
#elif defined(__GNUC__)
#define REFUSAL_FORMAT __attribute__((format(printf, 3, 4)))
#else
#define REFUSAL_FORMAT
#endif

/* Godot's two ways to call a method: with variants, and, from typed code, with bare values. */
void call_with_variants(void *called, void *self, const GDExtensionConstVariantPtr *arguments,
                        GDExtensionInt count, GDExtensionVariantPtr result,
                        GDExtensionCallError *error);
void call_with_pointers(void *called, void *self, const GDExtensionConstTypePtr *arguments,
                        GDExtensionTypePtr result);

/* The accessors of every property. */
void get_field(method_call *call);
void set_field(method_call *call);

/* Fails the call, and returns false. A mistake in the game's code is also pushed as an error. */
bool refuse(method_call *call, lstep_result code, const char *format, ...) REFUSAL_FORMAT;

/* Zeroed memory, and a copy of a value, that last until end_call(). Null after a refusal. */
void *allocate(method_call *call, size_t count, size_t size);
const variant *keep(method_call *call, GDExtensionVariantType type, const void *data);
void end_call(method_call *call);

#endif
