// Backtraces of the calling thread, from DWARF frame tables.
//
// Unless a function says otherwise it may run at any instruction, on any thread and in a signal
// handler: it does not allocate, block, fault or use thread-local storage, and keeps errno. The
// libunwind back end is bound by none of this but errno. Only unwind_init and unwind_use_libunwind
// must be called alone.
//
// The first time that a module's loaded tables lack an address, its file is open for a moment.
#ifndef UNWIND_UNWIND_H
#define UNWIND_UNWIND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    UNWIND_MAX_MODULES = 4096, // loaded at one time
    UNWIND_MAX_BUILD_ID = 32,
};

// Where a walk starts: a return address, and the stack and frame pointers as they will be once the
// call has returned to it.
struct unwind_start {
    uintptr_t pc, sp, fp;
};

#if defined __clang__ && defined __aarch64__ // where its __builtin_dwarf_cfa is the frame pointer
#define UNWIND_CALLER_SP __builtin_sponentry
#else
#define UNWIND_CALLER_SP __builtin_dwarf_cfa
#endif

// The start for the caller of the function that uses this macro.
#define UNWIND_CALLER()                                                                            \
    ((struct unwind_start){(uintptr_t)__builtin_return_address(0), (uintptr_t)UNWIND_CALLER_SP(),  \
                           *(uintptr_t *)__builtin_frame_address(0)})

// A loaded ELF object. The unwinder owns it; it is valid until it is unloaded.
struct unwind_module {
    uint32_t index;       // below UNWIND_MAX_MODULES; reused after an unload
    uint64_t identity;    // the same for the same file at any address and in any process
    uintptr_t start, end; // of its mapping
    uintptr_t bias;
    const char *name; // the loader's: empty for the program, and perhaps relative
    uint8_t build_id[UNWIND_MAX_BUILD_ID];
    uint8_t build_id_size;
    _Atomic uint32_t user; // zero when the module is first seen; the caller's to use
};

// One thread's previous stack, with which the next walk shares its outer frames. It is only a
// cache: any thread may use any trace, but only one walk at a time. All zeros is an empty one.
// It must not be moved once used.
struct unwind_trace;

// The bytes that unwind_init needs, and that a trace of `depth` frames needs.
size_t unwind_memory_size(void);
size_t unwind_trace_size(unsigned depth);

// Takes zeroed, page-aligned memory for good, and touches it only as needed. Walks keep the
// innermost `depth` frames. `salt` sets this address space's generated code apart in hashes.
void unwind_init(void *memory, unsigned depth, uint64_t salt);

// Changes the salt, as a child must after a fork. If the fork caught a thread inside libunwind,
// whose locks will then never be released, the child also stops using libunwind.
void unwind_set_salt(uint64_t salt);

// Switches to libunwind, which it loads privately; that allocates and takes the loader's lock.
// Returns NULL, or why it could not.
const char *unwind_use_libunwind(void);

// Walks the stack into `trace` and returns its hash, never zero, of whether it was cut and
// of each frame's module identity and offset. Equal stacks have equal hashes in every process.
// memo.h has a faster way to the hash alone.
uint64_t unwind_walk(struct unwind_trace *trace, uintptr_t pc, uintptr_t sp, uintptr_t fp);

// The last walk, by level: 0 is the outermost frame kept. An address lies inside the call
// instruction, or is the interrupted instruction. A hash stands for that frame and all outside it.
unsigned unwind_count(const struct unwind_trace *trace);
bool unwind_is_cut(const struct unwind_trace *trace);
uintptr_t unwind_address(const struct unwind_trace *trace, unsigned level);
uint64_t unwind_hash(const struct unwind_trace *trace, unsigned level);

// A frame's lowest address on the stack, or zero if the walk did not note it.
uintptr_t unwind_stack_pointer(const struct unwind_trace *trace, unsigned level);

// Whether a walk would give `hash` to a frame of this module inside `outer`. If so, this readies
// the walks that meet it. No module may be unloaded meanwhile. The outermost frame is inside
// unwind_root_hash.
bool unwind_foresee(const struct unwind_module *module, uintptr_t address, uint64_t outer,
                    uint64_t hash);
uint64_t unwind_root_hash(bool is_cut);

// Visits the stack that a signal interrupted, innermost first and to any depth, until `visit`
// returns false. `context` is the handler's ucontext_t. Returns whether it reached the stack's end.
bool unwind_each(const void *context, bool (*visit)(uintptr_t address, void *data), void *data);

// The module that holds `address`, or NULL for generated code.
struct unwind_module *unwind_module_at(uintptr_t address);

// To be told of each block that the loader frees, while it holds its lock. If that is the link map
// of a known module, then the module and all that was cached about its addresses are forgotten.
void unwind_loader_freed(const void *block);

// Forgets them all. The loader's lock must be held, and no walk be under way.
void unwind_forget_modules(void);

#endif
