#include "check.h"

// BOTH checks an expression of x and y twice: as the checker folds it, and as lowered code computes it.
#define BOTH(A, a, B, b, op, want) do { \
        A x = a; B y = b; \
        CHECK((x op y) == (want)); \
        CHECK(((A)(a) op (B)(b)) == (want)); \
        CHECK(sizeof(x op y) == sizeof(want)); \
    } while (0)
#define CONVERT(From, value, To, want) do { \
        From x = value; \
        CHECK((To)x == (want)); \
        CHECK((To)(From)(value) == (want)); \
    } while (0)

static int operators(void) {
    BOTH(int, -7, int, 2, /, -3);
    BOTH(int, -7, int, 2, %, -1);
    BOTH(int, -7, unsigned, 2, /, 2147483644u);
    BOTH(unsigned long, -1, long, 10, %, 5ul);
    BOTH(unsigned, 1, long, -2, +, -1l);
    BOTH(unsigned, 1, int, -2, +, 0xffffffff);
    BOTH(unsigned char, 200, unsigned char, 200, *, 40000);
    BOTH(int, -8, long, 1, >>, -4);
    BOTH(unsigned, -8, char, 1, >>, 0x7ffffffcu);
    BOTH(long, 1, int, 40, <<, 1099511627776);
    BOTH(int, -1, unsigned, 1, <, 0);
    BOTH(long, -1, unsigned, 1, <, 1);
    BOTH(long long, -1, unsigned long, 1, <, 0);
    BOTH(float, 16777216, int, 1, +, 16777216.f);
    BOTH(float, 16777216, double, 1, +, 16777217.);
    BOTH(double, 0.5, long, 0, ||, 1);
    BOTH(double, -0.0, char, 1, &&, 0);
    BOTH(int, 12, int, 10, ^, 6);
    return 0;
}

static int conversions(void) {
    CONVERT(int, 200, char, -56);
    CONVERT(signed char, -1, unsigned short, 65535);
    CONVERT(unsigned char, 255, signed char, -1);
    CONVERT(unsigned short, 65535, short, -1);
    CONVERT(short, -1, unsigned long, 0xffffffffffffffff);
    CONVERT(unsigned, -1, long, 4294967295);
    CONVERT(long, 0x100000000, _Bool, 1);
    CONVERT(long, 0x1000000ff, unsigned char, 255);
    CONVERT(double, 0.25, _Bool, 1);
    CONVERT(double, -2.9, short, -2);
    CONVERT(double, 4e9, unsigned, 4000000000);
    CONVERT(float, 0x1p63, unsigned long, 1ul << 63);
    CONVERT(unsigned, -1, double, 4294967295.0);
    CONVERT(unsigned long, -1, float, 0x1p64f);
    CONVERT(long, 0x1000001000000001, float, 0x1.000002p60f); // by way of double it would round down
    CONVERT(double, 0.1, float, 0.1f);
    return 0;
}

static int constants(void) {
    CHECK(sizeof 2147483647 == 4 && sizeof 2147483648 == 8 && sizeof 0x80000000 == 4 && sizeof 1ll == 8);
    CHECK(-0x80000000 > 0 && -2147483648 < 0 && 010 == 8 && 0x1e + 1 == 31);
    CHECK('\377' == -1 && '\x41' == 'A' && sizeof 'a' == 4 && 'ab' == 0x6162);
    CHECK(sizeof "a\0b" "c" == 5 && same("\u00e9", "\303\251") && same(u8"\1011", "A1"));
    CHECK(0x.8p1 == 1 && 1e1f == 10 && 09.5 == 9.5);
    static const double tau = 2 * 3.25, infinity = 1.0 / 0.0, nan = 0.0 / 0.0, half = tau / 2;
    CHECK(infinity > 1e308 && nan != nan && half == 3.25 && !(nan < 1) && !(nan >= 1));
    enum { a = 1 ? 2 : 1 / 0, b = 0 && 1 / 0, c = (int)2.5 + !0 + ~0 };
    CHECK(a == 2 && b == 0 && c == 2);
    enum positive { p } u = p;
    enum negative { n = -1 } s = 0;
    CHECK(u - 1 > 0 && s - 1 < 0);
    return 0;
}

static int counter;
static int bump(void) { return counter += 10; }
static signed char narrow(int x) { return x; }

static int assignments(void) {
    unsigned char byte = 250, bytes[2] = {250, 0};
    CHECK((byte += 10) == 4 && (bytes[0] += 10) == 4 && bytes[1]-- == 0 && bytes[1] == 255);
    CHECK((bytes[0] = 300 + byte) == 48 && narrow(255) == -1);
    _Bool flag = 0;
    CHECK(flag-- == 0 && flag == 1 && ++flag == 1 && (flag *= 0.5) == 1);
    int i = 7, j = i++;
    CHECK(j == 7 && (i *= 1.5) == 12 && (i /= -5u) == 0);
    short half = -32768;
    CHECK((half >>= 1L) == -16384 && (half <<= 0) == -16384);
    float f = 1;
    CHECK(f++ == 1 && (f /= 4.0) == 0.5);
    counter = 1;
    counter += bump();
    CHECK(counter == 22);
    i = j = 3;
    i = i ? j + i : 0;
    j = i && j;
    CHECK(i == 6 && j == 1 && (i++, i) == 7 && sizeof(i++) == 4 && i == 7);
    return 0;
}

static int pointers(void) {
    struct three { char bytes[3]; } threes[5], *t = threes + 4;
    long grid[3][4], *p = &grid[2][1], (*row)[4] = grid;
    CHECK(t - threes == 4 && threes - t == -4 && grid[0] - p == -9);
    p[-1] = 5;
    row += 2;
    CHECK(**row == 5 && 0[2[grid]] == 5 && &*p == p && (p -= 1u) == *row);
    CHECK(sizeof grid == 96 && sizeof *grid == 32 && sizeof(0, grid) == 8 && sizeof &grid == 8);
    int (*f)(void) = counter ? bump : 0;
    CHECK((**f)() == 32 && f == &bump && f != 0);
    return 0;
}

int main(void) {
    RUN(operators);
    RUN(conversions);
    RUN(constants);
    RUN(assignments);
    RUN(pointers);
}
