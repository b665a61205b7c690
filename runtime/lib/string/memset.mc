#include <minic/memory.h>

void __memset(char *to, int byte, size_t size) {
    word pattern = (unsigned char)byte * EACH_BYTE;
    char *end = to + size;
    if (size < 4) {
        if (size > 0)
            to[0] = to[size / 2] = end[-1] = (char)byte;
    } else if (size < 8) {
        *(int *)to = *(int *)(end - 4) = (int)pattern;
    } else {
        // Words fill a short area, or the start of a long one, which is then copied along in wider moves.
        char *words_end = size <= 256 ? end : to + 80;
        for (char *next = to; next < words_end - 8; next += 8)
            *(word *)next = pattern;
        *(word *)(words_end - 8) = pattern;
        if (size <= 256)
            return;
        bytes64 *last = (bytes64 *)end - 1;
        for (bytes64 *next = (bytes64 *)(words_end - (size_t)words_end % 16); next < last; next++)
            *next = *(const bytes64 *)to;
        *last = *(const bytes64 *)to;
    }
}

void *memset(void *to, int byte, size_t size) {
    __memset(to, byte, size);
    return to;
}
