// Signed overflow wraps in whatever is neither a loop's counter nor part of an index.
#include <limits.h>
#include <stdio.h>

volatile int trips = 100, near_end = INT_MAX - 5;
long products[100];

int main(void) {
    int n = trips, negative = 0, x = 0;
    for (int i = 0; i < n; i++) {
        x += 1000000007;
        negative += x < 0;
    }
    printf("%d\n", negative);

    long sum = 0;
    x = 0;
    for (int i = 0; i < n; i++) {
        x += 0x61c88647;
        sum += x;
    }
    printf("%ld\n", sum);

    long y = LONG_MAX - 5, quotients = 0;
    x = near_end & INT_MAX;
    for (int i = 0; i < n; i++)
        quotients += x++ / 4 + (y++ < 0);
    printf("%ld\n", quotients);

    for (int i = 0; i < n; i++)
        products[i] = i * 100000007;
    sum = 0;
    for (int i = 0; i < n; i++)
        sum = sum * 3 % 1000003 + products[i];
    printf("%ld\n", sum);
}
