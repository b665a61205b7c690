// Writes the profile of an instrumented program. The compiler defines PATH, HEADER, FUNCTIONS and
// COUNTERS. It uses nothing of the library, whose names the program may have taken.

enum { SYS_WRITE = 1, SYS_OPEN = 2, STANDARD_ERROR = 2, CREATE_FOR_WRITING = 01101 };

static const struct { const char *heading; long counters; } functions[] = {FUNCTIONS {0, 0}};

unsigned long __profile_counts[COUNTERS];

static char buffer[4096];
static long file, used;
static int failed;

static void flush(void) {
    failed |= __builtin_syscall(SYS_WRITE, file, (long)buffer, used) != used;
    used = 0;
}

static void put(char c) {
    if (used == sizeof buffer)
        flush();
    buffer[used++] = c;
}

static void put_text(const char *text) {
    while (*text)
        put(*text++);
}

static void put_number(unsigned long n) {
    if (n >= 10)
        put_number(n / 10);
    put('0' + n % 10);
}

void __profile_write(void) {
    file = __builtin_syscall(SYS_OPEN, (long)PATH, CREATE_FOR_WRITING, 0666);
    put_text(HEADER);
    unsigned long *count = __profile_counts, sum = 0;
    for (long i = 0; functions[i].heading; i++) {
        put('\n');
        put_text(functions[i].heading);
        for (long j = 0; j < functions[i].counters; j++) {
            put(' ');
            put_number(*count);
            sum += *count++;
        }
    }
    put_text("\nsum ");
    put_number(sum);
    put('\n');
    flush();
    if (failed) {
        file = STANDARD_ERROR;
        put_text("cannot write the profile " PATH "\n");
        flush();
    }
}
