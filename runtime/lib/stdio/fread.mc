#include <minic/memory.h>
#include <minic/stream.h>

// Reads up to size bytes, stopping after a newline if one_line is set. Returns how many.
static size_t read_bytes(FILE *stream, char *to, size_t size, int one_line) {
    struct input *input = &stream->input;
    const char *newline = NULL;
    size_t done = 0;
    while (done < size && !newline && (input->next != input->end || __refill(input) != EOF)) {
        const char *from = (const char *)input->next;
        size_t count = input->end - input->next;
        if (count > size - done)
            count = size - done;
        if (one_line && (newline = __memchr(from, '\n', count)))
            count = newline + 1 - from;
        __memcpy(to + done, from, count);
        input->next += count;
        done += count;
    }
    return done;
}

size_t fread(void *to, size_t size, size_t count, FILE *stream) {
    size_t done = read_bytes(stream, to, size * count, 0);
    return done == 0 ? 0 : done == size * count ? count : done / size;
}

char *fgets(char *line, int size, FILE *stream) {
    if (size <= 0)
        return NULL;
    size_t done = read_bytes(stream, line, size - 1, 1);
    if (done == 0 && size > 1)
        return NULL;
    line[done] = '\0';
    return line;
}
