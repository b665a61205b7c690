#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

#define SHOW(call)                                                                       \
    do {                                                                                 \
        errno = 0;                                                                       \
        double result = call;                                                            \
        printf("%s = %.17g%s\n", #call, result, errno == EDOM ? " EDOM" : errno ? " ERANGE" : ""); \
    } while (0)

int main(void) {
    SHOW(sqrt(2)); SHOW(floor(-0.5)); SHOW(ceil(-0.5)); SHOW(trunc(1e300)); SHOW(round(2.5)); SHOW(round(0.49999999999999994));
    SHOW(fmod(1e300, 7)); SHOW(fmod(-6, 3)); SHOW(fmod(1, 0)); SHOW(fmin(NAN, 1)); SHOW(fmax(2, NAN)); SHOW(copysign(3, -0.0));
    SHOW(ldexp(3, -1075)); SHOW(ldexp(1, 1024)); SHOW(fma(0.1, 10, -1)); SHOW(fmaf(0.1f, 10, -1)); SHOW(fma(DBL_MAX, 2, -DBL_MAX));

    SHOW(exp(1)); SHOW(exp(-745)); SHOW(exp(709.78)); SHOW(exp(710)); SHOW(exp(-INFINITY)); SHOW(expf(100));
    SHOW(log(10)); SHOW(log(1)); SHOW(log(1 + DBL_EPSILON)); SHOW(log(DBL_TRUE_MIN)); SHOW(log(0)); SHOW(log(-1));
    SHOW(log2(1024)); SHOW(log2(3)); SHOW(log2(-1)); SHOW(log10(1e15)); SHOW(log10(0.001)); SHOW(log10(-1)); SHOW(logf(2));
    SHOW(pow(2, 0.5)); SHOW(pow(10, 22)); SHOW(pow(3, 33)); SHOW(pow(-2, 3)); SHOW(pow(2, -1074)); SHOW(pow(1.0000001, 7e9));
    SHOW(pow(-1, 0.5)); SHOW(pow(-0.0, -3)); SHOW(pow(NAN, 0)); SHOW(pow(-1, INFINITY)); SHOW(pow(10, 400)); SHOW(powf(2, 10));

    SHOW(sin(1)); SHOW(sin(-0.0)); SHOW(sin(3.141592653589793)); SHOW(sin(1e22)); SHOW(sin(DBL_MAX)); SHOW(sin(INFINITY));
    SHOW(cos(1)); SHOW(cos(1.5707963267948966)); SHOW(cos(1e300)); SHOW(cosf(1e30f));
    SHOW(tan(1)); SHOW(tan(1.5707963267948966)); SHOW(tan(-1e100));
    SHOW(asin(0.5)); SHOW(asin(-1)); SHOW(asin(2)); SHOW(acos(-1)); SHOW(acos(0.9999999999)); SHOW(acos(1));
    SHOW(atan(1)); SHOW(atan(-INFINITY)); SHOW(atan2(-0.0, -0.0)); SHOW(atan2(INFINITY, -INFINITY)); SHOW(atan2(3, -4));
    printf("%d %d %d\n", isnan(NAN) != 0, isinf(-INFINITY) != 0, isinf(DBL_MAX));
    return 0;
}
