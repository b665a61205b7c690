// Scalars are variables under their own names, with no needless temporaries, copies or blocks.
int textbook(int c) {
    int a = 0, b;
again:
    b = a + 1;
    c += b;
    a = b * 2;
    if (a < 10) goto again;
    return c;
}

unsigned count(unsigned char limit, double x) {
    unsigned n;
    for (n = 0; n < limit && !(x > 1); n++)
        if (n & 1) continue; else x *= 2;
    return n;
}
