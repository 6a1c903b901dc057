// The roots of a fork's child whose inherited blocks are left out. Only a page that it has written
// can point to a block that it allocated, so only those are read, in inherited blocks too.
#ifndef COLLECTOR_SCAN_INHERITANCE_H
#define COLLECTOR_SCAN_INHERITANCE_H

#include "collector/scan/roots.h"

// Comes after roots_find. The space must be the process itself, and not a frozen copy.
void inheritance_adjust_roots(struct roots *roots, struct subject *subject, struct window *window);

#endif
