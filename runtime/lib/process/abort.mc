#include <minic/system.h>

enum { SIGABRT = 6 };

// As in glibc, buffered output is not flushed.
_Noreturn void __abort(void) {
    __builtin_syscall(SYS_KILL, __builtin_syscall(SYS_GETPID), SIGABRT);
    __builtin_trap(); // the parent process had the signal ignored or blocked
}

_Noreturn void abort(void) {
    __abort();
}
