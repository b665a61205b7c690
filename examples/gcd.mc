// Euclid's algorithm. The loop swaps its variables, so it needs a copy that no allocator can remove.
#include <stdio.h>

int gcd(int a, int b) {
    while (b != 0) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

int main(void) {
    printf("gcd(1071, 462) = %d\n", gcd(1071, 462));
    return 0;
}
