#include <minic/memory.h>

// Copies size bytes, between one and two of the type's, as a first and a last piece that
// may overlap. Both are read before either is written.
#define COPY_ENDS(type)                                                               \
    do {                                                                              \
        type first = *(const type *)from, last = *(const type *)(from + size - sizeof(type)); \
        *(type *)to = first;                                                          \
        *(type *)(to + size - sizeof(type)) = last;                                   \
    } while (0)

// The areas must not overlap, unless size is at most 16.
void __memcpy(char *to, const char *from, size_t size) {
    if (size <= 16) {
        if (size >= 8)
            COPY_ENDS(long);
        else if (size >= 4)
            COPY_ENDS(int);
        else if (size >= 2)
            COPY_ENDS(short);
        else if (size == 1)
            *to = *from;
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
