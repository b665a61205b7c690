// malloc and free, and the blocks of up to MAX_SMALL bytes.
//
// Each size class allocates from the free list of its current span. When that runs dry,
// more of the span is cut up, or a span with freed blocks takes its place. A span whose
// blocks are all free is kept for any class to use, and is then cut afresh, in address order.
#include <minic/heap.h>

enum { SPANS_PER_MAPPING = 16 };

static struct span *current[SMALL_CLASSES];
static struct span *partly_free[SMALL_CLASSES];
struct span *__empty_spans;
static size_t unused_start, unused_end; // mapped for spans, but never touched

// Classes are 16 bytes apart up to 256, then four to each doubling. A double's exponent
// and first two fraction bits number the latter.
size_t __size_class(size_t size) {
    if (size <= 256)
        return (size + 15) / 16;
    union { double value; size_t bits; } view = {(double)(long)(size - 1)};
    return (view.bits >> 50) - 4 * (1023 + 8) + 17;
}

size_t __class_size(size_t size_class) {
    if (size_class <= 16)
        return size_class ? size_class * 16 : 16;
    return (4 + size_class % 4) << (size_class / 4 + 2);
}

static struct span *new_span(size_t size_class) {
    struct span *span = __empty_spans;
    if (span) {
        __empty_spans = span->next;
    } else {
        if (unused_start == unused_end) {
            char *start = __map((SPANS_PER_MAPPING + 1) * SPAN_SIZE);
            if (!start)
                return NULL;
            unused_start = SPAN_START(start + SPAN_SIZE - 1);
            unused_end = SPAN_START(start + (SPANS_PER_MAPPING + 1) * SPAN_SIZE);
        }
        span = SPAN_OF(unused_start);
        unused_start += SPAN_SIZE;
    }
    span->free = NULL;
    span->size_class = (int)size_class;
    span->block_size = __class_size(size_class);
    span->uncut = (char *)SPAN_START(span) + PAGE_SIZE + CACHE_LINE;
    return span;
}

// Cuts about a page of the span into free blocks. Returns 0 if it is used up.
static int cut_blocks(struct span *span) {
    size_t size = span->block_size;
    char *next = span->uncut, *enough = next + PAGE_SIZE;
    char *last = (char *)SPAN_START(span) + SPAN_SIZE - size;
    struct free_block **tail = &span->free;
    for (; next < enough && next <= last; next += size) {
        if (!IS_LARGE(next)) {
            *tail = (struct free_block *)next;
            tail = &(*tail)->next;
        }
    }
    *tail = NULL;
    span->uncut = next;
    return span->free != NULL;
}

static void unlink_span(struct span *span) {
    *span->link = span->next;
    if (span->next)
        span->next->link = span->link;
}

// Gives the class a current span with a free block, and returns it. A full span is in no list.
static struct span *refill(size_t size_class) {
    struct span *span = current[size_class];
    while (!span || (!span->free && !cut_blocks(span))) {
        if (span)
            span->users--;
        span = partly_free[size_class];
        if (span)
            unlink_span(span);
        else
            span = new_span(size_class);
        current[size_class] = span;
        if (!span)
            return NULL;
        span->users++;
    }
    return span;
}

void *__malloc(size_t size) {
    if (size > MAX_SMALL)
        return __allocate_large(size);
    size_t size_class = __size_class(size);
    struct span *span = current[size_class];
    if ((!span || !span->free) && !(span = refill(size_class)))
        return NULL;
    struct free_block *block = span->free;
    span->free = block->next;
    span->users++;
    return block;
}

// Moves a span that was full, or is now empty, to the list where it belongs.
static void refile(struct span *span) {
    if (span->users == 0) {
        unlink_span(span);
        span->next = __empty_spans;
        __empty_spans = span;
        return;
    }
    span->link = &partly_free[span->size_class];
    span->next = *span->link;
    if (span->next)
        span->next->link = &span->next;
    *span->link = span;
}

void __free(void *pointer) {
    if (IS_LARGE(pointer)) {
        if (pointer)
            __free_large(pointer);
        return;
    }
    struct span *span = SPAN_OF(pointer);
    struct free_block *block = pointer, *others = span->free;
    block->next = others;
    span->free = block;
    if (--span->users == 0 || (!others && span != current[span->size_class]))
        refile(span);
}

void *malloc(size_t size) {
    return __malloc(size);
}

void free(void *block) {
    __free(block);
}
