#include <minic/heap.h>

// A mapping with room to slide the block up to any boundary.
static void *map_aligned(size_t alignment, size_t size) {
    size_t capacity = __large_capacity(size > MAX_SMALL ? size : MAX_SMALL + 1);
    size_t slack = alignment > PAGE_SIZE ? alignment : PAGE_SIZE;
    char *start = __map(slack + capacity);
    if (!start)
        return NULL;
    char *block = (char *)(((size_t)start + slack) & -slack);
    *MAPPING_OF(block) = (struct mapping){.start = start, .capacity = start + slack + capacity - block, .size = size};
    return block;
}

void *aligned_alloc(size_t alignment, size_t size) {
    if (alignment == 0 || alignment & (alignment - 1)) {
        __errno = EINVAL;
        return NULL;
    }
    // A span's first block starts a cache line, and a multiple of the alignment falls in a
    // class whose size is one too.
    if (alignment <= CACHE_LINE && size <= MAX_SMALL)
        return __malloc(size ? (size + alignment - 1) & -alignment : alignment);
    if (alignment <= PAGE_SIZE)
        return __allocate_large(size > MAX_SMALL ? size : MAX_SMALL + 1);
    return map_aligned(alignment, size);
}
