// The program that `make demo` records. It leaks in three ways.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct contact {
    struct contact *next;
    char *name;
};

struct contact *recent_searches;

static void add_contact(struct contact **list, int number)
{
    char name[32];
    snprintf(name, sizeof name, "contact %04d", number);
    struct contact *contact = malloc(sizeof *contact);
    if (!contact)
        abort();
    *contact = (struct contact){*list, strdup(name)};
    *list = contact;
}

// Forgets the whole list: its head is definitely lost, and the rest indirectly.
static void print_newest(void)
{
    struct contact *book = NULL;
    for (int i = 0; i < 100; i++)
        add_contact(&book, i);
    printf("The newest entry is %s.\n", book->name);
}

// Frees the contact, but not its name.
static void add_and_remove(int number)
{
    struct contact *draft = NULL;
    add_contact(&draft, number);
    free(draft);
}

// Grows for ever, but stays reachable.
static void search(int number)
{
    add_contact(&recent_searches, number);
}

int main(void)
{
    print_newest();
    for (int i = 0; i < 500; i++)
        add_and_remove(i);
    for (int i = 0; i < 20; i++)
        search(i);
    return 0;
}
