// A line on stderr, if that is a terminal, once work has taken a second. It is drawn from SIGALRM,
// so that it also moves during one long call into SQLite or libdw.
#ifndef TOOLS_REPORT_BASE_PROGRESS_H
#define TOOLS_REPORT_BASE_PROGRESS_H

void progress_start(void);

// `phase` must be a constant, such as "reading records".
void progress_phase(const char *phase);

// Wipes the line. Call it before writing anything else to the terminal.
void progress_stop(void);

#endif
