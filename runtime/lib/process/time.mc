#include <minic/system.h>

enum { CLOCK_REALTIME = 0, CLOCK_PROCESS_CPUTIME = 2 };

struct timespec {
    long seconds, nanoseconds;
};

long time(long *result) {
    struct timespec now;
    if (__builtin_syscall(SYS_CLOCK_GETTIME, CLOCK_REALTIME, &now) < 0)
        now.seconds = -1;
    if (result)
        *result = now.seconds;
    return now.seconds;
}

long clock(void) {
    struct timespec used;
    if (__builtin_syscall(SYS_CLOCK_GETTIME, CLOCK_PROCESS_CPUTIME, &used) < 0)
        return -1;
    return used.seconds * 1000000 + used.nanoseconds / 1000;
}
