#include "check.h"

static int classify(unsigned char c) {
    int score = 0;
    switch (c) {
        score = 100; // never reached
    case 1:
    case 2:
        score++;
    default:
        score += 10;
        break;
    case 255:
        return -1;
    case -1:
        return -2;
    }
    return score;
}

static int duff(int count) {
    int done = 0, rounds = (count + 2) / 3;
    switch (count % 3) {
    case 0: do { done++;
    case 2:      done++;
    case 1:      done++;
            } while (--rounds);
    }
    return done;
}

static int switches(void) {
    CHECK(classify(1) == 11 && classify(2) == 11 && classify(3) == 10 && classify(255) == -1);
    CHECK(duff(7) == 7 && duff(9) == 9);
    switch (1L << 32) {
    case 0: return __LINE__;
    case 1L << 32: break;
    default: return __LINE__;
    }
    int sum = 0;
    for (int i = 0; i < 4; i++) {
        switch (i) {
        case 1: continue;
        case 2: if (sum) break; else return __LINE__;
        }
        sum += i + 1;
    }
    CHECK(sum == 8);
    return 0;
}

static int loops(void) {
    int n = 0;
    do {
        if (++n < 3) continue;
        break;
    } while (n < 10);
    do { if (n) continue; n = 50; } while (0);
    while (0) n = 60;
    for (;;) if (++n == 5) break;
    goto inside;
    while (n < 7) {
        n++;
    inside:;
    }
    CHECK(n == 7);
    if (n == 1) n = 0; else if (n == 7) if (!n) n = 1; else n = 2;
    CHECK(n == 2);
    return 0;
}

typedef int T;
int shared = 1;
struct tag { int outer; };
int later[];
int later[3];

static int scopes(void) {
    T T = 2;
    { typedef char T; CHECK(sizeof(T) == 1); }
    enum { OUTER = 1 };
    if (!T) (void)sizeof(enum { OUTER = 2 }); else CHECK(OUTER == 1);
    int shared = 5;
    { extern int shared; CHECK(shared == 1); }
    { struct tag; struct user { struct tag *t; }; struct tag { long inner; }; struct user u; CHECK(sizeof *u.t == 8); }
    for (int shared = 0; shared < 1; shared++) { int shared = 9; T += shared; }
    goto T;
T:
    CHECK(T == 11 && shared == 5 && sizeof(struct tag) == 4 && sizeof later == 12 && same(__func__, "scopes"));
    return 0;
}

struct mixed { char c; double d; };
struct big { long v[5]; };
struct packet { short size; long data[]; };

static struct big grow(struct big b, register int by) { b.v[4] += by; return b; }
static int (*pick(int which))(void) { return which ? loops : scopes; }
static int second(int, int rows[const static 2], int apply(int));
static int second(int unused, int *const rows, int (*apply)(int)) { return apply(rows[1]); }

static double mixture(int unused, ...) {
    __builtin_va_list list, again;
    __builtin_va_start(list, unused);
    double sum = __builtin_va_arg(list, int);
    __builtin_va_copy(again, list);
    sum += __builtin_va_arg(list, double);
    sum += __builtin_va_arg(list, struct mixed).d;
    sum += __builtin_va_arg(list, struct big).v[4];
    sum += __builtin_va_arg(again, double);
    __builtin_va_end(again);
    __builtin_va_end(list);
    return sum;
}

static int functions(void) {
    struct big a = {{0, 0, 0, 0, 1}}, b;
    CHECK(grow(a, 2).v[4] == 3 && a.v[4] == 1 && (b = grow(a, 5)).v[4] == 6 && (a.v[0] ? a : b).v[4] == 6);
    CHECK(pick(1) == loops && second(0, (int[]){1, 9}, duff) == 9);
    CHECK(mixture(0, (char)-1, 0.5f, (struct mixed){1, 10}, b) == 16);
    CHECK(sizeof(struct packet) == 8 && _Alignof(struct mixed) == 8 && sizeof(struct mixed) == 16);
    return 0;
}

int main(void) {
    RUN(switches);
    RUN(loops);
    RUN(scopes);
    RUN(functions);
}
