// Stopping a process's threads for a scan, with ptrace. It is attached for that time only.
//
// Use it on a thread that ends afterwards: one that will not stop cannot be let go, except by the
// end of its tracer.
#ifndef COLLECTOR_SCAN_PAUSE_H
#define COLLECTOR_SCAN_PAUSE_H

#include "collector/scan/arch.h"
#include "collector/scan/restart.h"

struct paused_thread {
    struct thread_state state;
    enum {
        THREAD_ASKED,
        THREAD_RUNNING,
        THREAD_SEIZED,
        THREAD_STOPPED,
        THREAD_GONE
    } stage;
    int signal; // that it was about to take
    bool restarted;
    bool stays; // it is stopped by a signal, or pause_move_on has found it well placed
};

struct pause {
    VECTOR(struct paused_thread) threads;
    struct restarts *restarts;
    double began;
    const char *refusal; // why some thread could not be stopped, or NULL
    bool is_partial;     // the threads could not be listed
};

// The thread that has asked for the shot, if any, waits in the library and is left alone.
void pause_begin(struct pause *pause, struct remote *remote, const struct message_shot *request,
                 struct restarts *restarts);
void pause_end(struct pause *pause);

// Lets the stopped threads for which `must_move` is true run for a moment, and stops them again.
// Returns false if there were none.
bool pause_move_on(struct pause *pause, struct remote *remote, unsigned microseconds,
                   bool (*must_move)(pid_t tid, const void *data), const void *data);

// How long a run of unfinished events the threads can account for: each can leave one, or with a
// signal handler two. SIZE_MAX if some threads are unknown or dying, so that no number is proof.
size_t pause_most_holes(const struct pause *pause, const struct remote *remote);

// Calls `tracer` on a thread of its own if one can be had, and waits for it. Meanwhile it calls
// `watch`, which may be NULL, now and then.
void pause_with_tracer(void *(*tracer)(void *), void (*watch)(void *), void *data);

// An exec waits for the tracer to reap the threads that it kills, while it holds a lock that the
// tracer needs to seize one. So another thread calls this now and then while a pause lasts.
void pause_reap(void);

// Whether pause_begin would have any thread to stop.
bool pause_is_needed(const struct remote *remote, const struct message_shot *request);

#endif
