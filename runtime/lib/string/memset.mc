#include <minic/memory.h>

void __memset(char *to, int byte, size_t size) {
    word pattern = (unsigned char)byte * EACH_BYTE;
    char *end = to + size;
    if (size < 4) {
        if (size > 0)
            to[0] = to[size / 2] = end[-1] = (char)byte;
    } else if (size < 8) {
        *(int *)to = *(int *)(end - 4) = (int)pattern;
    } else if (size <= 128) {
        for (; to + 8 < end; to += 8)
            *(word *)to = pattern;
        *(word *)(end - 8) = pattern;
    } else {
        union { word words[2]; bytes16 all; } wide = {{pattern, pattern}};
        *(bytes16 *)to = wide.all;
        bytes16 *next = (bytes16 *)(to + 16 - (size_t)to % 16), *last = (bytes16 *)end - 4;
        for (; next < last; next += 4) {
            next[0] = wide.all;
            next[1] = wide.all;
            next[2] = wide.all;
            next[3] = wide.all;
        }
        for (int i = 0; i < 4; i++)
            last[i] = wide.all;
    }
}

void *memset(void *to, int byte, size_t size) {
    __memset(to, byte, size);
    return to;
}
