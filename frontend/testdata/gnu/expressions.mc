#include "../run/check.h"

#define MAX(a, b) __extension__({ __typeof__(a) first = (a); __auto_type second = (b); first > second ? first : second; })
#define COUNT(first, rest...) (sizeof (int[]){first, ## rest} / sizeof(int))

struct pair { int a, b; };
union either { int number; double fraction; };

static int calls;
static int counted(int n) { return calls++, n; }
static int minus(int a, int b) { return a - b; }

static int statements(void) {
    int i = 0, total = 0;
    CHECK(MAX(i++, MAX(-1, -2)) == 0 && i == 1);
    CHECK(({ i++; i; }) * 10 + ({ i++; i; }) == 23);
    CHECK(({ struct pair p = {1, 2}; p; }).b == 2 && sizeof({ char text[3]; text; }) == 8);
    for (i = 0; i < 9; i++)
        total += ({ if (i == 1) continue; if (i == 4) break; i; });
    CHECK(total == 5);
    total = minus(1, ({ if (total) goto out; 2; }));
out:
    CHECK(total == 5);
    return 0;
}

static int run(const char *code) {
    static const void *const operations[] = {&&stop, &&increment, &&twice};
    static const int offsets[] = {&&twice - &&stop};
    int value = 0;
    goto *operations[*code++ - '0'];
increment:
    value++;
    goto *operations[*code++ - '0'];
twice:
    value *= 2;
    if (*code == 'x' && code++)
        goto *(&&stop + offsets[0]);
    goto *operations[*code++ - '0'];
stop:
    return value;
}

static int kind(unsigned long n) {
    switch (n) {
    case '0' ... '9':
        int digit = n - '0';
        return digit;
    case 1000 ... 1000000:
        __attribute__((fallthrough));
    case -2ul:
        return 10;
    case (1ul << 63) - 5 ... (1ul << 63) + 5:
        return 11;
    default:
    }
    return -1;
}

static int control(void) {
    CHECK(run("1122x10") == 17);
    CHECK(kind('7') == 7 && kind(':') == -1 && kind(999) == -1 && kind(1000) == 10 && kind(1000000) == 10 && kind(1000001) == -1);
    CHECK(kind(-2ul) == 10 && kind(1ul << 63) == 11 && kind((1ul << 63) - 5) == 11 && kind((1ul << 63) + 6) == -1);
    return 0;
}

static int operators(void) {
    char bytes[4];
    void *p = bytes;
    typeof(bytes) *whole = &bytes;
    CHECK((counted(3) ?: 4) == 3 && (counted(0) ?: 4.5) == 4.5 && calls == 2 && (p ?: 0) == bytes);
    CHECK(p + 3 == &bytes[3] && ++p - (void *)bytes == 1 && sizeof(void) == 1 && sizeof *whole == 4);
    CHECK(0b101 == 5 && '\e' == 27 && COUNT(1) == 1 && COUNT(1, 2, 3) == 3 && same(__FUNCTION__, "operators"));
    CHECK(((union either)2.5).fraction == 2.5);
    struct { unsigned three : 3; } bits = {0};
    CHECK((bits.three ?: -1) < 0 && ({ 1;; }) == 1);
    CHECK(__builtin_isinff(1e300) && !__builtin_isinf(1e300));
    calls ? (void)0 : counted(1);
    return 0;
}

// A bit-field wider than an int computes in its own width.
static int wide_bits(void) {
    struct { unsigned long forty : 40; long minus : 36; } s = {1ul << 39, -2};
    CHECK(s.forty << 1 == 0 && s.forty * 2ul == 1ul << 40 && s.minus / 2 == -1 && ~s.forty == (1ul << 39) - 1);
    CHECK((s.forty ?: 0) << 1 == 0);
    s.forty = -1;
    switch (s.forty) {
    case -1: break;
    default: CHECK(0);
    }
    return 0;
}

int main(void) {
    RUN(statements);
    RUN(control);
    RUN(operators);
    RUN(wide_bits);
    return 0;
}
