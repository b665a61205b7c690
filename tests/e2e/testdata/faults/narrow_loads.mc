// Checks loads whose sign may be left unextended, and a memcmp that becomes two loads.
#include <stdio.h>
#include <string.h>

signed char chars[] = {-128, -1, 0, 1, 127}, char_copy;
short shorts[] = {-32768, -129, -1, 127, 383}, short_copy;

__attribute__((noinline)) static int copy_and_test(int i) {
    char_copy = chars[i];
    short_copy = shorts[i];
    return (chars[i] == 127) + 2 * (shorts[i] == 127);
}

__attribute__((noinline)) static int widen_and_test(int i) {
    short_copy = chars[i];
    return (chars[i] == -1) + 2 * (shorts[i] == -129);
}

__attribute__((noinline)) static void compare(const char *p, const char *q) {
    printf("%d%d%d%d%d %d\n", !memcmp(p, q, 1), !memcmp(p, q, 2), !memcmp(p, q, 4), !memcmp(p, q, 8),
           memcmp(p, "\xff" "bcd", 4) != 0, memcmp(p, q, 4) < 0);
}

int main(void) {
    for (volatile int i = 0; i < 5; i++) {
        int found = copy_and_test(i);
        printf("%d %d %d ", found, char_copy, short_copy);
        found = widen_and_test(i);
        printf("%d %d\n", found, short_copy);
    }
    for (volatile int i = 0; i <= 8; i++) {
        char text[] = "\xff" "bcdefgh";
        text[i] ^= 0x80;
        compare(text, "\xff" "bcdefgh");
    }
    return 0;
}
