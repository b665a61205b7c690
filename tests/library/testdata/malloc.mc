// Random allocations of every kind, each filled with its own byte and checked before it goes.
#include <assert.h>
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS = 3000 };

static struct block {
    unsigned char *bytes;
    size_t size;
} blocks[SLOTS];

static size_t any_size(void) {
    int kind = rand() % 200;
    return 1 + rand() % (kind == 0 ? 600000 : kind < 10 ? 40000 : kind < 50 ? 1000 : 64);
}

static void check(const unsigned char *bytes, size_t size, int byte) {
    assert(bytes[0] == (unsigned char)byte && memcmp(bytes, bytes + 1, size - 1) == 0);
}

static void replace(struct block *block, int byte) {
    size_t size = any_size(), alignment = 16;
    int kind = rand() % 8;
    if (block->bytes)
        check(block->bytes, block->size, byte);
    if (block->bytes && kind < 3) {
        block->bytes = realloc(block->bytes, size);
        check(block->bytes, size < block->size ? size : block->size, byte);
    } else {
        free(block->bytes);
        if (kind == 3)
            check(block->bytes = calloc(size, 1), size, 0);
        else if (kind == 4)
            block->bytes = aligned_alloc(alignment <<= rand() % 12, size);
        else
            block->bytes = malloc(size);
    }
    assert((uintptr_t)block->bytes % alignment == 0);
    memset(block->bytes, byte, block->size = size);
}

// Fills many spans, empties them in a scattered order, and reuses them for another size.
static void phases(void) {
    enum { COUNT = 20011 };
    static unsigned char *many[COUNT];
    for (size_t size = 16; size < 500; size *= 3) {
        for (int i = 0; i < COUNT; i++)
            memset(many[i] = malloc(size), i, size);
        for (int i = 0; i < COUNT; i++) {
            int index = i * 7919 % COUNT;
            check(many[index], size, index);
            free(many[index]);
        }
    }
}

int main(void) {
    for (int i = 0; i < 40000; i++) {
        int slot = rand() % SLOTS;
        replace(&blocks[slot], slot);
        if (i % 20000 == 0)
            phases();
    }
    volatile size_t huge = SIZE_MAX;
    char *kept = strdup("kept"), *large = malloc(100000);
    printf("%d %d %d\n", !malloc(huge), !calloc(huge / 2 + 2, 2), !aligned_alloc(1 << 20, huge - 5000));
    printf("%d %d %s\n", !realloc(kept, huge - 100), !realloc(large, huge), kept);
    printf("%d %d\n", errno == ENOMEM, malloc(0) != malloc(0));
    return 0;
}
