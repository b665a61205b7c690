// Tiny's runtime: the functions that its programs may call, and the way in.
#include <stdio.h>

long tiny_main(void);

long tiny_print(long n) { return printf("%ld\n", n); }

long tiny_read(void) {
    long n;
    return scanf("%ld", &n) == 1 ? n : 0;
}

int main(void) { return (int)tiny_main(); }
