// Something of everything: </script><script>document.title = "broken"</script> <!-- {{record}}
#include <stdio.h>

long power(long base, long n, long offset) {
    long result = 1;
    while (n > 0) {
        result *= base;
        n--;
    }
    return result + offset;
}

double mean(const double *values, int n) {
    double total = 0;
    for (int i = 0; i < n; i++)
        total += values[i];
    return total / n;
}

int tangle(int x, int y) {
    if (x > y)
        goto second;
first:
    x -= 3;
second:
    switch (x & 7) {
    case 0: y += 2; break;
    case 1: y *= x; break;
    case 2: y -= 5; break;
    case 3: y ^= x; break;
    case 4: return y / x;
    }
    if (x > 0)
        goto first;
    return y;
}

void nothing(void) {}

void forever(void) {
    for (;;) {}
}

int main(void) {
    puts("</script><img src=http://localhost:1/x onerror=\"document.title='broken'\">");
    return power(2, 5, tangle(9, 4)) > 0;
}
