// Programs built with a sanitizer that lays out their memory. They run as without us, unrecorded.
#ifndef PRELOAD_SANITIZERS_H
#define PRELOAD_SANITIZERS_H

#include <stdbool.h>

// It calls nothing that a sanitizer may stand in for, so it can be used before that is ready.
bool sanitizer_is_present(void);

#endif
