#include "preload/stacks.h"

#include "common/hash.h"
#include "preload/next.h"
#include "preload/notes.h"
#include "preload/recorder.h"
#include "preload/sent.h"
#include "preload/splice.h"
#include "preload/transport/collector.h"
#include "preload/transport/lanes.h"
#include "preload/transport/messages.h"
#include "unwind/memo.h"

#include <string.h>
#include <sys/mman.h>

enum {
    CONTEXT_BITS = 10,
    CONTEXTS = 1 << CONTEXT_BITS,
    CONTEXT_WAYS = 8,
    MAX_WORKERS = 64,
    WALK_NAPS = 500,
};

_Static_assert((int)CONTEXTS == CHANNEL_WALKERS, "each context has its word in the channel");

// A thread's previous stack, found by its thread pointer. Thread-local storage would change the
// size of blocks that libc allocates, and is not there for every clone.
struct context {
    _Alignas(64) _Atomic uint32_t lock;
    void *_Atomic owner;
    struct stack_in_use *in_use; // set with the owner
    _Alignas(16) char trace[];
};

static char *contexts;
static size_t context_size;
static _Atomic bool contexts_outlive_forks;

static struct entry_point *_Atomic announced_entries;
static bool libunwind_loaded;

// The thread pointers of those that work for us.
static void *_Atomic workers[MAX_WORKERS];
static _Atomic uint32_t worker_count;

static size_t contexts_size(void)
{
    context_size = (sizeof(struct context) + unwind_trace_size(recorder_settings.depth) +
                    splice_room(recorder_settings.depth) + 63) &
                   -64;
    return os_round_to_pages(CONTEXTS * context_size);
}

size_t stacks_memory_size(void)
{
    return contexts_size() + sent_memory_size() + unwind_memory_size();
}

static uint64_t process_salt(void)
{
    return hash_pair(recorder_settings.id, CHANNEL_CANARY);
}

void stacks_init(char *memory)
{
    contexts = memory;
    sent_init(memory + contexts_size());
    // A fork's child has none of the threads that may hold these locks.
    contexts_outlive_forks = raw_syscall(SYS_madvise, contexts, contexts_size(), MADV_WIPEONFORK);
    unwind_init(memory + contexts_size() + sent_memory_size(), recorder_settings.depth,
                process_salt());
}

static bool replace_worker(void *old, void *new)
{
    for (int i = 0; i < MAX_WORKERS; i++) {
        void *expected = old;
        if (workers[i] == old && atomic_compare_exchange_strong(&workers[i], &expected, new))
            return true;
    }
    return false;
}

static __attribute__((noinline)) bool is_worker(void *thread)
{
    return replace_worker(thread, thread);
}

void stacks_begin_ours(void)
{
    worker_count += replace_worker(NULL, __builtin_thread_pointer());
}

void stacks_end_ours(void)
{
    worker_count -= replace_worker(__builtin_thread_pointer(), NULL);
}

void stacks_choose_unwinder(void)
{
    if (!recorder_settings.libunwind)
        return;
    stacks_begin_ours();
    const char *error = unwind_use_libunwind();
    stacks_end_ours();
    libunwind_loaded = !error;
    if (error)
        note_warning(error);
}

static struct context *context_at(uint64_t index)
{
    return (struct context *)(contexts + index % CONTEXTS * context_size);
}

static uint64_t home_of(const void *thread)
{
    return (uintptr_t)thread * 0x9e3779b97f4a7c15U >> (64 - CONTEXT_BITS);
}

static bool is_walking(const void *thread)
{
    for (int way = 0; way < CONTEXT_WAYS; way++) {
        const struct context *context = context_at(home_of(thread) + way);
        const void *owner = context->owner;
        if (context->lock && (!owner || owner == thread))
            return true;
        if (!owner)
            break;
    }
    return false;
}

// A signal handler may fork, and its child return into the walk that the signal interrupted.
void stacks_before_fork(void)
{
    if (!contexts || !is_walking(__builtin_thread_pointer()))
        return;
    contexts_outlive_forks = true;
    raw_syscall(SYS_madvise, contexts, contexts_size(), MADV_KEEPONFORK);
}

void stacks_after_fork(void)
{
    unwind_set_salt(process_salt());
    // A new thread may get the thread pointer of one that stayed behind.
    if (worker_count)
        memset((void *)workers, 0, sizeof workers);
    worker_count = 0;
    for (int i = 0; contexts_outlive_forks && i < CONTEXTS; i++) {
        struct context *context = context_at(i);
        if (context->lock && context->owner != __builtin_thread_pointer())
            context->owner = NULL;
    }
}

static struct unwind_trace *trace_of(struct context *context)
{
    return (struct unwind_trace *)context->trace;
}

static struct context *take_over(uint64_t index, void *thread)
{
    struct context *context = context_at(index);
    context->in_use =
        &channel_stacks_in_use(recorder_channel, recorder_settings.pipe)[index % CONTEXTS];
    context->owner = thread;
    return context;
}

