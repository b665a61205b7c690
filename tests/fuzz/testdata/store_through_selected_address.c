// Flags: -O2
// A select between two addresses hid a store to g, which callers had been told nothing else can reach.
int putchar(int);
static unsigned g = 7, other;
static void set(long c, unsigned a, ...) { if (&a == &other) return; if (c != 1) a = 1; else g = 1; }
long one = 1;
int main(void) {
	for (int i = 0; i < 3; i++) { set(one, i); putchar('0' + g); one += i == 5; }
	return 0;
}
