#include <minic/memory.h>

char *strcpy(char *to, const char *from) {
    __memcpy(to, from, __strlen(from) + 1);
    return to;
}

char *strcat(char *to, const char *from) {
    __memcpy(to + __strlen(to), from, __strlen(from) + 1);
    return to;
}

// In the "C" locale a string is its own collation key.
size_t strxfrm(char *to, const char *from, size_t limit) {
    size_t size = __strlen(from);
    __memcpy(to, from, size < limit ? size + 1 : limit);
    return size;
}
