// Blocks of more than MAX_SMALL bytes, each a mapping with a page before it for its header.
//
// A freed block goes back to the kernel. But fresh pages are slow, so a program that maps
// again what it gave back earns a cache of that size, up to MAX_BUDGET.
#include <minic/heap.h>

enum { READ_AND_WRITE = 3, PRIVATE_ANONYMOUS = 0x22, MAX_BUDGET = 2 * MAX_CACHED };

static struct mapping *cache[CACHED_CLASSES];
static size_t cached_bytes, budget, returned_bytes;

static void unmap(struct mapping *mapping) {
    char *end = (char *)(mapping + 1) + mapping->capacity;
    __builtin_syscall(SYS_MUNMAP, mapping->start, end - mapping->start);
}

static void empty_cache(void) {
    for (int size_class = SMALL_CLASSES; size_class < CACHED_CLASSES; size_class++) {
        for (struct mapping *mapping; (mapping = cache[size_class]);) {
            cache[size_class] = mapping->next;
            unmap(mapping);
        }
    }
    returned_bytes += cached_bytes;
    cached_bytes = 0;
}

// Maps zeroed pages. If the kernel refuses, gives back all that is free and asks once more.
char *__map(size_t size) {
    for (int attempt = 0; attempt < 2; attempt++) {
        long start = __builtin_syscall(SYS_MMAP, 0, size, READ_AND_WRITE, PRIVATE_ANONYMOUS, -1, 0);
        if (start >= 0)
            return (char *)start;
        empty_cache();
        for (struct span *span; (span = __empty_spans);) {
            __empty_spans = span->next;
            __builtin_syscall(SYS_MUNMAP, SPAN_START(span), SPAN_SIZE);
        }
    }
    __errno = ENOMEM;
    return NULL;
}

// Rounds up to a class, or past MAX_CACHED to whole pages. An absurd size stays absurd
// without overflowing, and is left for the kernel to refuse.
size_t __large_capacity(size_t size) {
    if (size <= MAX_CACHED)
        return __class_size(__size_class(size));
    return size >> 62 ? 1UL << 62 : (size + PAGE_SIZE - 1) & -(size_t)PAGE_SIZE;
}

// Returns the smallest cached block that holds size bytes, up to the class of largest, or NULL.
void *__take_cached(size_t size, size_t largest) {
    if (size > MAX_CACHED)
        return NULL;
    size_t last = __size_class(largest < MAX_CACHED ? largest : MAX_CACHED);
    for (size_t size_class = __size_class(size); size_class <= last; size_class++) {
        struct mapping *mapping = cache[size_class];
        if (mapping) {
            cache[size_class] = mapping->next;
            cached_bytes -= mapping->capacity;
            mapping->size = size;
            mapping->is_zero = 0;
            return mapping + 1;
        }
    }
    return NULL;
}

// Records that size bytes, which a cache might have held, had to come from the kernel.
void __note_growth(size_t size) {
    size_t regretted = size < returned_bytes ? size : returned_bytes;
    returned_bytes -= regretted;
    budget = budget + regretted < MAX_BUDGET ? budget + regretted : MAX_BUDGET;
}

void *__allocate_large(size_t size) {
    char *block = __take_cached(size, 2 * size);
    if (block)
        return block;
    size_t capacity = __large_capacity(size);
    char *start = __map(PAGE_SIZE + capacity);
    if (!start)
        return NULL;
    if (capacity <= MAX_CACHED)
        __note_growth(capacity);
    block = start + PAGE_SIZE;
    *MAPPING_OF(block) = (struct mapping){.start = start, .capacity = capacity, .size = size, .is_zero = 1};
    return block;
}

void __free_large(void *block) {
    struct mapping *mapping = MAPPING_OF(block);
    size_t capacity = mapping->capacity;
    if (capacity > budget || capacity > MAX_CACHED) {
        returned_bytes += capacity <= MAX_CACHED ? capacity : 0;
        unmap(mapping);
        return;
    }
    if (cached_bytes + capacity > budget)
        empty_cache(); // or sizes that are no longer asked for would hold it forever
    size_t size_class = __size_class(capacity + 1) - 1; // the greatest that the block can serve
    mapping->next = cache[size_class];
    cache[size_class] = mapping;
    cached_bytes += capacity;
}
