// Telling the collector where each thread's stack is, so that it can tell live from dead.
#ifndef PRELOAD_PROCESS_THREADS_H
#define PRELOAD_PROCESS_THREADS_H

// Steps of start_recording: each describes the calling thread. The first takes the loader's lock.
void threads_start_first(void);
void threads_after_fork(void);

#endif
