// A JVMTI agent that names the JVM's code as it is generated, so that the names are there in any
// heap shot. The few parts of JVMTI that it uses are declared here, to build without a JDK.
#include "preload/export.h"
#include "preload/notes.h"
#include "preload/runtimes/runtime.h"
#include "preload/text.h"

#include <string.h>

enum {
    JVMTI_VERSION_1_0 = 0x30010000,
    ENABLE = 1,
    FIRST_EVENT = 50,
    COMPILED_METHOD_LOAD = 68,
    DYNAMIC_CODE_GENERATED = 70,
    CAN_GENERATE_COMPILED_METHOD_LOAD_EVENTS = 27, // a bit number
};

// An environment points to a table of functions, which the specification numbers from 1.
typedef void *const *const *environment;

#define FUNCTION(environment, number, ...) ((int (*)(__VA_ARGS__))(*(environment))[(number)-1])
#define GET_ENV(vm) FUNCTION(vm, 7, environment, environment *, int)
#define SET_EVENT_NOTIFICATION_MODE(jvmti) FUNCTION(jvmti, 2, environment, int, int, void *, ...)
#define DEALLOCATE(jvmti) FUNCTION(jvmti, 47, environment, char *)
#define GET_CLASS_SIGNATURE(jvmti) FUNCTION(jvmti, 48, environment, void *, char **, char **)
#define GET_METHOD_NAME(jvmti) FUNCTION(jvmti, 64, environment, void *, char **, char **, char **)
#define GET_METHOD_DECLARING_CLASS(jvmti) FUNCTION(jvmti, 65, environment, void *, void **)
#define SET_EVENT_CALLBACKS(jvmti) FUNCTION(jvmti, 122, environment, void *const *, int)
#define ADD_CAPABILITIES(jvmti) FUNCTION(jvmti, 142, environment, const uint32_t *)

// A class's signature reads "Ljava/lang/String;".
static void add_class(environment jvmti, void *method, struct text *name)
{
    void *class;
    char *signature;
    if (GET_METHOD_DECLARING_CLASS(jvmti)(jvmti, method, &class) != 0 ||
        GET_CLASS_SIGNATURE(jvmti)(jvmti, class, &signature, NULL) != 0)
        return;
    for (char *at = signature; (at = strpbrk(at, "/;"));)
        *at = '.';
    text_add(name, signature + 1);
    DEALLOCATE(jvmti)(jvmti, signature);
}

static void name_method(environment jvmti, void *method, int size, const void *start,
                        int map_length, const void *map, const void *compile_info)
{
    (void)map_length, (void)map, (void)compile_info;
    char *method_name;
    if (GET_METHOD_NAME(jvmti)(jvmti, method, &method_name, NULL, NULL) != 0)
        return;
    char buffer[RUNTIME_NAME_SIZE];
    struct text name = text_in(buffer, sizeof buffer);
    add_class(jvmti, method, &name);
    text_add(&name, method_name);
    DEALLOCATE(jvmti)(jvmti, method_name);
    note_code((uintptr_t)start, size, name.bytes);
}

static void name_stub(environment jvmti, const char *name, const void *start, int size)
{
    (void)jvmti;
    note_code((uintptr_t)start, size, name);
}

static bool subscribe(environment vm)
{
    static const uint32_t capabilities[4] = {1U << CAN_GENERATE_COMPILED_METHOD_LOAD_EVENTS};
    static void *const callbacks[] = {
        [COMPILED_METHOD_LOAD - FIRST_EVENT] = (void *)name_method,
        [DYNAMIC_CODE_GENERATED - FIRST_EVENT] = (void *)name_stub,
    };
    environment jvmti;
    return GET_ENV(vm)(vm, &jvmti, JVMTI_VERSION_1_0) == 0 &&
           ADD_CAPABILITIES(jvmti)(jvmti, capabilities) == 0 &&
           SET_EVENT_CALLBACKS(jvmti)(jvmti, callbacks, sizeof callbacks) == 0 &&
           SET_EVENT_NOTIFICATION_MODE(jvmti)(jvmti, ENABLE, COMPILED_METHOD_LOAD, NULL) == 0 &&
           SET_EVENT_NOTIFICATION_MODE(jvmti)(jvmti, ENABLE, DYNAMIC_CODE_GENERATED, NULL) == 0;
}

// For -agentlib:NAME the JVM looks for Agent_OnLoad_NAME in what is already loaded. A plain
// Agent_OnLoad here would take over the calls that other agents make to their own.
EXPORT int Agent_OnLoad_memleak(environment vm, char *options, void *reserved);

int Agent_OnLoad_memleak(environment vm, char *options, void *reserved)
{
    (void)options, (void)reserved;
    if (!subscribe(vm))
        note_warning("Java's methods have no names, since the JVM refused the agent");
    return 0; // anything else would end the JVM
}
