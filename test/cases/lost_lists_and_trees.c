// Only the head of a lost list or tree is definitely lost, whether it was allocated first or last.
// The rest is indirectly lost, while a list held by a global is reachable to its end.
// expect: definite lose_list 1 32
// expect: indirect lose_list 999 31968
// expect: definite lose_tree 1 32
// expect: indirect lose_tree 30 960
// expect: reachable hold_list 1000 32000
#include "case.h"

struct node {
    struct node *volatile left, *volatile right;
    char payload[16];
};

static struct node *volatile held;

static NOINLINE struct node *new_node(void)
{
    struct node *node = calloc(1, sizeof *node);
    CHECK(node);
    return node;
}

// Allocates the head last.
static NOINLINE struct node *new_list(int length)
{
    struct node *head = NULL;
    while (length--) {
        struct node *node = new_node();
        node->left = head;
        head = node;
    }
    return head;
}

// Allocates the root first.
static NOINLINE struct node *new_tree(int height)
{
    struct node *root = new_node();
    if (height > 1) {
        root->left = new_tree(height - 1);
        root->right = new_tree(height - 1);
    }
    return root;
}

static NOINLINE void lose_list(void)
{
    keep(new_list(1000));
}
static NOINLINE void lose_tree(void)
{
    keep(new_tree(5));
}
static NOINLINE void hold_list(void)
{
    held = new_list(1000);
}

int main(void)
{
    puts("linking");
    lose_list();
    lose_tree();
    hold_list();
    scrub();
}
