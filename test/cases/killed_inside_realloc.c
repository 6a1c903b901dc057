// SIGKILL comes while realloc runs, as when a growing buffer uses up the machine's memory.
// exit: 137
// expect: live hold 1 10000
#include "case.h"

#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>

static NOINLINE char *hold(void)
{
    char *block = malloc(10000);
    keep(block);
    return block;
}

static void on_fault(int number)
{
    (void)number;
    raise(SIGKILL);
}

int main(void)
{
    char *block = hold();
    keep(malloc(10000)); // so that the block has to be copied
    signal(SIGSEGV, on_fault);
    CHECK(!mprotect((void *)(((uintptr_t)block + 4095) & -4096), 4096, PROT_NONE));
    keep(realloc(block, 50000));
    return 0;
}
