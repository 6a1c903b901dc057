// Two million live blocks form one linked list. Marking must not recurse, and the cost of finding
// a block must not grow with their number.
// expect: reachable build_list 2000000 32000000
#include "case.h"

enum {
    NODES = 2000000
};

struct node {
    struct node *next;
    long value;
};

static struct node *volatile head;

static NOINLINE void build_list(void)
{
    for (long i = 0; i < NODES; i++) {
        struct node *node = malloc(sizeof *node);
        CHECK(node);
        *node = (struct node){head, i};
        head = node;
    }
}

int main(void)
{
    long sum = 0;
    build_list();
    for (struct node *node = head; node; node = node->next)
        sum += node->value;
    printf("sum %ld\n", sum);
    return 0;
}
