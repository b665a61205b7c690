// A program may use the library's names for its own ends, and declare the rest itself.
int printf(const char *, ...);
int puts(const char *);
int sscanf(const char *, const char *, ...);
void *calloc(unsigned long, unsigned long);
void *fopen(const char *, const char *);
int fputs(const char *, void *);
int fclose(void *);
double pow(double, double);

int round = 3;
double exp = 0.5;
int stdout = 4;

int remove(int n) { return n - 1; }
int strlen(int n) { return n + 1; }
int malloc(int n) { return 2 * n; }
int log(int n) { return -n; }
int strtol(void) { return 7; }
void exit(int status) { printf("not leaving with %d\n", status); }

int main(void) {
    int *numbers = calloc(2, sizeof(int));
    sscanf("41", "%d", numbers);
    printf("%d %d %d %d %d %d\n", round, stdout, remove(1), strlen(numbers[0]), malloc(4), log(strtol()));
    printf("%s %g\n", "root", pow(16, exp));
    void *file = fopen("own.txt", "w");
    fputs("text", file);
    puts(fclose(file) == 0 ? "closed" : "failed");
    exit(1);
    return 0;
}
