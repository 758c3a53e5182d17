/* The one function that the extension exports. */
#include "engine.h"
#include "registry.h"

/* The build makes it from doc_classes. */
#include <class_reference.h>

#include <lockstep/lockstep.h>

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#define EXPORT __declspec(dllexport)
#else
#include <dlfcn.h>
#define EXPORT __attribute__((visibility("default")))
#endif

EXPORT GDExtensionBool lockstep_godot_init(GDExtensionInterfaceGetProcAddress find,
                                           GDExtensionClassLibraryPtr library,
                                           GDExtensionInitialization *initialization);

static void load_reference(void)
{
    void (*load)(const char *xml) =
        (void (*)(const char *))godot.find("editor_help_load_xml_from_utf8_chars");
    for (size_t i = 0; load && i < sizeof class_reference / sizeof *class_reference; i++)
        load((const char *)class_reference[i]);
}

/* Godot unloads the extension as it exits. A session that the game never freed still has a thread
 * then, which would crash if its code were gone. */
static void stay_loaded(void)
{
#ifdef _WIN32
    HMODULE module;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       (LPCWSTR)(const void *)&godot, &module);
#else
    Dl_info module;
    if (dladdr(&godot, &module))
        dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
#endif
}

static void initialize(void *user, GDExtensionInitializationLevel level)
{
    (void)user;
    if (level == GDEXTENSION_INITIALIZATION_SCENE)
        register_classes();
    else if (level == GDEXTENSION_INITIALIZATION_EDITOR)
        load_reference();
}

static void deinitialize(void *user, GDExtensionInitializationLevel level)
{
    (void)user;
    if (level == GDEXTENSION_INITIALIZATION_SCENE)
        unregister_classes();
}

/* The same major version, and no older. */
static bool is_compatible(const char *found, const char *wanted)
{
    for (int part = 0; part < 3; part++) {
        char *found_end, *wanted_end;
        const long difference = strtol(found, &found_end, 10) - strtol(wanted, &wanted_end, 10);
        if (difference)
            return part > 0 && difference > 0;
        found = found_end + (*found_end == '.');
        wanted = wanted_end + (*wanted_end == '.');
    }
    return true;
}

GDExtensionBool lockstep_godot_init(GDExtensionInterfaceGetProcAddress find,
                                    GDExtensionClassLibraryPtr library,
                                    GDExtensionInitialization *initialization)
{
    if (!load_engine(find, library))
        return false;
    if (!is_compatible(lstep_version(), LSTEP_VERSION)) {
        char line[256];
        snprintf(line, sizeof line,
                 "lockstep: the extension needs version %s of the library, or a later one of the "
                 "same major version, and was linked with %s",
                 LSTEP_VERSION, lstep_version());
        godot.print_error(line, __func__, "lockstep", 0, true);
        return false;
    }
    stay_loaded();
    *initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL,
                                                  initialize, deinitialize};
    return true;
}
