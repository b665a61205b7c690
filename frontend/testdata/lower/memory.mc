struct pair { char tag; double value; };
extern _Noreturn void stop(const char *);
static int unused(void) { return 1; }
static const short table[4] = {1, 2};
const short *second = table + 1;

struct pair update(struct pair *p, int i) {
    volatile int seen = i;
    if (!p) stop("null");
    p[1].tag = table[seen];
    struct pair result = {.value = p->value};
    return result;
}
