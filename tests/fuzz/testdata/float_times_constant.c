// Flags: -O2
// Selection took a floating constant's bits for a power of two, and made a shift.
typedef signed char i8; typedef unsigned char u8; typedef short i16; typedef unsigned short u16;
typedef int i32; typedef unsigned u32; typedef long i64; typedef unsigned long u64;
static u64 bits(double x) { union { double d; u64 u; } v = {x}; return x != x ? 7 : v.u; }
static double g6[96];
static u64 fn47(u16 a48, u64 *a49, float a50) {
	u64 sum = 0;
			float v57 = (-0.0f);
			float v60 = 1;
			float v64 = v57;
			double v67 = (v60 * v64);
			sum = sum + (0ul + bits(v67));
	return 1;
}
int main(void) {
		u64 v74 = fn47(1, 0, g6[3]);
	return 0;
}
