#include "collector/process/lessons.h"

enum {
    FIRST_CHILDREN = 4 // a parent of so few gains nothing
};

void lessons_note(struct process *child, const struct event *node)
{
    if (child->forks.elder_siblings >= FIRST_CHILDREN && child->inbox.lessons.count < LESSON_SLOTS)
        VECTOR_PUSH(&child->inbox.lessons, (struct lesson){node->address, node->size, node->key});
}

void lessons_teach(struct process *parent, struct process *child)
{
    size_t count = child->inbox.lessons.count;
    child->inbox.lessons.count = 0;
    if (!parent || parent->ended || parent->disconnected || parent->link.pipe_fd >= 0)
        return;
    struct channel *channel = parent->link.channel;
    uint32_t taught = channel->lessons.taught, learned = channel->lessons.learned;
    for (size_t i = 0; i < count && position_before(taught, learned + LESSON_SLOTS); i++)
        channel_lessons(channel)[taught++ % LESSON_SLOTS] = child->inbox.lessons.items[i];
    channel->lessons.taught = taught;
}
