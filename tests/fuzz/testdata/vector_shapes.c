// Each shape of loop that the vectoriser takes, at every length and offset near a vector's.
#include <stdio.h>
#include <string.h>
enum { SIZE = 200 };
int a[SIZE], b[SIZE], grid[12][40], product[40];
double x[12][40], y[40];
unsigned char bytes[SIZE];
short halves[SIZE];
unsigned long hash;
void mix(const void *p, int size) { while (size--) hash = hash * 31 + ((const unsigned char *)p)[size]; }

void down(int *to, int *from, int n) { for (int i = n; i > 0; i--) to[i] = from[i - 1] + (unsigned)i; }
void down_through_zero(int *to, int *from, int n) { for (int i = n; i >= 0; i--) to[i] ^= from[i] * 3u; }
int extremes(int *p, int n) {
    int least = p[0];
    unsigned most = 7;
    for (int i = 0; i <= n; i++) {
        if (p[i] < least) least = p[i];
        most = most > (unsigned)p[i] ? most : p[i];
    }
    return least ^ most;
}
int last_index(int n) { int i = 0, all = -1; for (; i < n; i++) all &= a[i] | 0x5555; return all + i; }
void add_bytes(unsigned char *to, unsigned char *from, int n, int k) { while (n--) *to++ += *from++ - k; }
void scale_halves(short *to, short *from, unsigned n, int k) { for (unsigned i = 0; i < n; i++) to[i] = (from[i] * k ^ 0x1234) - to[i]; }
int columns(int n) {
    unsigned total = 0;
    for (int j = 0; j < n; j++) {
        unsigned sum = j, before = 1;
        for (int k = 0; k < 12 * 3; k += 1) {
            unsigned next = sum + before;
            before = sum;
            sum = next ^ grid[0][j] * a[k];
        }
        product[j] = sum;
        total += before;
    }
    return total;
}
void weigh(int n, int rows) {
    for (int j = 0; j < n; j++) {
        double sum = 0.5;
        int k = 0;
        do sum = sum * 0.75 + x[k][j] * a[k]; while (++k < rows);
        y[j] += sum;
    }
}
void smear(int n) {
    for (int j = 0; j < n; j++) {
        int sum = 0;
        for (int k = 0; k < 20; k++) sum ^= b[j + k];
        b[j + 2] = sum;
    }
}

int main(void) {
    unsigned state = 1;
    for (int i = 0; i < SIZE; i++) {
        state = state * 1664525 + 1013904223;
        a[i] = (int)state >> 18, b[i] = state >> 20, bytes[i] = state >> 9, halves[i] = state >> 11;
        grid[i % 12][i % 40] = i, x[i % 12][i % 40] = i * 0.25;
    }
    for (int n = 0; n < 70; n++)
        for (int gap = 0; gap < 70; gap += 1 + gap / 12) {
            memcpy(b, a, sizeof a);
            down(b + gap, b + 20, n);
            down_through_zero(b + 20, b + gap, n);
            add_bytes(bytes + gap, bytes + 33, n, gap);
            scale_halves(halves + 17, halves + gap, n, gap - 9);
            weigh(n % 41, 1 + gap % 12);
            smear(n);
            hash += extremes(a + gap, n) + 0ul + last_index(n);
            mix(b, sizeof b), mix(bytes, sizeof bytes), mix(halves, sizeof halves), mix(y, sizeof y);
        }
    for (int n = 0; n <= 40; n++) hash += columns(n), mix(product, sizeof product);
    printf("%lu\n", hash);
    return 0;
}
