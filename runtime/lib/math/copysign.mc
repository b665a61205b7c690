#include <minic/math.h>

double copysign(double magnitude, double sign) { return with_sign(magnitude, sign); }
float copysignf(float magnitude, float sign) { return (float)with_sign(magnitude, sign); }
