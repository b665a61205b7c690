#include <errno.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    FILE *file = fopen("notes.txt", "w");
    for (int i = 0; i < 10000; i++)
        fprintf(file, "%d\n", i);
    printf("%ld\n", ftell(file));
    printf("%d\n", fgetc(file));
    printf("%d %s\n", ferror(file), strerror(errno));
    fclose(file);

    file = fopen("notes.txt", "r+");
    long sum = 0;
    for (int n; fscanf(file, "%d", &n) == 1;)
        sum += n;
    printf("%ld %d\n", sum, feof(file));
    fseek(file, 2, SEEK_SET);
    fputs("X", file);
    fflush(file);
    fseek(file, -3, SEEK_CUR);
    char bytes[8] = "";
    printf("%zu\n", fread(bytes, 2, 3, file));
    printf("%s%ld\n", bytes, ftell(file));
    fclose(file);

    file = fopen("notes.txt", "a+");
    fwrite("end", 1, 3, file);
    printf("%ld\n", ftell(file));
    fseek(file, -5, SEEK_END);
    printf("%zu\n", fread(bytes, 2, 4, file));
    fclose(file);

    printf("%d\n", remove("notes.txt"));
    printf("%d\n", fopen("notes.txt", "r") == NULL);
    printf("%s, %s\n", strerror(errno), strerror(-7));
    printf("%d\n", fopen("notes.txt", "q") == NULL && errno == EINVAL);

    file = fopen("/dev/full", "w");
    printf("%d\n", fputs("lost", file) >= 0);
    printf("%d\n", fclose(file) == EOF && errno == ENOSPC);
    return 0;
}
