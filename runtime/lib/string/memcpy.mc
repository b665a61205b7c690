#include <minic/move.h>

void __memcpy(char *to, const char *from, size_t size) {
    if (size <= 16) {
        move_short(to, from, size);
        return;
    }
    *(bytes16 *)to = *(const bytes16 *)from;
    size_t done = 16 - (size_t)to % 16; // from here on the stores are aligned
    for (; done + 64 <= size; done += 64)
        *(bytes64 *)(to + done) = *(const bytes64 *)(from + done);
    for (; done + 16 < size; done += 16)
        *(bytes16 *)(to + done) = *(const bytes16 *)(from + done);
    *(bytes16 *)(to + size - 16) = *(const bytes16 *)(from + size - 16);
}

void *memcpy(void *to, const void *from, size_t size) {
    __memcpy(to, from, size);
    return to;
}
