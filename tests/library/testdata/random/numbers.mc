// The strto functions on well-formed, malformed and nearly halfway numbers.
#include "random.h"

static char text[4096];

static void show_double(void) {
    char *end;
    errno = 0;
    double value = strtod(text, &end);
    printf("%s: %a %d %d\n", text, value, (int)(end - text), errno);
}

static void show_integers(void) {
    static const int bases[] = {0, 0, 2, 8, 10, 10, 16, 16, 36, 7};
    int base = PICK(bases);
    char *end;
    errno = 0;
    long value = strtol(text, &end, base);
    printf("%s base %d: %ld %d %d", text, base, value, (int)(end - text), errno);
    errno = 0;
    unsigned long long magnitude = strtoull(text, &end, base);
    printf(" %llu %d %d", magnitude, (int)(end - text), errno);
    printf(" %d %ld\n", atoi(text), atol(text));
}

// Writes the point halfway between a double and the next, by averaging their digits.
static void write_halfway(void) {
    static char above[sizeof text];
    uint64_t bits = below(8) ? next() % 0x7fefffffffffffff : any_integer() >> 11;
    int size = sprintf(text, "%01400.1080f", from_bits(bits));
    sprintf(above, "%01400.1080f", from_bits(bits + 1));
    for (int i = size - 1, carry = 0; i >= 0; i--) {
        if (text[i] != '.') {
            carry += 5 * (text[i] - '0' + above[i] - '0');
            text[i] = (char)('0' + carry % 10);
            carry /= 10;
        }
    }
    strcat(text, below(2) ? "e-1" : "0001e-1");
}

static void one_case(void) {
    static const char *const formats[] = {"%.*e", "%.*f", "%.*g", "%.*a"};
    static const char *const pieces[] = {
        " ", "-", "+", "0", "0", "1", "9", "17", ".", ".", "e", "E-", "p", "0x", "0X", "f", "z", "inf", "INITY", "nan", "(a_1)", "(",
        "308", "324", "1074", "00000000", "9223372036854775807", "9223372036854775808", "18446744073709551615", "18446744073709551616",
    };
    const char *format = PICK(formats);
    int precision = below(25);
    sprintf(text, format, precision, any_double());
    show_double();
    int exponent = below(700) - 350;
    sprintf(text, "%lue%d", any_integer(), exponent);
    show_double();
    if (!below(8)) {
        write_halfway();
        show_double();
    }
    text[0] = '\0';
    for (int i = below(7); i > 0; i--)
        strcat(text, PICK(pieces));
    show_double();
    show_integers();
    format = below(2) ? "%ld" : "%#lx";
    sprintf(text, format, any_integer());
    show_integers();
}
