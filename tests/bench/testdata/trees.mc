// A segment tree, a Fenwick tree and a longest increasing subsequence, on global arrays.
#include <stdio.h>

#define N 30000
#define MAX(a, b) ((a) > (b) ? (a) : (b))
typedef struct { long long sum; int greatest; } Summary;

int values[N], tails[N];
long long sums[4 * N], pending[4 * N], fenwick[N + 1];
int greatest[4 * N];
unsigned long long seed = 7;

int draw(int limit) { seed = seed * 6364136223846793005ull + 1442695040888963407ull; return (seed >> 33) % limit; }

void apply(int node, int length, int amount) { sums[node] += (long long)amount * length, greatest[node] += amount, pending[node] += amount; }

void push(int node, int low, int middle, int high) {
    if (pending[node] == 0) return;
    apply(2 * node, middle - low + 1, pending[node]);
    apply(2 * node + 1, high - middle, pending[node]);
    pending[node] = 0;
}

void update(int node, int low, int high, int from, int to, int amount) {
    if (to < low || high < from) return;
    if (from <= low && high <= to) { apply(node, high - low + 1, amount); return; }
    int middle = (low + high) / 2;
    push(node, low, middle, high);
    update(2 * node, low, middle, from, to, amount);
    update(2 * node + 1, middle + 1, high, from, to, amount);
    sums[node] = sums[2 * node] + sums[2 * node + 1];
    greatest[node] = MAX(greatest[2 * node], greatest[2 * node + 1]);
}

Summary query(int node, int low, int high, int from, int to) {
    if (to < low || high < from) return (Summary){0, -1000000000};
    if (from <= low && high <= to) return (Summary){sums[node], greatest[node]};
    int middle = (low + high) / 2;
    push(node, low, middle, high);
    Summary left = query(2 * node, low, middle, from, to), right = query(2 * node + 1, middle + 1, high, from, to);
    return (Summary){left.sum + right.sum, MAX(left.greatest, right.greatest)};
}

long long inversions(void) {
    long long count = 0;
    for (int i = 0; i <= N; i++) fenwick[i] = 0;
    for (int i = N - 1; i >= 0; i--) {
        for (int k = values[i]; k > 0; k -= k & -k) count += fenwick[k];
        for (int k = values[i] + 1; k <= N; k += k & -k) fenwick[k]++;
    }
    return count;
}

int increasing(void) {
    int length = 0;
    for (int i = 0; i < N; i++) {
        int low = 0, high = length;
        while (low < high) {
            int middle = (low + high) / 2;
            if (tails[middle] < values[i]) low = middle + 1; else high = middle;
        }
        tails[low] = values[i];
        if (low == length) length++;
    }
    return length;
}

int main(void) {
    long long total = 0;
    for (int i = 0; i < 400000; i++) {
        int from = draw(N), to = from + draw(N - from);
        if (i % 2) { update(1, 0, N - 1, from, to, draw(21) - 10); continue; }
        Summary found = query(1, 0, N - 1, from, to);
        total += found.sum % 1000 + found.greatest;
    }
    for (int round = 0; round < 60; round++) {
        for (int i = 0; i < N; i++) values[i] = draw(N);
        total += inversions() + increasing();
    }
    printf("%lld\n", total);
    return 0;
}
