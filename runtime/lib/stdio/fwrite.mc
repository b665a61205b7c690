#include <minic/stream.h>

size_t fwrite(const void *from, size_t size, size_t count, FILE *stream) {
    __put(stream, from, size * count);
    return __end_output(stream) || size == 0 ? 0 : count;
}
