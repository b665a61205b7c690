// Constants, so that a program can declare these names itself. Where glibc has a macro, so that
// #ifdef M_PI holds, the macro stands for its own name.
#pragma once

#ifndef M_E
static const double M_E = 2.718281828459045;
#ifndef __STRICT_ANSI__
#define M_E M_E
#endif
#endif
#ifndef M_LOG2E
static const double M_LOG2E = 1.4426950408889634;
#ifndef __STRICT_ANSI__
#define M_LOG2E M_LOG2E
#endif
#endif
#ifndef M_LOG10E
static const double M_LOG10E = 0.4342944819032518;
#ifndef __STRICT_ANSI__
#define M_LOG10E M_LOG10E
#endif
#endif
#ifndef M_LN2
static const double M_LN2 = 0.6931471805599453;
#ifndef __STRICT_ANSI__
#define M_LN2 M_LN2
#endif
#endif
#ifndef M_LN10
static const double M_LN10 = 2.302585092994046;
#ifndef __STRICT_ANSI__
#define M_LN10 M_LN10
#endif
#endif
#ifndef M_PI
static const double M_PI = 3.141592653589793;
#ifndef __STRICT_ANSI__
#define M_PI M_PI
#endif
#endif
#ifndef M_PI_2
static const double M_PI_2 = 1.5707963267948966;
#ifndef __STRICT_ANSI__
#define M_PI_2 M_PI_2
#endif
#endif
#ifndef M_PI_4
static const double M_PI_4 = 0.7853981633974483;
#ifndef __STRICT_ANSI__
#define M_PI_4 M_PI_4
#endif
#endif
#ifndef M_1_PI
static const double M_1_PI = 0.3183098861837907;
#ifndef __STRICT_ANSI__
#define M_1_PI M_1_PI
#endif
#endif
#ifndef M_2_PI
static const double M_2_PI = 0.6366197723675814;
#ifndef __STRICT_ANSI__
#define M_2_PI M_2_PI
#endif
#endif
#ifndef M_2_SQRTPI
static const double M_2_SQRTPI = 1.1283791670955126;
#ifndef __STRICT_ANSI__
#define M_2_SQRTPI M_2_SQRTPI
#endif
#endif
#ifndef M_SQRT2
static const double M_SQRT2 = 1.4142135623730951;
#ifndef __STRICT_ANSI__
#define M_SQRT2 M_SQRT2
#endif
#endif
#ifndef M_SQRT1_2
static const double M_SQRT1_2 = 0.7071067811865476;
#ifndef __STRICT_ANSI__
#define M_SQRT1_2 M_SQRT1_2
#endif
#endif
