// What ISO C does not promise, and programs written for glibc rely on. The recorded output is glibc's.
#include <ctype.h>
#include <locale.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>
#include <wchar.h>

#ifndef M_PI
#define M_PI 3.14
#endif

static void macros(void) {
    printf("%.15f\n", M_PI);
#ifdef CLOCK_MONOTONIC
    puts("a monotonic clock");
#endif
#if __WORDSIZE == 64
    puts("words of 64 bits");
#endif
}

static void negative_chars(void) {
    for (volatile int c = -128; c < 0; c += c < -3 ? 25 : 1)
        printf("%d: %d %d\n", c, tolower(c), toupper(c));
}

static void long_pushback(void) {
    FILE *file = tmpfile();
    fputs("abc", file);
    rewind(file);
    getc(file);
    int pushed = 0, same = 0;
    while (pushed < 1000 && ungetc(pushed % 256, file) != EOF)
        pushed++;
    for (int i = pushed - 1; i >= 0; i--)
        same += getc(file) == i % 256;
    printf("%d %d %c\n", pushed, same, getc(file));
    fclose(file);
}

static void conversions(void) {
    int number = 0, taken = 0;
    printf("[%I4d] [%Zu]\n", 7, (size_t)1 << 40);
    printf("[%2$I4d] [%1$Zu]\n", (size_t)1 << 40, 7);
    sscanf("56", "%Id", &number);
    setlocale(LC_ALL, "C.UTF-8");
    wchar_t letter = 0, word[4] = L"";
    int count = sscanf("é€uro", "%C%3S", &letter, word);
    printf("%d %d %lc %ls\n", number, count, letter, word);
    sscanf("é€ñx", "%*lc%*2ls%n", &taken);
    printf("%d\n", taken);
}

int main(void) {
    macros();
    negative_chars();
    long_pushback();
    conversions();
}
