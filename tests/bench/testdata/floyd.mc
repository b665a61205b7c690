// All-pairs shortest paths and a knapsack, in contest style: global arrays, int indices, macros.
#include <stdio.h>
#include <string.h>

#define N 220
#define CAPACITY 20000
#define REP(i, n) for (int i = 0; i < (n); i++)
#define MIN(a, b) ((a) < (b) ? (a) : (b))

int dist[N][N], n, items;
int weight[400], value[400];
long long best[CAPACITY + 1];
unsigned state = 1;

int next(int limit) { state = state * 1103515245u + 12345u; return (state >> 8) % limit; }

void shortest(void) {
    REP(k, n) REP(i, n) REP(j, n) dist[i][j] = MIN(dist[i][j], dist[i][k] + dist[k][j]);
}

long long pack(int capacity) {
    memset(best, 0, sizeof best);
    REP(i, items)
        for (int c = capacity; c >= weight[i]; c--)
            if (best[c - weight[i]] + value[i] > best[c]) best[c] = best[c - weight[i]] + value[i];
    return best[capacity];
}

int main(void) {
    long long total = 0, packed = 0;
    REP(round, 20) {
        n = N - next(20);
        REP(i, n) REP(j, n) dist[i][j] = i == j ? 0 : 1 + next(1000);
        shortest();
        REP(i, n) REP(j, n) total += dist[i][j];
        items = 300 + next(100);
        REP(i, items) { weight[i] = 1 + next(300); value[i] = next(5000); }
        packed += pack(CAPACITY - next(100));
    }
    printf("%lld %lld\n", total, packed);
    return 0;
}