// `nested` is set if this thread is in the middle of another walk.
static __attribute__((noinline)) struct context *find_context(void *thread, uint64_t home,
                                                              bool *nested)
{
    static _Atomic uint32_t turn;
    for (int way = 0; way < CONTEXT_WAYS; way++) {
        struct context *context = context_at(home + way);
        if (context->owner && context->owner != thread)
            continue;
        if (lock_try(&context->lock))
            return take_over(home + way, thread);
        *nested |= context->owner == thread;
    }
    // All are taken, perhaps by threads that have ended. Taking them in turn lets two live threads
    // settle on different ones.
    uint64_t first = home + turn++ % CONTEXT_WAYS;
    for (int i = 0; i < CONTEXTS; i++)
        if (lock_try(&context_at(first + i)->lock))
            return take_over(first + i, thread);
    return NULL;
}

static inline uint32_t present_generation(void)
{
    return atomic_load_explicit(&collector_beacon->generation, memory_order_acquire);
}

// To come before the look at the generation that says whether the collector knows the hash.
static inline void mark_in_use(struct context *context, uint64_t hash)
{
    atomic_store_explicit(&context->in_use->hash, hash, memory_order_release);
    atomic_signal_fence(memory_order_seq_cst);
}

static void send_node(enum event_type type, uint64_t address, uint64_t caller, uint64_t hash,
                      uint32_t generation)
{
    lanes_write_first(type, address, caller, hash);
    sent_add(type == EVENT_ENTRY_NODE ? &sent_stacks : &sent_frames, hash, generation);
}

bool stacks_announce_module(uintptr_t address)
{
    struct unwind_module *module = unwind_module_at(address);
    if (!module || module->user)
        return module;
    struct message_module head = {.span = {module->start, module->end},
                                  .bias = module->bias,
                                  .identity = module->identity,
                                  .build_id_size = module->build_id_size};
    _Static_assert(sizeof head.build_id == sizeof module->build_id, "a build id is copied whole");
    memcpy(head.build_id, module->build_id, sizeof head.build_id);
    struct message message = message_begin();
    message_add(&message, &head, sizeof head);
    if (*module->name)
        message_add_path(&message, module->name);
    message_end(&message, MESSAGE_MODULE);
    module->user = 1;
    return true;
}

// Sends the frames inside the innermost one that the collector knows. Returns the whole's hash.
static uint64_t send_frames(const struct unwind_trace *trace, uint32_t generation)
{
    unsigned count = unwind_count(trace), level = count;
    while (level && !sent_has(&sent_frames, unwind_hash(trace, level - 1), generation))
        level--;
    uint64_t caller = unwind_is_cut(trace) ? STACK_CUT : STACK_WHOLE;
    if (level)
        caller = unwind_hash(trace, level - 1);
    for (; level < count; level++) {
        uintptr_t address = unwind_address(trace, level);
        uint64_t hash = unwind_hash(trace, level);
        send_node(stacks_announce_module(address) ? EVENT_NODE : EVENT_GENERATED_NODE, address,
                  caller, hash, generation);
        caller = hash;
    }
    return caller;
}

// As send_frames, with an interpreter's frames among them.
static uint64_t send_spliced(struct unwind_trace *trace, uint32_t generation)
{
    unsigned depth = recorder_settings.depth;
    struct spliced_stack stack =
        splice_stack(trace, depth, (char *)trace + unwind_trace_size(depth), generation);
    uint64_t caller = stack.caller;
    while (stack.count--) {
        const struct spliced_node *node = &stack.nodes[stack.count];
        enum event_type type = EVENT_SOURCE_NODE;
        if (node->interpreted)
            splice_interpreter->announce(node->interpreted);
        else
            type = stacks_announce_module(node->address) ? EVENT_NODE : EVENT_GENERATED_NODE;
        send_node(type, node->address, caller, node->hash, generation);
        caller = node->hash;
    }
    return caller;
}

void stacks_learn(struct lesson lesson)
{
    uint32_t generation = present_generation();
    bool is_root = lesson.caller == STACK_WHOLE || lesson.caller == STACK_CUT;
    bool has_caller = is_root || sent_has(&sent_frames, lesson.caller, generation);
    if (lesson.hash == lesson.address + lesson.caller) {
        if (has_caller && !sent_has(&sent_stacks, lesson.hash, generation))
            send_node(EVENT_ENTRY_NODE, lesson.address, lesson.caller, lesson.hash, generation);
        return;
    }
    const struct unwind_module *module = unwind_module_at(lesson.address);
    uint64_t outer = is_root ? unwind_root_hash(lesson.caller == STACK_CUT) : lesson.caller;
    if (module && unwind_foresee(module, lesson.address, outer, lesson.hash) && has_caller &&
        !sent_has(&sent_frames, lesson.hash, generation) && stacks_announce_module(lesson.address))
        send_node(EVENT_NODE, lesson.address, lesson.caller, lesson.hash, generation);
}

