#include "tools/report/analysis/selection.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/report/base/message.h"

enum {
    MOST_LISTED = 8
};

typedef VECTOR(int64_t) number_list;

// As in "1 to 4, 6, 8". Only for a message that ends the command.
static char *list_numbers(const number_list *numbers)
{
    char *list = xstrdup("");
    for (size_t at = 0, listed = 0; at < numbers->count && listed <= MOST_LISTED; at++, listed++) {
        int64_t first = numbers->items[at];
        while (at + 1 < numbers->count && numbers->items[at + 1] - numbers->items[at] <= 1)
            at++;
        int64_t last = numbers->items[at];
        const char *comma = listed ? ", " : "";
        char *longer;
        if (listed == MOST_LISTED)
            longer = xformat("%s, ... %" PRId64, list, numbers->items[numbers->count - 1]);
        else if (last > first)
            longer = xformat("%s%s%" PRId64 " to %" PRId64, list, comma, first, last);
        else
            longer = xformat("%s%s%" PRId64, list, comma, first);
        free(list);
        list = longer;
    }
    return list;
}

static int ascending(const void *left, const void *right)
{
    return ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

static _Noreturn void no_such_process(struct runs runs, const struct report_request *request)
{
    if (request->pid && request->process_id)
        report_fail(REPORT_WRONG_CALL,
                    "%s: no process has both id %" PRId64 " and pid %" PRId64 "; give one of them",
                    request->path, request->process_id, request->pid);
    number_list numbers = {0};
    for (size_t i = 0; i < runs.count; i++)
        VECTOR_PUSH(&numbers, request->pid ? runs.items[i].pid : runs.items[i].id);
    VECTOR_SORT(&numbers, ascending);
    const char *what = request->pid ? "pid" : "id";
    report_fail(REPORT_WRONG_CALL, "%s: no process has %s %" PRId64 "; the recorded %ss are %s",
                request->path, what, request->pid ? request->pid : request->process_id, what,
                list_numbers(&numbers));
}

static char *how_to_take_shots(const struct run *run)
{
    return run->ending == RUN_GOES_ON ? xformat("take one with memleak-snapshot %" PRId64, run->pid)
                                      : xstrdup("record with --interval, or use memleak-snapshot");
}

// `run` is the chosen process with the most shots.
static _Noreturn void no_such_shot(const struct run *run, const struct report_request *request)
{
    number_list numbers = {0};
    for (size_t i = 0; i < run->shots.count; i++)
        VECTOR_PUSH(&numbers, run->shots.items[i].number);
    int64_t wanted = run_shot(run, request->snapshot) ? request->growth_from : request->snapshot;
    if (!wanted)
        report_fail(REPORT_WRONG_CALL,
                    "%s: --growth needs two heap shots, and pid %" PRId64 " has %s; %s",
                    request->path, run->pid,
                    request->snapshot ? "no earlier one"
                    : numbers.count   ? "only one"
                                      : "none",
                    how_to_take_shots(run));
    if (!numbers.count)
        report_fail(REPORT_WRONG_CALL, "%s: there is no heap shot %" PRId64 ", nor any other; %s",
                    request->path, wanted, how_to_take_shots(run));
    report_fail(REPORT_WRONG_CALL,
                "%s: there is no heap shot %" PRId64 "; pid %" PRId64 " has %s %s", request->path,
                wanted, run->pid, numbers.count == 1 ? "only shot" : "shots",
                list_numbers(&numbers));
}

static const struct heap_shot *last_shot(const struct run *run)
{
    return run->shots.count ? &run->shots.items[run->shots.count - 1] : NULL;
}

// Blocks that are live at an exec are not leaks, so by default such a process shows none.
static struct heap_view default_view(const struct run *run)
{
    return (struct heap_view){.run = run,
                              .shot = run->ending == RUN_EXECUTED ? NULL : last_shot(run)};
}

static bool choose_shots(struct heap_view *view, const struct report_request *request)
{
    const struct run *run = view->run;
    if (request->snapshot)
        view->shot = run_shot(run, request->snapshot);
    else if (request->growth && run->shots.count > 1)
        view->shot = last_shot(run);

    if (request->growth_from)
        view->earlier = run_shot(run, request->growth_from);
    else if (report_request_shows_growth(request) && !request->base && view->shot &&
             view->shot != run->shots.items)
        view->earlier = run->shots.items;
    return (view->shot || !request->snapshot) && (view->earlier || !request->growth_from);
}

view_list select_views(struct recording *recording, const struct report_request *request)
{
    struct runs runs = runs_read(recording);
    view_list views = {0};
    const struct run *fullest = NULL;
    bool comparable = false;
    for (size_t i = 0; i < runs.count; i++) {
        const struct run *run = &runs.items[i];
        if ((request->pid && run->pid != request->pid) ||
            (request->process_id && run->id != request->process_id))
            continue;
        if (!fullest || run->shots.count > fullest->shots.count)
            fullest = run;
        struct heap_view view = default_view(run);
        if (choose_shots(&view, request)) {
            comparable |= view.earlier != NULL;
            VECTOR_PUSH(&views, view);
        }
    }
    if (runs.count && !fullest)
        no_such_process(runs, request);
    if (fullest && (!views.count || (request->growth && !comparable)))
        no_such_shot(fullest, request);
    return views;
}

struct heap_view *view_of_same_program(const view_list *views, const struct run *run)
{
    for (size_t i = 0; i < views->count; i++) {
        if (strcmp(views->items[i].run->program, run->program) == 0)
            return &views->items[i];
    }
    return NULL;
}

view_list select_base_views(struct recording *base, const struct report_request *request,
                            const view_list *chosen)
{
    struct runs runs = runs_read(base);
    bool filtered = (request->pid || request->process_id) && runs.count > 1;
    view_list views = {0};
    for (size_t i = 0; i < runs.count; i++) {
        if (!filtered || view_of_same_program(chosen, &runs.items[i]))
            VECTOR_PUSH(&views, default_view(&runs.items[i]));
    }
    return views;
}
