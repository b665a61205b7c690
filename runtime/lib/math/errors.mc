#include <minic/math.h>

double __domain_error(unsigned long nan) {
    __errno = EDOM;
    return from_bits(nan);
}

double __range_error(double result) {
    __errno = ERANGE;
    return result;
}

// Rounds a double function's result for its float form.
float __narrow(double result) {
    float narrow = (float)result;
    if (narrow == 0 ? result != 0 : !is_finite(narrow) && is_finite(result))
        __errno = ERANGE;
    return narrow;
}
