// libstdc++'s __pool_alloc and __mt_alloc keep freed blocks unless GLIBCXX_FORCE_NEW is set.
#include "preload/notes.h"
#include "preload/runtimes/runtime.h"
#include "preload/symbols.h"

// The pools are templates, so the question may come from any object that uses the library.
const char *libstdcxx_answer_force_new(const char *value, const void *caller)
{
    (void)caller;
    if (value || !runtime_may_change.pools ||
        !symbol_first("_ZN9__gnu_cxx17__pool_alloc_base9_M_refillEm"))
        return value;
    note_setting("libstdc++: GLIBCXX_FORCE_NEW=1");
    return "1";
}
