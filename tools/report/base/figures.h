// Numbers as people read them. The text lives as long as the returned value, so
// `commas(n).text` may be passed straight to printf.
#ifndef TOOLS_REPORT_BASE_FIGURES_H
#define TOOLS_REPORT_BASE_FIGURES_H

#include <stdint.h>

#include "tools/report/base/amount.h"

struct figure {
    char text[96];
};

struct figure commas(int64_t number);                     // 1,939,272
struct figure commas_unsigned(uint64_t number);           // 18,446,744,073,709,551,615
struct figure commas_signed(int64_t number);              // +16,161
struct figure count_of(int64_t number, const char *noun); // 1 process, 2 processes
struct figure amount_figure(struct amount amount);        // 24 bytes in 1 block
struct figure growth_figure(struct amount growth);        // (bytes: +24, count: +1)
struct figure size_figure(int64_t bytes);                 // 1.8 MiB
struct figure time_figure(double seconds);                // 12 ms, 3.5 s, 2.0 h

#endif
