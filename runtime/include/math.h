#pragma once

typedef float float_t;
typedef double double_t;

#define HUGE_VAL (1.0 / 0.0)
#define HUGE_VALF (1.0F / 0.0F)
#define INFINITY (1.0F / 0.0F)
#define NAN (0.0F / 0.0F)

int __isnan(double);
int __isinf(double);
#define isnan(x) __isnan(x)
#define isinf(x) __isinf(x)

double sqrt(double);
double fabs(double);
double floor(double);
double ceil(double);
double trunc(double);
double round(double);
double fmod(double, double);
double fmin(double, double);
double fmax(double, double);
double copysign(double, double);
double ldexp(double, int);
double frexp(double, int *);
double fma(double, double, double);
double exp(double);
double log(double);
double log2(double);
double log10(double);
double pow(double, double);
double sin(double);
double cos(double);
double tan(double);
double asin(double);
double acos(double);
double atan(double);
double atan2(double, double);

float sqrtf(float);
float fabsf(float);
float floorf(float);
float ceilf(float);
float truncf(float);
float roundf(float);
float fmodf(float, float);
float fminf(float, float);
float fmaxf(float, float);
float copysignf(float, float);
float ldexpf(float, int);
float frexpf(float, int *);
float fmaf(float, float, float);
float expf(float);
float logf(float);
float log2f(float);
float log10f(float);
float powf(float, float);
float sinf(float);
float cosf(float);
float tanf(float);
float asinf(float);
float acosf(float);
float atanf(float);
float atan2f(float, float);
