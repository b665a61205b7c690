// A random walk of operations on one file.
#include "random.h"

static char buffer[40000];

static void read_some(FILE *file, int size) {
    switch (below(4)) {
    case 0:
        size = (int)fread(buffer, 1, size, file);
        printf(" fread %d %x", size, checksum(buffer, size));
        break;
    case 1:
        printf(" fgets %s", fgets(buffer, 1 + size % 60, file) ? buffer : "none");
        break;
    case 2:
        printf(" ungetc %d", ungetc(getc(file), file));
        break;
    default:
        printf(" fgetc %d", fgetc(file));
    }
}

static void write_some(FILE *file, int size) {
    for (int i = 0; i < size; i++)
        buffer[i] = "abcdefghijklmno\n"[below(16)];
    switch (below(3)) {
    case 0: printf(" fwrite %zu", fwrite(buffer, 1, size, file)); break;
    case 1: printf(" fprintf %d", fprintf(file, "%d %.*s", size, size, buffer)); break;
    default: printf(" fputc %d", fputc('A' + size % 26, file));
    }
}

static void one_case(void) {
    static const char *const modes[] = {"r", "rb", "r+", "w", "w+", "a", "ab+", "wx"};
    if (below(8))
        return;
    const char *mode = PICK(modes);
    FILE *file = fopen("walk.txt", mode);
    printf("%s: %s\n", mode, file ? "open" : strerror(errno));
    if (!file)
        return;
    // C asks for a seek between reading and writing.
    for (int run = below(5); run > 0; run--) {
        int writes = strchr(mode, '+') ? below(2) : *mode != 'r';
        for (int i = below(4); i > 0; i--)
            (writes ? write_some : read_some)(file, below(10) ? below(100) : below(sizeof buffer));
        printf(" at %ld, end %d, error %d\n", ftell(file), feof(file), ferror(file));
        int whence = below(3);
        if (fseek(file, below(120) - 100 * (whence != SEEK_SET), whence))
            printf("no seek %d\n", fseek(file, 0, SEEK_SET));
    }
    printf("fclose %d\n", fclose(file));
    if (!below(10))
        printf("remove %d\n", remove("walk.txt"));
}
