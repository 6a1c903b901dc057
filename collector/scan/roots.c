#include "collector/scan/roots.h"

#include "collector/glibc/loader.h"
#include "collector/scan/inheritance.h"
#include "collector/scan/stack_roots.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static void erase(struct roots *roots, struct span span)
{
    ranges_set(&roots->regions, span.start, span.end, 0);
}

void roots_add_heap(struct roots *roots, uint64_t start, uint64_t end)
{
    ranges_set(&roots->heap, start, end, 1);
    erase(roots, (struct span){start, end});
}

static void find_heap(struct roots *roots, const struct subject *subject)
{
    const struct maps *maps = &subject->space->maps;
    roots->knows_arenas = !arenas_find(&roots->arenas, subject->space);
    for (size_t i = 0; i < roots->arenas.list.count; i++) {
        const struct arena *arena = &roots->arenas.list.items[i];
        // Its bins point at the headers of free chunks, which overlap the block before.
        erase(roots, (struct span){arena->address, arena->address + arena->size});
        roots->knows_arenas &= arena->found_bytes >= arena->system_bytes;
    }
    ranges_overlay(&roots->heap, &roots->arenas.accessible, 1);
    ranges_overlay(&roots->heap, &subject->allocator_memory, 1);
    // The kernel may join the break area to the program's own data.
    for (size_t i = 0; i < maps->list.count && subject->layout.first_break; i++)
        if (strcmp(maps->list.items[i].path, "[heap]") == 0)
            ranges_set(&roots->heap, MAX(maps->list.items[i].start, subject->layout.first_break),
                       maps->list.items[i].end, 1);
    ranges_overlay(&roots->heap, &subject->program_break, 0);
    ranges_overlay(&roots->regions, &roots->heap, 0);
}

static bool follows_guard_page(const struct maps *maps, const struct mapping *mapping)
{
    return mapping > maps->list.items && mapping[-1].end == mapping->start && !mapping[-1].readable;
}

// A fork's child is also told of the signal stacks that its parent made just after the fork, and
// may have other memory in their place. Each true one begins right after a guard page.
static void find_own(struct roots *roots, const struct subject *subject)
{
    const struct maps *maps = &subject->space->maps;
    const struct ranges *stacks = &subject->threads.signal_stacks;
    for (const struct range *at = ranges_next(stacks, 0); at; at = ranges_next(stacks, at->end)) {
        struct range stack = *at;
        const struct mapping *mapping = maps_find(maps, stack.start);
        if (mapping && mapping->start == stack.start && follows_guard_page(maps, mapping))
            ranges_set(&roots->own, stack.start, stack.end, 1);
    }
    ranges_set(&roots->own, subject->layout.memory.start, subject->layout.memory.end, 1);
    ranges_overlay(&roots->regions, &roots->own, 0);
}

static void hold_for_loader(uint64_t block, void *roots)
{
    roots_hold(roots, block, REGION_OURS);
}

void roots_find(struct roots *roots, struct subject *subject, struct window *window)
{
    *roots = (struct roots){.glibc = glibc_find(subject->space, subject->layout.libc.start)};
    for (size_t i = 0; i < window->maps->list.count; i++) {
        const struct mapping *mapping = &window->maps->list.items[i];
        if (mapping_is_root(mapping))
            ranges_set(&roots->regions, mapping->start, mapping->end, region_of(REGION_MAPPING, 0));
    }
    find_heap(roots, subject);
    find_own(roots, subject);
    if (subject->layout.allocator.start != subject->layout.libc.start)
        erase(roots, subject->layout.allocator);
    VECTOR_COPY(&roots->held, &subject->kernel.held);
    glibc_each_loader_table(&roots->glibc, hold_for_loader, roots);
    stack_roots_find(roots, subject, window);
    if (subject->inheritance.is_left_out)
        inheritance_adjust_roots(roots, subject, window);
    window_hide(window, &roots->dead);
}

void roots_add_threads(struct roots *roots)
{
    ranges_overlay(&roots->regions, &roots->threads, RANGES_OWN_VALUES);
    ranges_overlay(&roots->regions, &roots->dead, 0);
}

char *roots_caveat(const struct roots *roots, const struct subject *subject)
{
    if (subject->space->unread_shared_bytes)
        return xformat("%.0f MiB of shared memory that is not paged in was not read, so a block "
                       "that only it holds may look lost",
                       (double)subject->space->unread_shared_bytes / (1 << 20));
    if (subject->kernel.hides_requests)
        return xstrdup("an io_uring has requests in flight whose entries may have been reused, so "
                       "a block that only such a request holds may look lost");
    if (roots->knows_threads && roots->knows_arenas)
        return NULL;
    const char *version = roots->glibc.version;
    return xformat("the %s of %s%s are not laid out as memleak expects, so stale "
                   "pointers in %s may hide leaks",
                   roots->knows_threads ? "arenas" : "threads", *version ? "glibc " : "this libc",
                   version, roots->knows_threads ? "free memory" : "dead stacks");
}

void roots_free(struct roots *roots)
{
    arenas_free(&roots->arenas);
    struct ranges *sets[] = {&roots->regions, &roots->heap,    &roots->own,
                             &roots->stacks,  &roots->threads, &roots->dead};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        ranges_free(sets[i]);
    free(roots->held.items);
    free(roots->found_threads.items);
    free(roots->storage_parts.items);
}
