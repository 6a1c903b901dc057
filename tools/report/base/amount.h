// A number of blocks (or objects, or calls) with their bytes. A change may be negative.
#ifndef TOOLS_REPORT_BASE_AMOUNT_H
#define TOOLS_REPORT_BASE_AMOUNT_H

#include <stdbool.h>
#include <stdint.h>

struct amount {
    int64_t blocks, bytes;
};

static inline void amount_add(struct amount *sum, struct amount more)
{
    sum->blocks += more.blocks;
    sum->bytes += more.bytes;
}

static inline struct amount amount_minus(struct amount whole, struct amount part)
{
    return (struct amount){whole.blocks - part.blocks, whole.bytes - part.bytes};
}

static inline bool amount_any(struct amount amount)
{
    return amount.blocks || amount.bytes;
}

// Takes from both what they have in common, and returns it. Neither may be negative.
static inline struct amount amount_cancel(struct amount *one, struct amount *other)
{
    struct amount common = {one->blocks < other->blocks ? one->blocks : other->blocks,
                            one->bytes < other->bytes ? one->bytes : other->bytes};
    *one = amount_minus(*one, common);
    *other = amount_minus(*other, common);
    return common;
}

// For qsort: negative if `one` is the lower.
#define ORDER(one, other) (((one) > (other)) - ((one) < (other)))

// For qsort: the one with more bytes, or else more blocks, comes first.
static inline int amount_order(struct amount one, struct amount other)
{
    return one.bytes != other.bytes ? ORDER(other.bytes, one.bytes)
                                    : ORDER(other.blocks, one.blocks);
}

#define VECTOR_SORT(vector, compare)                                                               \
    ((vector)->count > 1 ? qsort((vector)->items, (vector)->count,                                 \
                                 sizeof(__typeof__(*(vector)->items)), (compare))                  \
                         : (void)0)

#endif
