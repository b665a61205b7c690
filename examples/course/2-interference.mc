// Lesson 2. Two functions that differ by one call.
int putchar(int c);

int quiet(int x, int y) {
    int sum = x + y;
    return sum * y;
}

int noisy(int x, int y) {
    int sum = x + y;
    putchar('.');
    return sum * y;
}
