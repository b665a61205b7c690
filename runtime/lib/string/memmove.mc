#include <minic/move.h>

// Copies one piece through a temporary, since the two places may overlap.
#define MOVE(type, offset)                                \
    do {                                                  \
        type piece = *(const type *)(from + (offset));    \
        *(type *)(to + (offset)) = piece;                 \
    } while (0)

static void move_down(char *to, const char *from, size_t size) {
    bytes16 last = *(const bytes16 *)(from + size - 16);
    size_t done = 0;
    for (; done + 64 <= size; done += 64) {
        MOVE(bytes16, done);
        MOVE(bytes16, done + 16);
        MOVE(bytes16, done + 32);
        MOVE(bytes16, done + 48);
    }
    for (; done + 16 < size; done += 16)
        MOVE(bytes16, done);
    *(bytes16 *)(to + size - 16) = last;
}

static void move_up(char *to, const char *from, size_t size) {
    bytes16 first = *(const bytes16 *)from;
    for (; size >= 64; size -= 64) {
        MOVE(bytes16, size - 16);
        MOVE(bytes16, size - 32);
        MOVE(bytes16, size - 48);
        MOVE(bytes16, size - 64);
    }
    for (; size > 16; size -= 16)
        MOVE(bytes16, size - 16);
    *(bytes16 *)to = first;
}

void *memmove(void *to, const void *from, size_t size) {
    size_t ahead = (size_t)to - (size_t)from;
    if (size <= 16)
        move_short(to, from, size);
    else if (ahead >= size && -ahead >= size)
        __memcpy(to, from, size);
    else if (ahead >= size)
        move_down(to, from, size);
    else
        move_up(to, from, size);
    return to;
}
