#include "check.h"

struct point { int x, y; };
struct shape { char name[4]; struct point corners[2]; union { long wide; struct { char low, high; }; }; };
union number { char byte; long wide; struct point point; };
static int cells[8];
static struct shape model;

// Each initializer is checked as that of a static object, and as that of a local.
#define BOTH(condition, ...) do { \
        { static __VA_ARGS__; CHECK(condition); } \
        { __VA_ARGS__; CHECK(condition); } \
    } while (0)

static int lists(void) {
    BOTH(sizeof v == 12 && v[2] == 3, int v[] = {1, 2, 3,});
    BOTH(v == 2, int v = {2.5});
    BOTH(sizeof v == 24 && v[1][0] == 4 && v[1][2] == 0, int v[][3] = {1, 2, 3, 4});
    BOTH(v[0][1] == 0 && v[1][1] == 3, int v[2][2] = {{1}, 2, 3});
    BOTH(same(v.name, "ab") && v.corners[1].x == 3 && v.wide == 5, struct shape v = {"ab", 1, 2, 3, 4, 5});
    BOTH(v.byte == 7, union number v = {7});
    BOTH(v[0] == 0.5f && v[1] == 2, float v[2] = {0.5, 2});
    BOTH(v[17] == 18 && v[39] == 0, short v[40] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18});
    return 0;
}

static int designators(void) {
    BOTH(sizeof v == 28 && v[0] == 0 && v[2] == 3 && v[6] == 2, int v[] = {[5] = 1, 2, [2] = 3});
    BOTH(v.corners[0].y == 1 && v.corners[1].x == 2 && v.wide == 4, struct shape v = {.corners[0].y = 1, 2, 3, 4});
    BOTH(v.low == 1 && v.high == 2, struct shape v = {.low = 1, 2});
    BOTH(v[0].x == 0 && v[0].y == 2, struct point v[1] = {[0].x = 1, [0] = {.y = 2}});
    BOTH(v[0].x == 1 && v[0].y == 2, struct point v[1] = {{1, 9}, [0].y = 2});
    BOTH(v.point.x == 0 && v.point.y == 2, union number v = {.wide = -1, .point.y = 2});
    BOTH(v.point.x == 1 && v.point.y == 2, union number v = {.point.x = 1, .point.y = 2});
    BOTH(v.name[1] == 0 && v.name[2] == 0, struct shape v = {.name = "abc", .name = "x"});
    BOTH(v[0] == 0 && v[1] == cells, int *v[2] = {cells, cells, [0] = 0});
    return 0;
}

static int strings(void) {
    BOTH(sizeof v == 3 && v[2] == 0, char v[] = "ab");
    BOTH(sizeof v == 3 && v[1] == 255, unsigned char v[] = {"a\377"});
    BOTH(v[0][1] == 'b' && v[1][0] == 'c' && v[1][1] == 0, char v[][2] = {"ab", "c"});
    BOTH(v[99] == 0, char v[100] = "short");
    BOTH(same(v[1], "wo"), const char *v[] = {"one", "two" + 1});
    return 0;
}

static int *literal = (int[]){4, 5} + 1;

static int addresses(void) {
    BOTH(v == cells + 5, int *v = &cells[7] - 2);
    BOTH(v == &model.corners[1].y, int *v = &(&model)->corners[1].y);
    BOTH(v == (long)(cells + 1), long v = (long)cells + 4);
    BOTH(v == 3, long v = &cells[4] - &cells[1]);
    BOTH(v == lists, int (*v)(void) = &*lists);
    BOTH(v == 16, unsigned long v = __builtin_offsetof(struct shape, corners[1].y));
    BOTH(v == &v, void *v = &v);
    CHECK(*literal == 5);
    return 0;
}

static struct point swapped(struct point p) { return (struct point){p.y, p.x}; }

static int locals(void) {
    for (int i = 0; i < 2; i++) { // an initializer runs, and clears, each time it is reached
        int v[4] = {i};
        CHECK(v[0] == i && v[3] == 0);
        v[3] = 9;
    }
    struct point p = {1, 2}, q = swapped(p);
    struct shape s = {.corners = {q, swapped(q)}};
    CHECK(s.corners[0].x == 2 && s.corners[1].x == 1 && s.name[0] == 0);
    p = (struct point){p.y, p.x};
    CHECK(p.x == 2 && p.y == 1);
    p = swapped(p);
    CHECK(p.x == 1 && p.y == 2 && ++(int){4} == 5 && sizeof (char[]){1, 2, 3} == 3);
    return 0;
}

int main(void) {
    RUN(lists);
    RUN(designators);
    RUN(strings);
    RUN(addresses);
    RUN(locals);
}
