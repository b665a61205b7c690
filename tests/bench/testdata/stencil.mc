// Heat flow on a plate, a filter and a spectral norm: floating-point loops over arrays.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define AT(grid, y, x) (grid)->cells[(y) * (grid)->width + (x)]

struct grid { int width, height; double *cells; };

void relax(const struct grid *from, struct grid *to) {
    for (int y = 1; y < from->height - 1; y++)
        for (int x = 1; x < from->width - 1; x++)
            AT(to, y, x) = 0.25 * (AT(from, y - 1, x) + AT(from, y + 1, x) + AT(from, y, x - 1) + AT(from, y, x + 1));
}

void filter(const float *in, float *out, unsigned length, const float *taps, unsigned count) {
    for (unsigned i = 0; i + count <= length; i++) {
        float sum = 0;
        for (unsigned k = 0; k < count; k++) sum += in[i + k] * taps[k];
        out[i] = sum;
    }
}

double entry(int i, int j) { return 1.0 / ((i + j) * (i + j + 1) / 2 + i + 1); }

void multiply(int n, const double *v, double *out, int transposed) {
    for (int i = 0; i < n; i++) {
        out[i] = 0;
        for (int j = 0; j < n; j++) out[i] += (transposed ? entry(j, i) : entry(i, j)) * v[j];
    }
}

float signal[4096], filtered[4096], taps[31];
double u[700], v[700];

int main(void) {
    struct grid a = {150, 120, calloc(150 * 120, sizeof(double))}, b = {150, 120, calloc(150 * 120, sizeof(double))};
    for (int i = 0; i < 150 * 120; i++) a.cells[i] = b.cells[i] = i < 150 ? 100 : 1;
    for (int i = 0; i < 4000; i++) relax(&a, &b), relax(&b, &a);
    for (int i = 0; i < 4096; i++) signal[i] = i % 23;
    for (int i = 0; i < 31; i++) taps[i] = 1.0f / (1 + abs(i - 15));
    for (int i = 0; i < 1200; i++) filter(signal, filtered, 4096, taps, 31 - i % 2);
    for (int i = 0; i < 700; i++) u[i] = 1;
    for (int i = 0; i < 60; i++) multiply(700, u, v, 0), multiply(700, v, u, 1);
    printf("%.6f %.3f %.6e\n", AT(&a, 40, 70), filtered[99], sqrt(u[3]));
    return 0;
}
