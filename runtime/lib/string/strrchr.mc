#include <minic/memory.h>

char *strrchr(const char *text, int byte) {
    for (size_t size = __strlen(text) + 1; size > 0; size--)
        if (text[size - 1] == (char)byte)
            return (char *)text + size - 1;
    return NULL;
}
