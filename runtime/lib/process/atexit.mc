#include <minic/heap.h>

struct handler {
    void (*run)(void);
    struct handler *next;
};

static struct handler *newest;

// Each handler leaves the list before it runs, since it may call atexit or exit.
static void run_handlers(void) {
    while (newest) {
        struct handler *handler = newest;
        newest = handler->next;
        handler->run();
    }
}

int atexit(void (*run)(void)) {
    struct handler *handler = __malloc(sizeof *handler);
    if (!handler)
        return -1;
    handler->run = run;
    handler->next = newest;
    newest = handler;
    __run_exit_handlers = run_handlers;
    return 0;
}
