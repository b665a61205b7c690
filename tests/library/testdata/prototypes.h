// Lets gcc check the library's definitions against the public headers.
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#undef isnan
#undef isinf

long __builtin_syscall(long number, ...);
