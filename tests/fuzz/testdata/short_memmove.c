// A memmove of a constant size, which the optimiser sees through, still allows overlap.
#include <stdio.h>
#include <string.h>

char text[32] = "abcdefghijklmnopqrstuvwxyz";

int main(void) {
    memmove(text + 1, text, 11);
    puts(text);
}
