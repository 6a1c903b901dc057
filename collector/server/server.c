// No system call waits on both descriptors and a futex. So one thread waits on each, and whichever
// wakes does all that there is to do, under the run's lock.
#include "collector/server/server.h"

#include "collector/managed/managed.h"
#include "collector/names/warming.h"
#include "collector/run.h"
#include "collector/server/clients.h"
#include "collector/server/expected.h"
#include "collector/server/forgetting.h"
#include "collector/server/poller.h"
#include "collector/server/processes.h"
#include "collector/server/stopping.h"
#include "collector/server/telling.h"
#include "collector/server/wakeup.h"
#include "collector/shot/shot.h"
#include "collector/store/store.h"

#include <pthread.h>
#include <unistd.h>

enum {
    TICK_MS = 50,
    PROGRESS_MS = 1000,
    BRIEF_RUN_MS = 200, // one that ends by then would gain nothing from warming
};

static bool launcher_is_there;

static long tick_ms(void)
{
    uint64_t interval = run.options.interval_ms;
    return interval && interval < TICK_MS ? (long)interval : TICK_MS;
}

static void keep_time(void)
{
    static double next_tick, next_progress = PROGRESS_MS / 1000.0;
    double now = run_seconds();
    // With nothing else left, the run ends as soon as the expected programs are judged.
    if (now >= next_tick || (expected_count() && !processes_running())) {
        next_tick = now + (double)tick_ms() / 1000 * 0.9;
        processes_tick();
        stopping_tick();
    }
    if (now >= next_progress) {
        next_progress = now + PROGRESS_MS / 1000.0;
        processes_store_progress();
    }
}

static void serve(void)
{
    // The other thread stays out even while a handler gives up the run's lock to wait.
    static pthread_mutex_t serving = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&serving);
    run_lock();
    wakeup_set_busy(true);
    poller_handle();
    shots_advance();
    processes_serve_callers();
    keep_time();
    forget_stacks_if_due();
    if (clients_act())
        launcher_is_there = false;
    if (!launcher_is_there)
        processes_leave_attached();
    // Whoever is let go next may take the collector down with it, as a container's first process
    // does, so all is stored first.
    bool shooting = !shots_are_done(shots_latest());
    bool done = !launcher_is_there && !processes_running() && !expected_count() && !shooting;
    if (done)
        managed_note_absence();
    store_commit();
    if (done) {
        clients_stop_listening();
        store_close();
    }
    clients_reply();
    processes_release(launcher_is_there);
    if (done)
        _exit(0);
    wakeup_set_busy(shooting);
    warming_set_leisure(!shooting && run_seconds() > BRIEF_RUN_MS / 1000.0);
    run_unlock();
    pthread_mutex_unlock(&serving);
}

static void on_launcher(int fd, void *unused)
{
    (void)unused;
    poller_ignore(fd);
    close(fd);
    launcher_is_there = false;
}

static void *serve_wakeups(void *unused)
{
    for (uint32_t seen = 0;;) {
        seen = wakeup_wait(seen, tick_ms());
        serve();
    }
    return unused;
}

bool server_open(void)
{
    run_on_wake(wakeup_send);
    return poller_open() && wakeup_open() && clients_listen();
}

void server_run(int launcher_fd)
{
    launcher_is_there = true;
    poller_watch(launcher_fd, on_launcher, NULL);
    stopping_listen();
    telling_start(launcher_fd);
    run_start_thread(serve_wakeups, NULL);
    for (;;) {
        poller_wait();
        serve();
    }
}
