#include "unwind/libunwind/presence.h"

#include <stdatomic.h>
#include <sys/syscall.h>

#include "unwind/mix.h"
#include "unwind/system.h"

enum {
    PLACES = 1024,
    WINDOW = 16
};

// The thread id tells apart clones that share a thread pointer, and threads left behind by a fork.
struct presence {
    _Atomic long thread; // zero if the place is free
    _Atomic uintptr_t owner;
    struct stack_view view;
};

static struct presence places[PLACES + WINDOW];

static struct presence *own_window(void)
{
    return &places[mix(0, stack_owner()) % PLACES];
}

struct presence *presence_enter(struct stack_view view)
{
    long thread = system_call(SYS_gettid, 0, 0, 0, 0, 0, 0);
    struct presence *window = own_window();
    for (struct presence *place = window; place < window + WINDOW; place++)
        if (place->thread == thread)
            return NULL;
    for (struct presence *place = window; place < window + WINDOW; place++) {
        long nobody = 0;
        if (atomic_compare_exchange_strong(&place->thread, &nobody, thread)) {
            place->view = view;
            place->owner = stack_owner();
            return place;
        }
    }
    return NULL;
}

void presence_leave(struct presence *presence)
{
    presence->owner = 0;
    presence->thread = 0;
}

bool presence_is_empty(void)
{
    for (size_t i = 0; i < PLACES + WINDOW; i++)
        if (places[i].thread)
            return false;
    return true;
}

bool presence_read(uintptr_t address, uintptr_t *value)
{
    struct stack_view view = {0};
    const struct presence *window = own_window();
    for (const struct presence *place = window; place < window + WINDOW && !view.span; place++)
        if (place->owner == stack_owner())
            view = place->view;
    return stack_read(&view, address, value);
}
