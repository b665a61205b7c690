// Buffered input, and stdin.
#include <minic/stream.h>

static char stdin_buffer[PUSHBACK_SIZE + BUFFER_SIZE];
FILE __stdin = {.input.refill = __refill, .buffer = stdin_buffer + PUSHBACK_SIZE, .descriptor = 0, .flags = CAN_READ};
FILE *stdin = &__stdin;

// The refill function of every FILE, whose input is its first member.
int __refill(struct input *input) {
    FILE *stream = (FILE *)input;
    if (!(stream->flags & CAN_READ))
        return __fail(stream, EBADF);
    if (stream->flags & AT_END || __flush(stream))
        return EOF;
    if (stream == &__stdin)
        __flush(&__stdout); // so that a prompt shows before the program waits
    long count = __builtin_syscall(SYS_READ, stream->descriptor, stream->buffer, BUFFER_SIZE);
    if (count < 0)
        return __fail(stream, (int)-count);
    if (count == 0) {
        stream->flags |= AT_END;
        return EOF;
    }
    input->next = (unsigned char *)stream->buffer;
    input->end = input->next + count;
    return *input->next;
}

static inline int get_byte(struct input *input) {
    if (input->next == input->end && __refill(input) == EOF)
        return EOF;
    return *input->next++;
}

int fgetc(FILE *stream) {
    return get_byte(&stream->input);
}

int getc(FILE *stream) {
    return get_byte(&stream->input);
}

int getchar(void) {
    return get_byte(&__stdin.input);
}

int ungetc(int byte, FILE *stream) {
    struct input *input = &stream->input;
    if (byte == EOF || !(stream->flags & CAN_READ) || (stream->write_next && __flush(stream)))
        return EOF;
    if (input->next == input->end)
        input->next = input->end = (unsigned char *)stream->buffer + BUFFER_SIZE;
    if (input->next == (unsigned char *)stream->buffer - PUSHBACK_SIZE)
        return EOF;
    stream->flags &= ~AT_END;
    return *--input->next = (unsigned char)byte;
}
