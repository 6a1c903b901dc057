// libc loads modules and starts threads of its own, for iconv, NSS, backtrace and timers.
// expect: lost use_libc 0 0
// expect: definite on_timer 1 56
#include "case.h"
#include <execinfo.h>
#include <iconv.h>
#include <locale.h>
#include <pwd.h>
#include <semaphore.h>
#include <signal.h>
#include <time.h>

static sem_t fired;

static NOINLINE void lose(void)
{
    keep(malloc(56));
}

static void on_timer(union sigval unused)
{
    (void)unused;
    lose();
    scrub();
    sem_post(&fired);
    pause();
}

static NOINLINE void use_libc(void)
{
    void *frames[8];
    iconv_t converter = iconv_open("UTF-16", "ISO-8859-2");
    CHECK(converter != (iconv_t)-1 && iconv_close(converter) == 0);
    CHECK(getpwuid(0) && !getpwnam("no such user") && setlocale(LC_ALL, "C.UTF-8"));
    CHECK(backtrace(frames, 8) > 1);
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_THREAD, .sigev_notify_function = on_timer};
    CHECK(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
    CHECK(timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1}, NULL) == 0);
    CHECK(sem_wait(&fired) == 0 && timer_delete(timer) == 0);
}

int main(void)
{
    use_libc();
    return 0;
}