static __attribute__((noinline)) uint64_t announce_entry(struct entry_point *entry)
{
    message_send(MESSAGE_ENTRY_POINT, NULL, 0, entry->symbol);
    uint64_t hash = hash_bytes(entry->symbol, strlen(entry->symbol));
    if (!atomic_exchange(&entry->key, hash))
        entry->earlier = atomic_exchange(&announced_entries, entry);
    return hash;
}

void stacks_forget_sent(void)
{
    // A walk that began before recording stopped is let finish. Unlike a sleep, ppoll leaves alone
    // what the kernel keeps to restart the borrowed thread's own call.
    for (int i = 0, naps = 0; i < CONTEXTS; i++)
        while (context_at(i)->lock && naps++ < WALK_NAPS)
            raw_syscall(SYS_ppoll, NULL, 0, (&(struct timespec){.tv_nsec = 1000000}));
    for (struct entry_point *entry = atomic_exchange(&announced_entries, NULL); entry;
         entry = atomic_exchange(&entry->earlier, NULL))
        entry->key = 0;
    sent_clear(&sent_stacks);
    sent_clear(&sent_frames);
    unwind_forget_modules();
}

// Takes a locked context, and leaves it. `known` is what memo_recall has found, if anything.
static __attribute__((noinline)) uint64_t name_and_send(struct context *context, uintptr_t pc,
                                                        uintptr_t sp, uintptr_t fp, uint64_t key,
                                                        struct memo_stack *known)
{
    struct unwind_trace *trace = trace_of(context);
    uint64_t interpreted = splice_interpreter ? splice_interpreter->hash() : 0;
    uint64_t hash = key + interpreted + (known ? known->hash : memo_walk(trace, pc, sp, fp));
    mark_in_use(context, hash);
    uint32_t generation = present_generation();
    if (!sent_has(&sent_stacks, hash, generation)) {
        if (known)
            hash = key + interpreted + unwind_walk(trace, pc, sp, fp);
        // A thread that stands still meanwhile may build on frames that have been forgotten.
        do {
            generation = present_generation();
            uint64_t caller =
                interpreted ? send_spliced(trace, generation) : send_frames(trace, generation);
            send_node(EVENT_ENTRY_NODE, key, caller, hash, generation);
        } while (generation != present_generation());
    } else if (known && !splice_interpreter) {
        known->user = key + generation;
    }
    lock_leave(&context->lock);
    return hash;
}

static inline __attribute__((always_inline)) uint64_t
capture_in(struct context *context, uint64_t key, uintptr_t pc, uintptr_t sp, uintptr_t fp)
{
    struct memo_stack *known = memo_recall(trace_of(context), pc, sp, fp);
    if (__builtin_expect(!known, 0))
        return name_and_send(context, pc, sp, fp, key, NULL);
    uint64_t hash = key + known->hash;
    mark_in_use(context, hash);
    if (__builtin_expect(known->user != key + present_generation(), 0))
        return name_and_send(context, pc, sp, fp, key, known);
    lock_leave(&context->lock);
    return hash;
}

// Inside a walk, an allocation is libunwind's, or the loader's for its thread-local storage, unless
// it is a signal handler's.
static bool is_for_libunwind(uintptr_t pc)
{
    const struct unwind_module *module = libunwind_loaded ? unwind_module_at(pc) : NULL;
    return module && (object_holds(&next.loader, (void *)pc) || strstr(module->name, "libunwind"));
}

static __attribute__((noinline)) uint64_t capture_slowly(struct entry_point *entry, uintptr_t pc,
                                                         uintptr_t sp, uintptr_t fp)
{
    void *thread = __builtin_thread_pointer();
    if (worker_count && is_worker(thread))
        return STACK_OURS;
    bool nested = false;
    struct context *context = find_context(thread, home_of(thread), &nested);
    if (context && nested && is_for_libunwind(pc)) {
        lock_leave(&context->lock);
        return STACK_OURS;
    }
    uint64_t key = entry->key ? entry->key : announce_entry(entry);
    if (context)
        return capture_in(context, key, pc, sp, fp);
    uint32_t generation = present_generation();
    if (!sent_has(&sent_stacks, key + STACK_CUT, generation))
        send_node(EVENT_ENTRY_NODE, key, STACK_CUT, key + STACK_CUT, generation);
    return key + STACK_CUT;
}

uint64_t stacks_capture(struct entry_point *entry, uintptr_t pc, uintptr_t sp, uintptr_t fp)
{
    void *thread = __builtin_thread_pointer();
    struct context *context = context_at(home_of(thread));
    uint64_t key = atomic_load_explicit(&entry->key, memory_order_acquire);
    if (__builtin_expect(!key || atomic_load_explicit(&worker_count, memory_order_relaxed) ||
                             atomic_load_explicit(&context->owner, memory_order_relaxed) !=
                                 thread ||
                             !lock_try(&context->lock),
                         0))
        return capture_slowly(entry, pc, sp, fp);
    return capture_in(context, key, pc, sp, fp);
}
