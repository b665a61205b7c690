// Checksums, Base64, word counts and substring search over a buffer of text.
#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define SIZE 60000
static char text[SIZE + 1], encoded[SIZE / 3 * 4 + 8], lowered[SIZE + 1];
static uint32_t crc_table[256];

uint32_t crc32(const void *data, size_t length) {
    const unsigned char *p = data;
    uint32_t crc = ~0u;
    while (length--) crc = crc_table[(crc ^ *p++) & 255] ^ crc >> 8;
    return ~crc;
}

uint32_t adler32(const unsigned char *p, int length) {
    uint32_t a = 1, b = 0;
    for (int i = 0; i < length; i++) a = (a + p[i]) % 65521, b = (b + a) % 65521;
    return b << 16 | a;
}

int base64(const unsigned char *in, int length, char *out) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    int written = 0;
    for (int i = 0; i + 2 < length; i += 3) {
        unsigned group = in[i] << 16 | in[i + 1] << 8 | in[i + 2];
        for (int shift = 18; shift >= 0; shift -= 6) out[written++] = digits[group >> shift & 63];
    }
    out[written] = 0;
    return written;
}

int words(const char *p) {
    int count = 0, in_word = 0;
    for (; *p; p++) {
        if (isalpha((unsigned char)*p)) count += !in_word, in_word = 1;
        else in_word = 0;
    }
    return count;
}

int occurrences(const char *haystack, const char *needle) {
    int fallback[32] = {0}, length = strlen(needle), count = 0;
    for (int i = 1, k = 0; i < length; i++) {
        while (k && needle[i] != needle[k]) k = fallback[k - 1];
        fallback[i] = k += needle[i] == needle[k];
    }
    for (int i = 0, k = 0; haystack[i]; i++) {
        while (k && haystack[i] != needle[k]) k = fallback[k - 1];
        if (haystack[i] == needle[k] && ++k == length) count++, k = fallback[k - 1];
    }
    return count;
}

int main(void) {
    for (uint32_t i = 0; i < 256; i++) {
        uint32_t c = i;
        for (int bit = 0; bit < 8; bit++) c = c & 1 ? 0xedb88320 ^ c >> 1 : c >> 1;
        crc_table[i] = c;
    }
    uint32_t state = 5, sum = 0;
    for (int round = 0; round < 250; round++) {
        for (int i = 0; i < SIZE; i++) {
            state = state * 1664525 + 1013904223;
            text[i] = "abAB cab,d"[(state >> 20) % 10];
        }
        for (int i = 0; i < SIZE; i++) lowered[i] = text[i] >= 'A' && text[i] <= 'Z' ? text[i] + 32 : text[i];
        sum += crc32(encoded, base64((unsigned char *)text, SIZE, encoded)) + adler32((unsigned char *)text, SIZE);
        sum += words(text) + occurrences(lowered, "abab") + strlen(encoded);
    }
    printf("%u\n", sum);
    return 0;
}
