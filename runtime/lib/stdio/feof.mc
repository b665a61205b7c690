#include <minic/stream.h>

int feof(FILE *stream) {
    return (stream->flags & AT_END) != 0;
}

int ferror(FILE *stream) {
    return (stream->flags & HAS_ERROR) != 0;
}
