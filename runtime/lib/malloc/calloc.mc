#include <minic/heap.h>

void __memset(char *to, int byte, size_t size);

void *calloc(size_t count, size_t size) {
    if ((count | size) >> 32 && size && count > (size_t)-1 / size) {
        __errno = ENOMEM;
        return NULL;
    }
    void *block = __malloc(count * size);
    if (block && !(IS_LARGE(block) && MAPPING_OF(block)->is_zero))
        __memset(block, 0, count * size);
    return block;
}
