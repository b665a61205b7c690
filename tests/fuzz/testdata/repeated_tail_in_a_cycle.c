// Flags: -O2 -k 6 --regalloc linear --layout source
// Repeating the way to a jump table came round to the block being written, and never ended.
typedef signed char i8; typedef unsigned char u8; typedef short i16; typedef unsigned short u16;
typedef int i32; typedef unsigned u32; typedef long i64; typedef unsigned long u64;
static u64 g6[96];
i8 g11 = 1;
volatile u64 g12 = 1;
void fn25(i32 a26) {
	i64 state28 = g11;
	for (int k29 = 0; k29 < 4; k29++) {
		switch (state28) {
			case 0: {
						i32 n37 = (u32)(a26) % 34;
						for (u64 *p38 = g6; p38 < g6 + n37; p38 += 2) {
						}
			} state28 = 2; break;
			case 1: {
			} state28 = 1; continue;
			case 2: {
			} state28 = 1; continue;
			case 3: {
			} state28 = 4; 
		}
	}
}
int main(void) {
		fn25(g12);
}
