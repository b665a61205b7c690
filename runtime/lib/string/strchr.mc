#include <minic/memory.h>

char *__strchr(const char *text, int byte) {
    word pattern = (unsigned char)byte * EACH_BYTE;
    for (;;) {
        if (WORD_IN_PAGE(text)) {
            word bytes = *(const word *)text, difference = bytes ^ pattern;
            word marks = ZERO_BYTES(bytes) | ZERO_BYTES(difference);
            if (!marks) {
                text += 8;
                continue;
            }
            text += FIRST_MARKED(marks);
        }
        if (*text == (char)byte)
            return (char *)text;
        if (!*text++)
            return NULL;
    }
}

char *strchr(const char *text, int byte) {
    return __strchr(text, byte);
}
