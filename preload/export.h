// libmi.so is built with hidden symbols. Only the wrappers and memleak_* are exported.
#ifndef PRELOAD_EXPORT_H
#define PRELOAD_EXPORT_H

#define EXPORT __attribute__((visibility("default")))

#endif
