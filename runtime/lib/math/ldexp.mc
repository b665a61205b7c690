#include <minic/math.h>

static double scale(double x, int power) {
    if (x == 0 || !is_finite(x))
        return x;
    int exponent, saved_errno = __errno;
    unsigned long mantissa = __decompose(x, &exponent);
    double result = __compose(mantissa << 11, (long)exponent - 11 + power, 0, 0);
    if (result != 0 && is_finite(result))
        __errno = saved_errno; // a subnormal result is no error here
    return with_sign(result, x);
}

static double split(double x, int *exponent) {
    *exponent = 0;
    if (x == 0 || !is_finite(x))
        return x;
    long mantissa = (long)__decompose(x, exponent);
    *exponent += 53;
    return with_sign((double)mantissa * 0x1p-53, x);
}

double ldexp(double x, int power) { return scale(x, power); }
double frexp(double x, int *exponent) { return split(x, exponent); }

float ldexpf(float x, int power) { return __narrow(scale(x, power)); }
float frexpf(float x, int *exponent) { return (float)split(x, exponent); }
