// Between doubles and integers scaled by a power of two.
#include <minic/math.h>

// Returns the m in [2^52, 2^53) for which |x| = m * 2^*exponent. x is finite and not zero.
unsigned long __decompose(double x, int *exponent) {
    int subnormal = __builtin_fabs(x) < 0x1p-1022;
    unsigned long bits = bits_of(subnormal ? x * 0x1p64 : x) & ~SIGN_BIT;
    *exponent = (int)(bits >> 52) - 1075 - 64 * subnormal;
    return bits % HIDDEN_BIT + HIDDEN_BIT;
}

// Rounds mantissa * 2^exponent, or a little more if inexact, to the nearest double, or with
// as_float to the nearest float. The mantissa's top bit is set. Sets errno on overflow, and
// when digits are lost to underflow.
double __compose(unsigned long mantissa, long exponent, int inexact, int as_float) {
    int precision = as_float ? 24 : 53, greatest = as_float ? 127 : 1023;
    long top = exponent + 63;                                 // the weight of the top bit
    long lost = top < 1 - greatest ? 1 - greatest - top : 0; // bits that a subnormal lacks
    if (top > greatest || lost > precision)
        return __range_error(top > 0 ? INFINITE : 0);

    int kept_bits = precision - (int)lost;
    unsigned long kept = mantissa >> 1 >> (63 - kept_bits), rest = mantissa << kept_bits | inexact;
    kept += rest > SIGN_BIT || (rest == SIGN_BIT && kept & 1);
    int rounds_to_normal = lost == 1 && ~mantissa >> (63 - precision) == 0; // even at full precision
    if (lost && rest && !rounds_to_normal)
        __errno = ERANGE;
    if (top == greatest && kept >> precision)
        return __range_error(INFINITE);
    return times_power_of_two((double)(long)kept, top + 1 - kept_bits);
}
