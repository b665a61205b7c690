#define ENDS_AT_NULL 1
#include <minic/compare.h>

int __strncmp(const char *left, const char *right, size_t limit) {
    return compare((const unsigned char *)left, (const unsigned char *)right, limit);
}

int strncmp(const char *left, const char *right, size_t limit) {
    return __strncmp(left, right, limit);
}

int strcmp(const char *left, const char *right) {
    return __strncmp(left, right, -1UL);
}

// Both locales, "C" and "C.UTF-8", collate by byte.
int strcoll(const char *left, const char *right) {
    return __strncmp(left, right, -1UL);
}
