// Each program here returns 0, or the line of the first check that fails. gcc agrees with all of them.
#pragma once
#define CHECK(...) do { if (!(__VA_ARGS__)) return __LINE__; } while (0)
#define RUN(test) do { int line = test(); if (line) return line; } while (0)

static inline int same(const char *a, const char *b) {
    while (*a && *a == *b)
        a++, b++;
    return *a == *b;
}
