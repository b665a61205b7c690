// Flags: -O0 -k 4 --regalloc stack
// The allocator made a vector of zeros again in a way that the checker did not know.
typedef signed char i8; typedef unsigned char u8; typedef short i16; typedef unsigned short u16;
typedef int i32; typedef unsigned u32; typedef long i64; typedef unsigned long u64;
struct S2 { float a; u64 b; };
static u64 g3[96];
static struct S2 g6 = {0};
static u32 g9 = 1;
static struct S2 fn21(i8 a22, u64 *a23, double a24, u32 a25) {
	return (struct S2){0};
}
int main(void) {
		g6 = fn21(g9, g3, 1, 1);
	return 0;
}
