#include <minic/memory.h>

int strncmp(const char *left, const char *right, size_t limit) {
    const unsigned char *a = (const unsigned char *)left, *b = (const unsigned char *)right;
    while (limit > 0) {
        if (*a != *b || !*a)
            return *a - *b;
        size_t step = 1;
        if (limit >= 8 && WORD_IN_PAGE(a) && WORD_IN_PAGE(b)) {
            word bytes = *(const word *)a;
            if (bytes == *(const word *)b && !ZERO_BYTES(bytes))
                step = 8;
        }
        a += step;
        b += step;
        limit -= step;
    }
    return 0;
}
