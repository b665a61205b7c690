#include <minic/memory.h>

int memcmp(const void *left, const void *right, size_t size) {
    const unsigned char *a = left, *b = right;
    for (; size >= 32; size -= 32, a += 32, b += 32) {
        const word *x = (const word *)a, *y = (const word *)b;
        if ((x[0] ^ y[0]) | (x[1] ^ y[1]) | (x[2] ^ y[2]) | (x[3] ^ y[3]))
            break;
    }
    for (; size >= 8 && *(const word *)a == *(const word *)b; size -= 8) {
        a += 8;
        b += 8;
    }
    for (; size > 0; size--, a++, b++)
        if (*a != *b)
            return *a - *b;
    return 0;
}
