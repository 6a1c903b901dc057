#include "tools/report/base/figures.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/memory.h"

__attribute__((format(printf, 1, 2))) static struct figure figure_of(const char *format, ...)
{
    struct figure figure;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(figure.text, sizeof figure.text, format, arguments);
    va_end(arguments);
    return figure;
}

struct figure commas_unsigned(uint64_t number)
{
    struct figure digits = figure_of("%" PRIu64, number);
    struct figure figure = {0};
    size_t count = strlen(digits.text);
    for (size_t from = 0, to = 0; from < count; from++) {
        if (from && (count - from) % 3 == 0)
            figure.text[to++] = ',';
        figure.text[to++] = digits.text[from];
    }
    return figure;
}

struct figure commas(int64_t number)
{
    return number < 0 ? figure_of("-%s", commas_unsigned(-(uint64_t)number).text)
                      : commas_unsigned(number);
}

struct figure commas_signed(int64_t number)
{
    return figure_of("%s%s", number < 0 ? "" : "+", commas(number).text);
}

struct figure count_of(int64_t number, const char *noun)
{
    const char *plural = noun[strlen(noun) - 1] == 's' ? "es" : "s";
    return figure_of("%s %s%s", commas(number).text, noun, number == 1 ? "" : plural);
}

struct figure amount_figure(struct amount amount)
{
    return figure_of("%s in %s", count_of(amount.bytes, "byte").text,
                     count_of(amount.blocks, "block").text);
}

struct figure growth_figure(struct amount growth)
{
    return figure_of("(bytes: %s, count: %s)", commas_signed(growth.bytes).text,
                     commas_signed(growth.blocks).text);
}

struct figure size_figure(int64_t bytes)
{
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB"};
    if (bytes < 1024)
        return figure_of("%" PRId64 " B", bytes);
    double size = (double)bytes / 1024;
    size_t unit = 0;
    for (; size >= 1024 && unit + 1 < COUNT_OF(units); unit++)
        size /= 1024;
    return figure_of("%.1f %s", size, units[unit]);
}

struct figure time_figure(double seconds)
{
    if (seconds < 0.01)
        return figure_of("%.1f ms", seconds * 1000);
    if (seconds < 1)
        return figure_of("%.0f ms", seconds * 1000);
    if (seconds < 120)
        return figure_of("%.1f s", seconds);
    if (seconds < 7200)
        return figure_of("%.1f min", seconds / 60);
    return figure_of("%.1f h", seconds / 3600);
}
