#include <minic/memory.h>

size_t __strlen(const char *text) {
    const char *next = text;
    for (; !WORD_IN_PAGE(next); next++)
        if (!*next)
            return next - text;
    // Only the first word may be unaligned.
    word bytes = *(const word *)next, marks = ZERO_BYTES(bytes);
    if (!marks)
        next -= (size_t)next % 8;
    while (!marks) {
        next += 8;
        bytes = *(const word *)next;
        marks = ZERO_BYTES(bytes);
    }
    return next - text + FIRST_MARKED(marks);
}

size_t strlen(const char *text) {
    return __strlen(text);
}
