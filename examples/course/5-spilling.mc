// Lesson 5. A loop that needs few values, while others wait for it to end.
long power(long base, long n, long offset) {
    long result = 1;
    while (n > 0) {
        result *= base;
        n--;
    }
    return result + offset;
}
