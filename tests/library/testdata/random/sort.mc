// qsort, the order of equal elements included, bsearch and rand.
#include "random.h"

static int by_first_byte(const void *a, const void *b) {
    return *(const unsigned char *)a - *(const unsigned char *)b;
}

// A common slip, which a merge sort forgives.
static int never_negative(const void *a, const void *b) {
    return by_first_byte(a, b) > 0;
}

static void one_case(void) {
    static const int sizes[] = {1, 3, 4, 8, 12, 16, 40};
    static unsigned char array[200 * 40];
    int size = PICK(sizes), count = below(2) ? below(8) : below(200);
    unsigned seed = (unsigned)any_integer();
    srand(seed);
    for (int i = 0; i < count * size; i++)
        array[i] = (unsigned char)(rand() % 50);
    qsort(array, count, size, below(4) ? by_first_byte : never_negative);
    unsigned char key = (unsigned char)below(50), *found = bsearch(&key, array, count, size, by_first_byte);
    printf("%u %d: %d of %d: %x %ld\n", seed, rand(), count, size, checksum(array, count * size), found ? found - array : -1);
}
