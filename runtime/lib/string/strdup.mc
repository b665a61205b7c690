#include <minic/memory.h>

// The library's one call of a public name: the copy goes to the program's free, so it must
// come from the program's malloc if there is one.
void *malloc(size_t size);

char *strdup(const char *text) {
    size_t size = __strlen(text) + 1;
    char *copy = malloc(size);
    if (copy)
        __memcpy(copy, text, size);
    return copy;
}
