#include "preload/lock.h"

bool lock_threads_seen;
