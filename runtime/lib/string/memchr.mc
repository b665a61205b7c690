#include <minic/memory.h>

// Touches no page past the first match, so size may overstate the object.
char *__memchr(const char *from, int byte, size_t size) {
    word pattern = (unsigned char)byte * EACH_BYTE;
    while (size > 0) {
        if (size >= 8 && WORD_IN_PAGE(from)) {
            word difference = *(const word *)from ^ pattern, marks = ZERO_BYTES(difference);
            if (marks)
                return (char *)from + FIRST_MARKED(marks);
            from += 8;
            size -= 8;
        } else if (*from == (char)byte) {
            return (char *)from;
        } else {
            from++;
            size--;
        }
    }
    return NULL;
}

void *memchr(const void *from, int byte, size_t size) {
    return __memchr(from, byte, size);
}
