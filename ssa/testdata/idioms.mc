// Each function is an idiom that the passes must still recognise after all those before them.
// The directives below it are those of passes_test.go, and apply to its final generic code.
// "in loops" counts the instructions with one opcode that are inside any loop.

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

uint32_t short_memcpy(const char *p) { uint32_t x; memcpy(&x, p, sizeof x); return x; }
// want: load.i32
// gone: call

struct point { long x, y, z; };
void short_memset(struct point *p) { memset(p, 0, sizeof *p); }
// want: memzero
// gone: call

int short_memcmp(const char *p) { return memcmp(p, "RIFF", 4) == 0; }
// want: == 1179011410
// gone: call

size_t constant_length(void) { return strlen("hello"); }
// want: return 5

double norm(double x, int n) { return sqrt(fabs(x)) + abs(n); }
// want: sqrt
// gone: call

char text[100];
int counts[256];
void length_in_test(void) { for (size_t i = 0; i < strlen(text); i++) counts[(unsigned char)text[i]]++; }
// in loops: 0 call

uint32_t big_endian(const uint8_t *p) { return (uint32_t)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3]; }
// want: load.i32
// want: byteswap

void little_endian(uint8_t *p, uint32_t x) { p[0] = x; p[1] = x >> 8; p[2] = x >> 16; p[3] = x >> 24; }
// want: store.i32
// gone: store.u8

uint64_t rotation(uint64_t x, int n) { return x << n | x >> (64 - n); }
// want: rotl

int code(char base) {
    switch (base) { case 'A': return 7; case 'C': return 1; case 'G': return 12; case 'T': return 3; default: return -1; }
}
// want: .table
// gone: jumptable

int is_digit(int c) { if (c >= '0' && c <= '9') return counts[c]; return -1; }
// want: <=u 9

static struct point add(struct point a, struct point b) { return (struct point){a.x + b.x, a.y + b.y, a.z + b.z}; }
long by_value(long n) { struct point p = {n, 1, 2}; return add(p, p).x; }
// gone: load
// gone: call

void saxpy(float *y, const float *x, float a, int n) { for (int i = 0; i < n; i++) y[i] += a * x[i]; }
// want: f32x8

int maximum(const int *a, int n) { int m = a[0]; for (int i = 1; i < n; i++) if (a[i] > m) m = a[i]; return m; }
// want: i32x8

void prefix_sums(long *a, int n) { for (int i = 1; i < n; i++) a[i] += a[i - 1]; }
// in loops: 1 load

long factorial(long n) { return n < 2 ? 1 : n * factorial(n - 1); }
// gone: call

unsigned tenth(unsigned x) { return x / 10; }
// gone: /

void *volatile idioms[] = {
    short_memcpy, short_memset, short_memcmp, constant_length, norm, length_in_test, big_endian, little_endian,
    rotation, code, is_digit, by_value, saxpy, maximum, prefix_sums, factorial, tenth,
};

int main(int argc, char **argv) {
    strcpy(text, argv[0]);
    return idioms[argc] == 0;
}
