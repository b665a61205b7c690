#include <minic/classes.h>

int isalnum(int c) { return IS_ALNUM(c); }
int isalpha(int c) { return IS_ALPHA(c); }
int isblank(int c) { return IS_BLANK(c); }
int iscntrl(int c) { return IS_CNTRL(c); }
int isdigit(int c) { return IS_DIGIT(c); }
int isgraph(int c) { return IS_GRAPH(c); }
int islower(int c) { return IS_LOWER(c); }
int isprint(int c) { return IS_PRINT(c); }
int ispunct(int c) { return IS_PUNCT(c); }
int isspace(int c) { return IS_SPACE(c); }
int isupper(int c) { return IS_UPPER(c); }
int isxdigit(int c) { return IS_XDIGIT(c); }

// As in glibc, a negative char other than EOF stands for its byte.
#define AS_BYTE(c) (BETWEEN(c, -128, -2) ? (c) + 256 : (c))

int tolower(int c) { return IS_UPPER(c) ? TO_LOWER(c) : AS_BYTE(c); }
int toupper(int c) { return IS_LOWER(c) ? TO_UPPER(c) : AS_BYTE(c); }
