#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void numbers(void) {
    static const char *const texts[] = {
        " -42abc", "0x1Fz", "0x", "017", "", "9223372036854775808", "1e400", "2.4703282292062328e-324",
        "0x1.8p1", "9007199254740993", "9007199254740993.0000001", "1.7976931348623157e308", "-Infinity", "nan(1)x", "1e+",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        char *integer_end, *real_end;
        errno = 0;
        long integer = strtol(texts[i], &integer_end, 0);
        double real = strtod(texts[i], &real_end);
        printf("%ld [%s] %.17g [%s] %d\n", integer, integer_end, real, real_end, errno == ERANGE);
    }
    printf("%d %ld %g %lu %lld\n", atoi("+7"), atol("-8"), atof("1.5"), strtoul("-1", NULL, 10), strtoll("zz", NULL, 36));
    printf("%d %ld %lld\n", abs(-1), labs(-2), llabs(3));
}

static int by_length(const void *a, const void *b) {
    return (int)strlen(*(char *const *)a) - (int)strlen(*(char *const *)b);
}

static void words(void) {
    char *text = strdup("the quick, brown fox;jumps over a lazy dog"), *list[16];
    size_t count = 0;
    for (char *word = strtok(text, " ,;"); word; word = strtok(NULL, " ,;"))
        list[count++] = word;
    qsort(list, count, sizeof *list, by_length);
    for (size_t i = 0; i < count; i++)
        printf("%s ", list[i]);
    const char *key = "?";
    puts(*(char **)bsearch(&key, list, count, sizeof *list, by_length));
    free(text);
}

// Comparing at every position would take 10^11 steps.
static void hard_search(void) {
    enum { SIZE = 1 << 20 };
    char *text = calloc(SIZE + 1, 1);
    memset(text, 'a', SIZE - 1);
    text[SIZE - 1] = 'b';
    printf("%ld\n", strstr(text, text + SIZE - 100000) - text);
}

static void classes(void) {
    int (*const tests[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph, islower, isprint, ispunct, isspace, isupper, isxdigit};
    for (int i = 0; i < 12; i++) {
        for (int c = EOF; c <= 256; c++)
            if ((c < 256 && tests[i](c)) != (c > EOF && tests[i](c - 1)))
                printf("%d ", c);
        putchar('\n');
    }
    printf("%c%c%c%c %d\n", toupper('a'), toupper('{'), tolower('Z'), tolower('@'), tolower(EOF));
}

static void second(void) {
    puts("registered while exiting");
}

static void first(void) {
    puts("registered last");
    atexit(second);
}

int main(void) {
    numbers();
    words();
    hard_search();
    classes();
    printf("%d\n", rand());
    srand(4000000000u);
    printf("%d\n", rand());
    printf("%s %d\n", getenv("GREETING"), getenv("GREET") == NULL);
    time_t now;
    printf("%d %d\n", time(&now) > 1000000000 && now > 1000000000, clock() > 0);
    atexit(classes);
    atexit(first);
    exit(EXIT_SUCCESS);
}
