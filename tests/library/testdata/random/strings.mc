// The functions of <string.h> at every alignment and across page boundaries.
#include "random.h"

enum { AREA = 1024 };

static char *left_area, *right_area;

static int sign(int n) {
    return (n > 0) - (n < 0);
}

static long offset(const void *found, const char *base) {
    return found ? (const char *)found - base : -1;
}

static void search(const char *a, const char *b, int byte, size_t size) {
    printf("%zu %d %d %d %d", strlen(a), sign(strcmp(a, b)), sign(strcoll(a, b)), sign(strncmp(a, b, size)), sign(memcmp(a, b, size)));
    printf(" %ld %ld %ld", offset(strchr(a, byte), a), offset(strrchr(a, byte), a), offset(memchr(a, byte, size), a));
    const char *tail = b + below((int)strlen(b) + 1);
    printf(" %ld %ld %zu %zu\n", offset(strstr(a, tail), a), offset(strpbrk(a, tail), a), strspn(a, tail), strcspn(a, tail));
}

static void change(char *a, const char *b, int byte, size_t size) {
    char *to = left_area + below(400);
    switch (below(8)) {
    case 0: printf("memcpy %ld", offset(memcpy(to, b, size), to)); break;
    case 1: printf("memmove %ld", offset(memmove(to, a, size), to)); break;
    case 2: printf("memset %ld", offset(memset(to, byte, size), to)); break;
    case 3: printf("strcpy %ld", offset(strcpy(to, b), to)); break;
    case 4: printf("strncpy %ld", offset(strncpy(to, b, size), to)); break;
    case 5: printf("strcat %ld", offset(strcat(a, b), a)); break;
    case 6: printf("strncat %ld", offset(strncat(a, b, size), a)); break;
    default:
        for (char *token = strtok(a, "b\x80"); token; token = strtok(NULL, "b\x80"))
            printf("%ld ", offset(token, a));
    }
    printf(" %x\n", checksum(left_area, AREA));
}

static void one_case(void) {
    if (!left_area) {
        left_area = (char *)aligned_alloc(4096, 8192) + 4096 - 256;
        right_area = (char *)aligned_alloc(4096, 8192) + 4096 - 256;
    }
    static const char alphabet[] = "ab\x80\x01\xff`";
    int variety = 1 + below(6), length = below(2) ? below(20) : below(300);
    for (int i = 0; i < AREA; i++) {
        left_area[i] = alphabet[below(variety)];
        right_area[i] = 'r';
    }
    char *a = left_area + below(300), *b = right_area + below(300);
    a[length] = '\0';
    for (int i = 0; i <= length; i++)
        b[i] = a[i];
    if (length > 0 && below(4)) {
        int index = below(length);
        b[index] = alphabet[below(7)];
    }
    int byte = alphabet[below(7)];
    size_t size = below(length + 10);
    search(a, b, byte, size);
    change(a, b, byte, size);
}
