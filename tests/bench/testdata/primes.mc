// A sieve, modular powers, Euclid's algorithm and Collatz sequences: integer arithmetic.
#include <stdbool.h>
#include <stdio.h>

#define LIMIT 2000000
#define MODULUS 1000000007
typedef long long ll;

bool composite[LIMIT + 1];
int ways[5001];

int sieve(int limit) {
    int count = 0;
    for (int i = 0; i <= limit; i++) composite[i] = false;
    for (int i = 2; i * i <= limit; i++)
        if (!composite[i])
            for (int j = i * i; j <= limit; j += i) composite[j] = true;
    for (int i = 2; i <= limit; i++) count += !composite[i];
    return count;
}

ll power(ll base, ll exponent, ll modulus) {
    ll result = 1;
    for (base %= modulus; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1) result = result * base % modulus;
        base = base * base % modulus;
    }
    return result;
}

int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }

int collatz(ll n) {
    int steps = 0;
    while (n != 1) n = n % 2 ? 3 * n + 1 : n / 2, steps++;
    return steps;
}

int digit_sum(int n) { int sum = 0; while (n > 0) { sum += n % 10; n /= 10; } return sum; }

int main(void) {
    ll total = 0;
    for (int i = 0; i < 20; i++) total += sieve(LIMIT - i);
    for (int i = 1; i < 400000; i++) total += power(i, MODULUS - 2 - i, MODULUS);
    for (int i = 1; i < 2000000; i++) total += gcd(i, 1234567) + digit_sum(i);
    for (int i = 1; i < 400000; i++) total += collatz(i);
    ways[0] = 1;
    for (int part = 1; part <= 5000; part++)
        for (int sum = part; sum <= 5000; sum++) ways[sum] = (ways[sum] + ways[sum - part]) % MODULUS;
    printf("%lld %d\n", total, ways[5000]);
    return 0;
}
