#include <minic/math.h>

// Long division of the mantissas, eleven bits at a time: as many as a 64-bit word has to spare.
static double modulo(double x, double y) {
    if (x != x || y != y)
        return x + y;
    if (y == 0 || !is_finite(x))
        return __domain_error(NEGATIVE_NAN);
    if (__builtin_fabs(x) < __builtin_fabs(y))
        return x;

    int exponent, y_exponent;
    unsigned long rest = __decompose(x, &exponent), divisor = __decompose(y, &y_exponent);
    int left = exponent - y_exponent;
    for (; left > 11; left -= 11)
        rest = (rest << 11) % divisor;
    rest = (rest << left) % divisor;
    return with_sign(times_power_of_two((double)(long)rest, y_exponent), x);
}

double fmod(double x, double y) { return modulo(x, y); }
float fmodf(float x, float y) { return (float)modulo(x, y); }
