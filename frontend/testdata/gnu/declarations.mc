#include "../run/check.h"

struct __attribute__((packed)) before { char tag; int length; };
struct after { char tag; int length; } __attribute__((__packed__, aligned(2)));
struct one { char tag; int loose __attribute__((packed)); short tight; };
struct __attribute__((packed)) long_bits { unsigned char low : 5; unsigned long middle : 64; int high : 19; };
typedef long __attribute__((aligned(1))) Unaligned;
typedef int Word __attribute__((__mode__(__word__)));
enum __attribute__((packed)) small { TINY = 200 };
enum large { HIGH = 1u << 31 };
enum huge { LOW = -1, VAST = 1l << 40 };
enum later *forward;;
const enum later *qualified;
enum later { SOON = -1 };
static char page __attribute__((aligned(4096)));

static int layout(void) {
    CHECK(sizeof(struct before) == 5 && sizeof(struct after) == 6 && sizeof(struct one) == 8);
    CHECK(sizeof(struct { char tag; Unaligned value; }) == 9 && sizeof(Word) == 8);
    CHECK(sizeof(enum small) == 1 && sizeof(enum large) == 4 && HIGH > 0 && sizeof(enum huge) == 8 && sizeof *forward == 4);
    qualified = &(enum later){SOON};
    CHECK(*qualified < 0);
    CHECK(sizeof(struct { char tag; int (__attribute__((aligned(32))) *pointer); }) == 16);
    CHECK((unsigned long)&page % 4096 == 0 && __alignof__(page) == 4096 && __alignof__(((struct one *)0)->loose) == 1);
    struct long_bits bits = {31, 0x8123456789abcdef, -1};
    CHECK(sizeof bits == 11 && bits.middle++ == 0x8123456789abcdef && bits.middle == 0x8123456789abcdf0 && bits.low == 31 && bits.high == -1);
    return 0;
}

static int odd_alignments(void) {
    typedef int __attribute__((aligned(1))) Loose;
    typedef short __attribute__((aligned(4))) Spaced;
    typedef int Again __attribute__((aligned(16)));
    typedef int Again;
    CHECK(_Alignof(Again) == 16);
    CHECK(sizeof(struct { char tag; Spaced bit : 1; }) == 8 && _Alignof(struct { Loose half : 16; }) == 2);
    CHECK(sizeof(struct { char tag; int *__attribute__((aligned(2))) pointer; }) == 10);
    CHECK(sizeof(struct { char tag; int *__attribute__((packed)) pointer; }) == 16);
    CHECK(sizeof(struct { char tag; __attribute__((packed)) struct { int n; }; }) == 8);
    CHECK(sizeof(struct { char tag; __attribute__((aligned(16))) struct { int n; }; }) == 8);
    CHECK(sizeof(struct { char tag; _Alignas(16) struct { int n; }; }) == 32);
    char varying[page + 1] __attribute__((aligned(64)));
    CHECK(__alignof__(varying) == 64);
    return 0;
}

typedef struct { int n; } Line __attribute__((aligned(64)));
extern char *__attribute__((aligned(256))) cursor;
char *cursor;
static int is_aligned(Line line) { return (unsigned long)&line % 64 == 0 && line.n == 1; }

// Until its enum ends, a constant that is too large for an int has the type of its value.
static int wide_enumerators(void) {
    enum { BIT_31 = 1ul << 31, BIT_32 = BIT_31 << 1, IS_UNSIGNED = -BIT_32 > 0 };
    enum { PLUS = 0x80000000l, NEXT, MINUS = -NEXT };
    CHECK(BIT_32 == 1ul << 32 && IS_UNSIGNED && MINUS == -0x80000001l);
    return 0;
}

struct empty {};
struct header { int length; char bytes[0]; };
struct list { int length; short items[]; };
static struct empty passed(int before, struct empty e, int *after) { return *after = before, e; }

