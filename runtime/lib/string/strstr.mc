// Substring search in linear time and constant space.
//
// Candidates are found by their first byte and compared, which is fastest on ordinary text.
// If that wastes too many comparisons, a rolling hash (Karp and Rabin) takes over.
#include <minic/memory.h>

#define MODULUS 4294967291UL // the greatest prime below 2^32
#define RADIX 1000003UL

static size_t common_prefix(const char *text, const char *pattern) {
    size_t size = 0;
    while (pattern[size] && text[size] == pattern[size])
        size++;
    return size;
}

static char *search_by_hash(const char *text, const char *pattern) {
    const unsigned char *window = (const unsigned char *)text;
    unsigned long wanted = 0, hash = 0, leaving_weight = 1;
    size_t size = 0;
    for (; pattern[size]; size++) {
        if (!window[size])
            return NULL;
        wanted = (wanted * RADIX + (unsigned char)pattern[size]) % MODULUS;
        hash = (hash * RADIX + window[size]) % MODULUS;
        leaving_weight = leaving_weight * RADIX % MODULUS;
    }
    for (;; window++) {
        if (hash == wanted && common_prefix((const char *)window, pattern) == size)
            return (char *)window;
        if (!window[size])
            return NULL;
        hash = (hash * RADIX + window[size] + (MODULUS - leaving_weight) * window[0]) % MODULUS;
    }
}

char *strstr(const char *text, const char *pattern) {
    if (!*pattern)
        return (char *)text;
    size_t wasted = 0;
    for (const char *next = text; (next = __strchr(next, *pattern)); next++) {
        size_t matched = common_prefix(next, pattern);
        if (!pattern[matched])
            return (char *)next;
        wasted += matched;
        if (wasted > 256 + 4 * (size_t)(next - text))
            return search_by_hash(next, pattern);
    }
    return NULL;
}
