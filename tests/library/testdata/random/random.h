// What the seeded programs share. Each takes a seed and a number of cases, and defines one_case.
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PICK(array) ((array)[below(COUNT(array))])

static uint64_t state;

static uint64_t next(void) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    uint64_t mixed = (state ^ state >> 32) * 0xd6e8feb86659fd93u;
    return mixed ^ mixed >> 32;
}

static int below(int limit) {
    return (int)(next() % limit);
}

// An integer whose length is as random as its digits.
static uint64_t any_integer(void) {
    uint64_t value = next();
    value >>= below(64);
    return below(4) ? value : -value;
}

static double from_bits(uint64_t bits) {
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

// Any double, with a bias toward those that are special, ordinary, short or next to a power of two.
static double any_double(void) {
    static const double special[] = {0, 1, 2, 3, 0.5, 1.5, 2.5, 10, 9.5, 0.1, 1e22, 1e23, 1.0 / 0.0, 0x1p52, 0x1p53,
                                     0x1p-1074, 0x1p-1022, 0x1.fffffffffffffp1023, 0x1.fffffffffffffp-2, 99999.95};
    uint64_t bits = next(), fraction = next() >> 12, sign = bits & 1UL << 63;
    switch (below(8)) {
    case 0: return sign ? -PICK(special) : PICK(special);
    case 1: return from_bits(below(20) ? sign | (bits >> 1) % 0x7ff0000000000000 : sign | 0x7ff8000000000000);
    case 2: return from_bits(sign | fraction >> below(52));
    case 3: return (double)(int16_t)bits / (1 << below(12));
    case 4: return (double)(int32_t)bits / 1000;
    case 5: return from_bits(sign | (((uint64_t)(963 + below(120)) << 52) + fraction % 5 - 2));
    default: return from_bits(sign | (uint64_t)(1013 + below(20)) << 52 | fraction);
    }
}

static uint32_t checksum(const void *bytes, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum = sum * 31 + ((const unsigned char *)bytes)[i];
    return sum;
}

static void one_case(void);

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    state = strtoull(argv[1], NULL, 10);
    for (long left = atol(argv[2]); left > 0; left--)
        one_case();
    return 0;
}
