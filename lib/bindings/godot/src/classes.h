/* The tables that describe the extension's classes, and the objects and calls made from them. */
#ifndef GODOT_CLASSES_H
#define GODOT_CLASSES_H

#include "engine.h"

#include <lockstep/lockstep.h>

typedef struct class_info class_info;
typedef struct instance instance;
typedef struct method_call method_call;

typedef enum value_kind {
    KIND_VOID,
    KIND_BOOL,
    KIND_I32,
    KIND_U32,
    KIND_I64, /* An unsigned one keeps its bits. */
    KIND_ENUM,
    KIND_FLAGS,
    KIND_FLOAT,
    KIND_TEXT,
    KIND_PATH, /* It may start with user:// or res://. */
    KIND_TEXTS,
    KIND_BYTES,
    KIND_INT32S,
    KIND_INT64S,
    KIND_MUTABLE_BYTES, /* The caller's own array, to be rewritten in place. */
    KIND_MUTABLE_INT64S,
    KIND_OBJECT,
    KIND_OBJECTS,
    KIND_ARRAY,
    KIND_DICTIONARY
} value_kind;

typedef struct value_type {
    value_kind kind;
    const char *group;    /* The name of an enum or of flags. */
    const class_info *of; /* The class of objects. */
} value_type;

typedef enum storage { STORED_NOWHERE, STORED_INLINE, STORED_BY_POINTER } storage;

/* A property or an argument, and where a C struct holds it. */
typedef struct member {
    const char *name;
    value_type type;
    bool has_default;
    int64_t default_number;
    storage storage;
    size_t offset;
    size_t length;                   /* Of an array, or the most if it also has a count. */
    size_t count_offset, count_size; /* Of the field that counts an array's items. */
} member;

#define INLINE(type, field) .storage = STORED_INLINE, .offset = offsetof(type, field)
#define POINTER(type, field) .storage = STORED_BY_POINTER, .offset = offsetof(type, field)
#define COUNT(type, field)                                                                         \
    .count_offset = offsetof(type, field), .count_size = sizeof(((type *)0)->field)

enum { ARGUMENTS_MAX = 4 };

/* A method or a signal. */
typedef struct method {
    const char *name;
    value_type result;
    const member *arguments;
    size_t argument_count;
    bool is_static, is_virtual;
    void (*run)(method_call *call);
    const member *field; /* That a getter or a setter is for. */
    lstep_event_type event;
} method;

typedef struct constant {
    const char *name;
    value_type type;
    int64_t value;
} constant;

/* For a class that has more state than its properties. Each function may be null. */
typedef struct class_hooks {
    size_t state_size;
    void (*create)(instance *self);
    void (*read)(instance *self, const void *source);
    void (*notify)(instance *self, int32_t what);
    void (*destroy)(instance *self);
} class_hooks;

struct class_info {
    const char *name, *parent;
    bool is_writable;
    const class_hooks *hooks;
    size_t struct_size; /* Of the C struct that it stands for, if any. */
    bool is_sized;      /* That struct starts with its size. */
    const member *fields;
    const method *methods, *signals;
    const constant *constants;
    size_t field_count, method_count, signal_count, constant_count;
};

typedef struct failure {
    lstep_result code;
    char text[512];
} failure;

/* Our part of a Godot object. Its properties are copies, so it never points into the library. */
struct instance {
    const class_info *info;
    GDExtensionObjectPtr object; /* Null once Godot has freed it. */
    void *state;
    failure *failure; /* Where its last failure is kept, if it keeps one. */
    /* A script can free a node while one of its methods runs, so this outlives those calls. */
    unsigned running_calls;
    variant fields[];
};

/* A value as C takes it. What it points to lasts until the call ends. */
typedef struct native {
    int64_t number;
    const void *items; /* Text, an array's items or a struct; null for a null object. */
    void *mutable_items;
    size_t count;
    instance *object;
} native;

struct method_call {
    const method *method;
    instance *self;
    native arguments[ARGUMENTS_MAX];
    const void *const *data; /* The arguments as Godot has them. */
    variant result;          /* Left null, it becomes OK or the type's zero. */
    struct scratch *scratch;
};

#endif
