// The program's types, as its debug information gives them. Each file's are read when they are
// first wanted and kept for good. Any thread may call these; what they return never changes. A
// damaged file gives NULL, or a type without fields.
#ifndef COLLECTOR_TYPES_TYPES_H
#define COLLECTOR_TYPES_TYPES_H

#include "common/symbols/symbols.h"

enum type_kind {
    TYPE_SCALAR,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_UNION,
};

struct member {
    uint64_t offset;
    const char *name; // NULL for a base class, and for a struct or union that has none
    const struct type *type;
};

struct type {
    enum type_kind kind;
    uint64_t size;
    const char *name;           // qualified; NULL if it has none
    const char *spelling;       // as in the source: "struct job"; NULL if it has none
    const struct type *element; // of an array
    const struct member *members;
    size_t member_count;
    const struct member *tail; // a last member that may run past the end, or NULL
    bool in_c;
    bool library;     // of the standard library, or of one like it
    bool character;   // or byte, which may be storage for anything
    bool polymorphic; // begins with a vtable
    bool empty;       // a class without data, which fits no block
};

extern const struct type type_of_text; // char

// How a pointer holds what it points to, from the firmest way on.
enum hold {
    HOLD_COUNTED, // std::shared_ptr, Rc, Arc
    HOLD_OWNING,  // a standard container, std::unique_ptr, Box
    HOLD_RAW,
    HOLD_BACK, // by its name, it leads back to an owner or to a list's other end
    HOLD_WEAK,
};

// A pointer, at any depth inside a type.
struct field {
    // The user's own members on the way to it: "Server::sessions_" and ".sessions_". They are NULL
    // and "" for a pointer in a container's node.
    const char *name, *path;
    const struct type *pointee; // or NULL
    enum hold hold;
    bool link;     // between a container and its nodes
    bool repeated; // one of an array of pointers
    bool sequence; // known to lead to an array
    bool table;    // to the control bytes of a Rust hash table, which follow its array
};

enum evidence {
    BY_MEMORY,    // the block's own vtable, or a runtime's word
    BY_ALLOCATOR, // the T of std::allocator<T>, Box<T> and their like
    BY_VARIABLE,  // that takes the result
    BY_RETURN,    // of the function that has made it
};

enum {
    MOST_CANDIDATES = 6
};

// Types that the block made by a call may have, the likeliest first.
struct call {
    struct candidate {
        const struct type *type;
        enum evidence evidence;
    } candidates[MOST_CANDIDATES];
    unsigned count;
    bool passes_on; // its caller may know more
};

// A variable in a frame, or a piece of one.
struct local {
    const char *name, *function;
    const struct type *type;
    int64_t place;         // from the frame's start, or its end
    uint64_t offset, size; // of the piece, in the type
    bool from_end, by_frame_pointer;
};

// A frame ends past its return address.
struct frame_layout {
    uint64_t size; // zero if it is found by the frame pointer
    const struct local *locals;
    size_t count;
};

// All addresses are link-time ones. That of a call lies in its last byte.
const struct call *types_of_call(struct symbol_file *file, uint64_t address);

// The frame of the function that makes a call, or NULL. Only those of x86-64 are known.
const struct frame_layout *types_of_frame(struct symbol_file *file, uint64_t address);

// Makes the index that the first question about a name or a variable would.
void types_prepare(struct symbol_file *file);

// The type of the variable that covers an address, and the address's offset in it.
const struct type *types_of_variable(struct symbol_file *file, uint64_t address, uint64_t *offset);

// The thread-local variable that covers an offset in the file's storage. Its place is from the
// start of that, and it has no function. If there is none, it has no type.
struct local types_of_thread_local(struct symbol_file *file, uint64_t offset);

// The class with a name as the demangler spells it.
const struct type *types_named(struct symbol_file *file, const char *name);

// The pointer at an offset in a type, or NULL if it has none there.
const struct field *type_field(const struct type *type, uint64_t offset);

// The rest take no lock.

// Whether a field or variable is called as those are that do not own: "parent", "current_job".
bool name_leads_back(const char *name);

// Whether all of a struct's members are called as those of a header are: "kind", "capacity".
bool type_is_header(const struct type *type);

// The like offset in the first element of each array that `offset` lies in.
uint64_t type_first_like(const struct type *type, uint64_t offset);

// Whether a `part` lies at the offset: as the whole, a member or a base class.
bool type_has_part(const struct type *whole, uint64_t offset, const struct type *part);

// Whether both are one type of the source, perhaps from two files.
bool type_same(const struct type *one, const struct type *other);

#endif
