// Ends in the way that the argument names.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    fputs("unclosed", fopen("left.txt", "w"));
    printf("buffered");
    if (strcmp(argv[1], "abort") == 0)
        abort();
    assert(strcmp(argv[1], "assert") != 0);
    if (strcmp(argv[1], "exit") == 0)
        exit(7);
    if (!fopen("absent", "r"))
        perror("absent");
    return argc;
}
