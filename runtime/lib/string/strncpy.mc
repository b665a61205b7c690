#include <minic/memory.h>

// Copies up to limit bytes, stopping before a null byte. Returns how many.
static size_t copy_bounded(char *to, const char *from, size_t limit) {
    const char *end = __memchr(from, '\0', limit);
    size_t size = end ? (size_t)(end - from) : limit;
    __memcpy(to, from, size);
    return size;
}

char *strncpy(char *to, const char *from, size_t limit) {
    size_t size = copy_bounded(to, from, limit);
    __memset(to + size, '\0', limit - size);
    return to;
}

char *strncat(char *to, const char *from, size_t limit) {
    char *end = to + __strlen(to);
    end[copy_bounded(end, from, limit)] = '\0';
    return to;
}
