// Flags: -O2
// The vectoriser took a double that steps by a fixed amount for an integer counter.
typedef signed char i8; typedef unsigned char u8; typedef short i16; typedef unsigned short u16;
typedef int i32; typedef unsigned u32; typedef long i64; typedef unsigned long u64;
static u64 bits(double x) { union { double d; u64 u; } v = {x}; return x != x ? 7 : v.u; }
struct S2 { float a; double b; float c; };
static struct S2 g7 = {0};
static float g8 = 1;
static u8 g12 = 1;
static u8 *gp13 = &g12;
i64 fn69(int depth, double a70) {
	u64 sum = 1;
	if (depth <= 0) return 1 + sum;
	u64 n72 = (u32)(g12) % 17;
	u64 k71;
	for (k71 = 0; k71 < n72; k71 += 2) {
		a70 -= ((double)gp13[0] > g7.b ? (double)gp13[0] : g7.b);
	}
	sum = sum + (0ul + bits(a70));
	u64 kept = sum;
	return kept * fn69(depth - 1, 1);
}
int main(void) {
		i64 v75 = fn69((u32)g12 % 5, g8);
	return 0;
}
