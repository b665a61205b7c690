#include "check.h"

static int calls;
static int counted(int n) { return calls++, n; }

static int trace(int n, int m, int matrix[*][*]);
static int trace(int n, int m, int matrix[n][m]) {
    int sum = 0;
    m = 100; // the type keeps the length that it had
    for (int i = 0; i < n; i++)
        sum += matrix[i][i];
    return sum + (int)sizeof *matrix;
}

static int sizes(int n) {
    typedef long Row[counted(n)];
    Row a, b[2];
    n++;
    CHECK(calls == 1 && sizeof a == 24 && sizeof b == 48 && sizeof(char[n][n]) == 16);
    CHECK(sizeof b[counted(0)] == 24 && calls == 2); // the operand is evaluated
    CHECK(sizeof(int (*)[counted(1)]) == 8 && _Alignof(int[n]) == 4);
    Row *p = b;
    CHECK((char *)++p - (char *)b == 24 && p - b == 1 && (long (*)[n - 1])b + 1 == p);
    return 0;
}

static int matrices(int n) {
    int m[n][n + 1];
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= n; j++)
            m[i][j] = 10 * i + j;
    CHECK(trace(n, n + 1, m) == 33 + 16 && &m[1][0] - &m[0][0] == 4);
    return 0;
}

// Each way of leaving the scope frees the array, or a gigabyte of them would overflow the stack.
static int lifetimes(int n) {
    int outer[n], rounds = 0;
    outer[0] = outer[n - 1] = 7;
    for (int i = 0; i < 1000; i++) {
        volatile char large[n << 18];
        large[0] = large[sizeof large - 1] = 1;
        if (i % 2)
            continue;
    }
again:;
    volatile char large[n << 18];
    large[0] = large[sizeof large - 1] = 1;
    if (++rounds < 1000)
        goto again;
    CHECK(outer[0] == 7 && outer[n - 1] == 7);
    return 0;
}

static int strides(int n) {
    int rows[4][3], (*row)[3] = rows, (*open)[][n] = &rows;
    ++*(int (**)[n])&row;
    *(int (**)[n])&row += 2;
    CHECK(row == &rows[3] && sizeof *(n ? open : &rows) == sizeof rows);
    return 0;
}

static int all(void) {
    int line = sizes(3);
    line = line ? line : matrices(3);
    line = line ? line : strides(3);
    return line ? line : lifetimes(4);
}

int main(void) { return all(); }
