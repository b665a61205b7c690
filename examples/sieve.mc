// The sieve of Eratosthenes: one loop inside another, for loop trees, frequencies and layout.
#include <stdio.h>

enum { LIMIT = 1000000 };

static char composite[LIMIT];

int count_primes(long limit) {
    int count = 0;
    for (long n = 2; n < limit; n++) {
        if (composite[n])
            continue;
        count++;
        for (long multiple = n * n; multiple < limit; multiple += n)
            composite[multiple] = 1;
    }
    return count;
}

int main(void) {
    printf("%d primes below %d\n", count_primes(LIMIT), LIMIT);
    return 0;
}
