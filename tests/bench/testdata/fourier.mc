// A fast Fourier transform and the Mandelbrot set, on complex numbers passed by value.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { double re, im; } Complex;

Complex add(Complex a, Complex b) { return (Complex){a.re + b.re, a.im + b.im}; }
Complex sub(Complex a, Complex b) { return (Complex){a.re - b.re, a.im - b.im}; }
Complex mul(Complex a, Complex b) { return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }
double norm(Complex a) { return a.re * a.re + a.im * a.im; }

void transform(Complex *data, size_t n, int inverse) {
    for (size_t i = 1, j = 0; i < n; i++) {
        size_t bit = n >> 1;
        for (; j & bit; bit >>= 1) j ^= bit;
        j ^= bit;
        if (i < j) { Complex saved = data[i]; data[i] = data[j]; data[j] = saved; }
    }
    Complex root = {-1, 0};
    for (size_t length = 2; length <= n; length <<= 1) {
        for (size_t i = 0; i < n; i += length) {
            Complex w = {1, 0};
            for (size_t k = 0; k < length / 2; k++) {
                Complex u = data[i + k], v = mul(data[i + k + length / 2], w);
                data[i + k] = add(u, v);
                data[i + k + length / 2] = sub(u, v);
                w = mul(w, root);
            }
        }
        root = (Complex){sqrt((1 + root.re) / 2), (inverse ? -1 : 1) * sqrt((1 - root.re) / 2)};
    }
    if (inverse)
        for (size_t i = 0; i < n; i++) data[i].re /= n, data[i].im /= n;
}

int escape(Complex c) {
    Complex z = {0, 0};
    int steps = 0;
    while (steps < 200 && norm(z) <= 4) z = add(mul(z, z), c), steps++;
    return steps;
}

int main(void) {
    size_t n = 1 << 12;
    Complex *data = malloc(n * sizeof *data);
    for (size_t i = 0; i < n; i++) data[i] = (Complex){i % 17, i % 5};
    for (int round = 0; round < 1800; round++) transform(data, n, 0), transform(data, n, 1);
    long steps = 0;
    for (int y = 0; y < 600; y++)
        for (int x = 0; x < 800; x++) steps += escape((Complex){x / 300.0 - 2, y / 300.0 - 1});
    printf("%.3f %ld\n", norm(data[100]), steps);
    free(data);
    return 0;
}
