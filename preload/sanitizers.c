#include "preload/sanitizers.h"

#include "preload/export.h"
#include "preload/symbols.h"

static bool is_sanitizer(const struct object *object, void *unused)
{
    (void)unused;
    return symbol_in(object, "__asan_init") || symbol_in(object, "__tsan_init") ||
           symbol_in(object, "__msan_init");
}

bool sanitizer_is_present(void)
{
    return object_each(is_sanitizer, NULL);
}

// AddressSanitizer would end a program in which its library is not the first. The program's own
// definition of this function, and ASAN_OPTIONS, still come before ours.
EXPORT const char *__asan_default_options(void);

const char *__asan_default_options(void)
{
    return "verify_asan_link_order=0";
}
