#include <minic/memory.h>
#include <minic/stream.h>

void perror(const char *context) {
    const char *message = __error_message(__errno);
    if (context && *context) {
        __put(&__stderr, context, __strlen(context));
        __put(&__stderr, ": ", 2);
    }
    __put(&__stderr, message, __strlen(message));
    __put(&__stderr, "\n", 1);
    __end_output(&__stderr);
}
