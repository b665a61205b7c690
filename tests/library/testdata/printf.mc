#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

static void twice(const char *format, ...) {
    char text[64];
    va_list arguments, copy;
    va_start(arguments, format);
    va_copy(copy, arguments);
    vsnprintf(text, sizeof text, format, arguments);
    fputs(text, stdout);
    vprintf(format, copy);
    va_end(copy);
    va_end(arguments);
}

int main(void) {
    printf("%d %d %u %ld %llu\n", INT_MIN, INT_MAX, UINT_MAX, LONG_MIN, ULLONG_MAX);
    printf("[%5d] [%-5d] [%05d] [%+d] [% d] [%.3d] [%8.3d] [%.0d] [%*d]\n", 42, 42, -42, 42, 42, 7, -7, 0, -4, 1);
    printf("%x %X %#x %#o %#.0o %#x %hhd %hu %zu\n", 255, 255, 255, 8, 0, 0, 200, 70000, sizeof(long));
    printf("%" PRId64 " %" PRIx32 " %" PRIu8 "\n", INT64_MAX, UINT32_MAX, UINT8_MAX);
    printf("[%s] [%8s] [%-8s] [%.2s] [%c] [%3c] 100%%\n", "text", "text", "text", "text", 'x', 'y');
    printf("%p %p\n", (void *)0, (void *)0x1234);

    printf("%f %.0f %.0f %.0f %.2f %.1f %#.0f\n", 3.14159, 0.5, 1.5, 2.5, 2.675, 0.25, 3.0);
    printf("%e %.0E %.3e %e %.20e\n", 12345.678, 95.0, 9.9996, 0.0, DBL_TRUE_MIN);
    printf("%g %g %g %g %g %#g %.17g\n", 100000.0, 1e6, 0.0001, 0.00001, 999999.5, 1.0, 0.1);
    printf("%a %A %.1a %.0a %a %a\n", 1.0, 0.1, 1.96875, 1.5, DBL_TRUE_MIN, -0.0);
    printf("%f\n%.60f\n", DBL_MAX, 0.1);
    printf("%f %F %+e %08g [%-6f]\n", INFINITY, -INFINITY, NAN, HUGE_VAL, NAN);
    twice("%s %d %.1f\n", "again", 2, 0.75);

    int count;
    signed char small[2] = {0, 9};
    printf("four%n and%hhn\n", &count, small);
    printf("%d %d %d\n", count, small[0], small[1]);

    char text[8];
    count = snprintf(text, sizeof text, "%s", "truncated text");
    printf("%d %s %d\n", count, text, snprintf(NULL, 0, "%40000d", 1));
    count = snprintf(text, sizeof text, "%99999999999d", 1);
    printf("%d %d\n", count, errno == EOVERFLOW);
    return 0;
}
