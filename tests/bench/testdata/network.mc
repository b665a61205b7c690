// Trains a small neural network and runs k-means, on fixed-size global arrays.
#include <math.h>
#include <stdio.h>

#define IN 32
#define HIDDEN 48
#define OUT 8
#define POINTS 2000
#define FOR(i, n) for (int i = 0; i < (n); ++i)

float first[HIDDEN][IN], second[OUT][HIDDEN], input[IN], hidden[HIDDEN], output[OUT], blame[HIDDEN];
double points[POINTS][4], centres[12][4];
int owner[POINTS];
unsigned state = 11;

float noise(void) { state = state * 1664525 + 1013904223; return (state >> 8) / 16777216.0f - 0.5f; }
float squash(float x) { return x / (1 + fabsf(x)); }

float train(int label) {
    FOR(h, HIDDEN) { float sum = 0; FOR(i, IN) sum += first[h][i] * input[i]; hidden[h] = sum > 0 ? sum : 0; }
    FOR(o, OUT) { output[o] = 0; FOR(h, HIDDEN) output[o] += second[o][h] * hidden[h]; output[o] = squash(output[o]) - (o == label); }
    FOR(h, HIDDEN) { blame[h] = 0; FOR(o, OUT) blame[h] += output[o] * second[o][h]; }
    FOR(o, OUT) FOR(h, HIDDEN) second[o][h] -= 0.01f * output[o] * hidden[h];
    FOR(h, HIDDEN) if (hidden[h] > 0) FOR(i, IN) first[h][i] -= 0.01 * blame[h] * input[i];
    return output[label] * output[label];
}

int cluster(void) {
    double totals[12][4] = {{0}};
    int counts[12] = {0}, moved = 0;
    FOR(p, POINTS) {
        int best = 0;
        double nearest = 1e30;
        FOR(c, 12) {
            double distance = 0;
            FOR(d, 4) distance += (points[p][d] - centres[c][d]) * (points[p][d] - centres[c][d]);
            if (distance < nearest) nearest = distance, best = c;
        }
        moved += owner[p] != best;
        counts[owner[p] = best]++;
        FOR(d, 4) totals[best][d] += points[p][d];
    }
    FOR(c, 12) if (counts[c]) FOR(d, 4) centres[c][d] = totals[c][d] / counts[c];
    return moved;
}

int main(void) {
    FOR(h, HIDDEN) { FOR(i, IN) first[h][i] = noise(); FOR(o, OUT) second[o][h] = noise(); }
    double loss = 0;
    FOR(step, 100000) { FOR(i, IN) input[i] = noise() + (i % OUT == step % OUT); loss += train(step % OUT); }
    long moved = 0;
    FOR(round, 60) {
        FOR(p, POINTS) FOR(d, 4) points[p][d] = noise();
        FOR(c, 12) FOR(d, 4) centres[c][d] = points[c][d];
        FOR(step, 30) moved += cluster();
    }
    printf("%.3f %ld\n", loss, moved);
    return 0;
}
