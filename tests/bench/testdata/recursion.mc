// Queens, permutations, Ackermann's function and the towers of Hanoi: calls and little else.
#include <stdio.h>

int column[16], rising[32], falling[32], size;
long moves;
int order[12];

int queens(int row) {
    if (row == size) return 1;
    int found = 0;
    for (int c = 0; c < size; c++) {
        if (column[c] || rising[row + c] || falling[row - c + size]) continue;
        column[c] = rising[row + c] = falling[row - c + size] = 1;
        found += queens(row + 1);
        column[c] = rising[row + c] = falling[row - c + size] = 0;
    }
    return found;
}

void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }

long derangements(int k, int n) {
    if (k == n) {
        for (int i = 0; i < n; i++)
            if (order[i] == i) return 0;
        return 1;
    }
    long count = 0;
    for (int i = k; i < n; i++) {
        swap(&order[k], &order[i]);
        count += derangements(k + 1, n);
        swap(&order[k], &order[i]);
    }
    return count;
}

int ackermann(int m, int n) { return m == 0 ? n + 1 : n == 0 ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1)); }

void hanoi(int n, int from, int to, int spare) {
    if (n == 0) return;
    hanoi(n - 1, from, spare, to);
    moves += from * 3 + to;
    hanoi(n - 1, spare, to, from);
}

long fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

volatile int zero;

int main(void) {
    size = 12 + zero;
    for (int i = 0; i < 12; i++) order[i] = i;
    hanoi(25 + zero, 0, 1, 2);
    printf("%d %ld %d %ld %ld\n", queens(0), derangements(0, 10 + zero), ackermann(3, 9 + zero), moves, fibonacci(38 + zero));
    return 0;
}
