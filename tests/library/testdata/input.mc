#include <stdio.h>

int main(void) {
    int a, b, used;
    double x;
    float y;
    char word[16], line[8];
    printf("%d\n", scanf("%d %i %lf %f %15[a-z]%n", &a, &b, &x, &y, word, &used));
    printf("%d %d %g %g %s %d\n", a, b, x, y, word, used);
    printf("%d\n", scanf("%d", &a));
    printf("%c\n", getchar());
    ungetc('!', stdin);
    while (fgets(line, sizeof line, stdin))
        printf("[%s]", line);
    printf("\n%d %d\n", feof(stdin), ferror(stdin));
    printf("%d %d\n", getchar(), scanf("%d", &a));

    printf("%d\n", sscanf("2027-01-02T08", "%4d-%*d-%2d", &a, &b));
    printf("%d %d %d %d\n", a, b, sscanf("", "%d", &a), sscanf("x", "%d", &a));
    return 0;
}
