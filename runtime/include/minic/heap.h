// Private to the library: the layout of the heap.
//
// A small block lies in a span, an aligned region cut into blocks of one size, and has
// no header. A large block is a mapping of its own. Large blocks start on a page
// boundary and small ones never do, which is how free tells them apart.
#pragma once

#include <minic/system.h>

enum {
    PAGE_SIZE = 4096,
    CACHE_LINE = 64,
    SPAN_SIZE = 256 << 10,
    MAX_SMALL = 32 << 10,
    MAX_CACHED = 32 << 20, // a larger block goes back to the kernel as soon as it is freed
    SMALL_CLASSES = 45,    // __size_class(MAX_SMALL) + 1
    CACHED_CLASSES = 85,   // __size_class(MAX_CACHED) + 1
};

struct free_block {
    struct free_block *next;
};

struct span {
    struct free_block *free;
    int users; // live blocks, plus one while this is its class's current span
    int size_class;
    size_t block_size;
    char *uncut;              // the rest of the span, not yet cut into blocks
    struct span *next, **link; // in a list; link is the pointer that points here
};

// Lies just before a large block.
struct mapping {
    char *start;
    size_t capacity; // from the block to the end of the mapping
    size_t size;     // as last asked for
    int is_zero;     // fresh from the kernel
    struct mapping *next;
};

#define IS_LARGE(block) ((size_t)(block) % PAGE_SIZE == 0)
#define MAPPING_OF(block) ((struct mapping *)(block) - 1)
#define SPAN_START(address) ((size_t)(address) & -(size_t)SPAN_SIZE)

// A span's header lies in its first page, at an offset that varies from span to span:
// at equal offsets all headers would compete for one set of the processor's cache.
#define HEADER_OFFSET(address) ((size_t)(address) / SPAN_SIZE % (PAGE_SIZE / CACHE_LINE) * CACHE_LINE)
#define SPAN_OF(address) ((struct span *)(SPAN_START(address) + HEADER_OFFSET(address)))

extern struct span *__empty_spans;

void *__malloc(size_t size);
void __free(void *block);
size_t __size_class(size_t size);
size_t __class_size(size_t size_class);

char *__map(size_t size);
size_t __large_capacity(size_t size);
void *__take_cached(size_t size, size_t largest);
void __note_growth(size_t size);
void *__allocate_large(size_t size);
void __free_large(void *block);
