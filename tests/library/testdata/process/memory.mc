// Runs with its address space limited to 64 MB.
#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MB = 1 << 20 };

// Allocates until that fails, and returns the blocks as a list.
static void **exhaust(size_t size, size_t *total) {
    void **list = NULL;
    *total = 0;
    for (void **block; (block = malloc(size)); list = block, *total += size)
        *block = list;
    assert(errno == ENOMEM);
    return list;
}

static void release(void **list) {
    while (list) {
        void **next = *list;
        free(list);
        list = next;
    }
}

static long resident_megabytes(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    assert(fscanf(file, "%*d %ld", &pages) == 1);
    fclose(file);
    return pages * 4096 / MB;
}

static void gives_back(size_t size, int count) {
    char *blocks[40];
    long before = resident_megabytes();
    for (int i = 0; i < count; i++)
        memset(blocks[i] = malloc(size), 1, size);
    assert(resident_megabytes() >= before + 35);
    for (int i = 0; i < count; i++)
        free(blocks[i]);
    assert(resident_megabytes() <= before + 2);
}

static int by_high_half(const void *a, const void *b) {
    return (*(const int *)a >> 16) - (*(const int *)b >> 16);
}

static void sorts_stably(void) {
    static int numbers[20000];
    for (int i = 0; i < 20000; i++)
        numbers[i] = rand() % 100 << 16 | i;
    qsort(numbers, 20000, sizeof *numbers, by_high_half);
    for (int i = 1; i < 20000; i++)
        assert(numbers[i - 1] < numbers[i]);
}

int main(void) {
    gives_back(40 * MB, 1);
    gives_back(MB, 40);
    // Whatever one size frees, the next can have.
    static const size_t sizes[] = {2000, 100000, 48, 20000, 5 * MB, 500};
    for (int i = 0; i < 6; i++) {
        size_t total;
        void **list = exhaust(sizes[i], &total);
        assert(total > 40 * MB);
        release(list);
    }
    size_t total;
    exhaust(40000, &total);
    sorts_stably();
    puts("done");
    return 0;
}