static int emptiness(void) {
    struct { struct empty none; int n; } holder = {{}, 3};
    struct header zeroed = {};
    int seen, none[2] = {};
    holder.none = passed(4, holder.none, &seen);
    CHECK(sizeof(struct empty) == 0 && sizeof holder == 4 && holder.n == 3 && seen == 4);
    CHECK(sizeof zeroed == 4 && zeroed.length == 0 && none[1] == 0);
    return 0;
}

static struct list list = {3, {1, 2, 3}};
static int neighbour = 9, cells[2];
static struct point { int x; int *p; } corner = (struct point){x: 1, p: cells + 1};
static _Bool have = &cells, same_cell = &cells[1] == cells + 1, null = !cells;
static int picked = cells ? 3 : 4, both = cells && layout, ordered = &cells[0] < &cells[1], unequal = layout != 0;
static const struct { short first, rest[3]; } fixed = {-1, {2, 0, 300}};
static int read[] = {fixed.first, fixed.rest[0], fixed.rest[2], "abc"[1], __builtin_strlen("ab\0c")};

static struct { int length; struct { long first, rest[4]; } rows[]; } table = {2, {{1}, {2}}};
static long after_table[] = {-1, -1, -1, -1};

static int initializers(void) {
    CHECK(table.rows[1].first == 2 && table.rows[1].rest[3] == 0 && after_table[0] == -1);
    CHECK(read[0] == -1 && read[1] == 2 && read[2] == 300 && read[3] == 'b' && read[4] == 2);
    static int grid[3][4] = {[0 ... 1][1 ... 2] = 7, [1][2] = 8};
    int row[] = {[1 ... 3] = neighbour, 5};
    CHECK(grid[0][0] == 0 && grid[0][1] == 7 && grid[0][2] == 7 && grid[1][1] == 7 && grid[1][2] == 8 && grid[2][1] == 0);
    CHECK(sizeof row == 20 && row[0] == 0 && row[1] == 9 && row[3] == 9 && row[4] == 5);
    union cell { long big; char small; struct { int a, b; } s; };
    static union cell later[2] = {[0 ... 1].big = -1, [0].small = 1}, earlier[2] = {[0].big = -1, [0 ... 1].small = 1};
    union cell kept[2] = {[0].s.a = 1, [1].big = -1, [0 ... 1].s.b = 2};
    CHECK(later[0].big == 1 && later[1].big == -1 && earlier[0].big == 1 && earlier[1].big == 1);
    CHECK(kept[0].s.a == 1 && kept[0].s.b == 2 && kept[1].s.a == 0 && kept[1].s.b == 2);
    CHECK(list.items[2] == 3 && neighbour == 9 && corner.x == 1 && corner.p == &cells[1]);
    CHECK(have && same_cell && !null && picked == 3 && both && ordered && unequal);
    return 0;
}

int real_name(int n) { return n + 1; }
int other_name(int) __asm__("" "real_name");
#pragma redefine_extname third_name real_name
int third_name(int);
extern int missing __attribute__((weak));
void absent(void);
#pragma weak absent

extern __inline __attribute__((gnu_inline)) int replaced(void) { return 1; }
int replaced(void) { return 2; }

typedef union { int *whole; const char *__restrict text; } Either __attribute__((transparent_union));
static __inline__ __attribute__((always_inline, nonnull(1))) int first(Either e) { return *e.text; }

// It is the function pointed to that never returns.
static void (__attribute__((noreturn)) *handler(void))(void) { return 0; }

static int symbols(void) {
    CHECK(!handler());
    CHECK(other_name(1) == 2 && third_name(2) == 3 && !&missing && !absent && replaced() == 2);
    CHECK(first("a") == 'a' && first(&neighbour) == 9);
    return 0;
}

int main(void) {
    RUN(layout);
    RUN(odd_alignments);
    CHECK(is_aligned((Line){1}) && (unsigned long)&cursor % 256 == 0);
    RUN(wide_enumerators);
    RUN(emptiness);
    RUN(initializers);
    RUN(symbols);
    return 0;
}
