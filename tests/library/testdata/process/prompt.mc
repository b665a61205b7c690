#include <stdio.h>

int main(void) {
    int number = 0;
    printf("a line\n");
    fputs("error ", stderr);
    printf("number? ");
    scanf("%d", &number);
    printf("twice %d\n", 2 * number);
    return 0;
}
