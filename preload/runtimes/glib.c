// Before 2.76 GLib keeps freed list nodes and other slices, and hands them to the next caller.
#include "preload/notes.h"
#include "preload/runtimes/runtime.h"

#include <string.h>

#define OURS "always-malloc"

// "all" turns every other word into an exception, and "help" works only by itself.
static bool is_decided(const char *value)
{
    return strcasestr(value, "all") || strcasecmp(value, "help") == 0;
}

const char *glib_answer_slice(const char *value, const void *caller)
{
    static char joined[256];
    if (!runtime_may_change.pools || !runtime_caller_defines(caller, "g_slice_alloc"))
        return value;
    if (value && is_decided(value))
        return value;
    if (value && strlen(value) + sizeof "," OURS > sizeof joined) {
        note_warning("GLib's slices stay on, since G_SLICE is too long to add to");
        return value;
    }
    note_setting("GLib: G_SLICE=" OURS);
    if (!value)
        return OURS;
    memcpy(stpcpy(joined, value), "," OURS, sizeof "," OURS);
    return joined;
}
