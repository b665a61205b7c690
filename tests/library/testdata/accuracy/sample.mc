// Prints "name x y result" for the functions that are promised to within one ulp.
#include "../random/random.h"
#include <math.h>

static double uniform(double limit) {
    return (double)(int64_t)next() * 0x1p-63 * limit;
}

static double argument(void) {
    switch (below(7)) {
    case 0: return uniform(1);
    case 1: return uniform(10);
    case 2: return uniform(750);
    case 3: return 1 + uniform(ldexp(1, -below(50)));
    case 4: return below(1 << below(30)) * 0x1.921fb54442d18p0;
    default: return any_double();
    }
}

#define UNARY(name) printf(#name " %a 0 %a\n" #name "f %a 0 %a\n", x, name(x), a, name##f(a))
#define BINARY(name) printf(#name " %a %a %a\n" #name "f %a %a %a\n", x, y, name(x, y), a, b, name##f(a, b))

static void one_case(void) {
    double x = argument(), y = argument();
    float a = (float)x, b = (float)y;
    UNARY(exp), UNARY(log), UNARY(log2), UNARY(log10);
    UNARY(sin), UNARY(cos), UNARY(tan), UNARY(asin), UNARY(acos), UNARY(atan);
    BINARY(atan2), BINARY(pow);
    y = uniform(745) / log(x); // where an error in the logarithm counts most
    b = (float)(y / 8);
    BINARY(pow);
}
