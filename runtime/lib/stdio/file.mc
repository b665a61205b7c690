// Opening, closing, positioning and removing files.
#include <errno.h>
#include <minic/heap.h>
#include <minic/stream.h>

enum { O_RDONLY = 0, O_WRONLY = 1, O_RDWR = 2, O_CREAT = 0100, O_EXCL = 0200, O_TRUNC = 01000, O_APPEND = 02000 };

// Turns the kernel's result into C's: -1 and errno for a failure.
static long checked(long result) {
    if (result >= 0)
        return result;
    __errno = (int)-result;
    return -1;
}

// Sets the stream's flags from fopen's mode, and returns the kernel's, or -EINVAL.
static int parse_mode(const char *mode, FILE *stream) {
    int options = 0;
    switch (*mode) {
    case 'r':
        stream->flags |= CAN_READ;
        break;
    case 'w':
        stream->flags |= CAN_WRITE;
        options = O_CREAT | O_TRUNC;
        break;
    case 'a':
        stream->flags |= CAN_WRITE | APPENDS;
        options = O_CREAT | O_APPEND;
        break;
    default:
        return -EINVAL;
    }
    while (*++mode) {
        if (*mode == '+')
            stream->flags |= CAN_READ | CAN_WRITE;
        if (*mode == 'x')
            options |= O_EXCL;
    }
    return options | (!(stream->flags & CAN_WRITE) ? O_RDONLY : stream->flags & CAN_READ ? O_RDWR : O_WRONLY);
}

FILE *fopen(const char *path, const char *mode) {
    FILE *stream = __malloc(sizeof *stream + PUSHBACK_SIZE + BUFFER_SIZE);
    if (!stream)
        return NULL;
    *stream = (FILE){.input.refill = __refill, .buffer = (char *)(stream + 1) + PUSHBACK_SIZE, .flags = ALLOCATED};
    int options = parse_mode(mode, stream);
    stream->descriptor = (int)checked(options < 0 ? options : __builtin_syscall(SYS_OPEN, path, options, 0666));
    if (stream->descriptor < 0) {
        __free(stream);
        return NULL;
    }
    if ((stream->flags & (APPENDS | CAN_READ)) == APPENDS)
        __builtin_syscall(SYS_LSEEK, stream->descriptor, 0, SEEK_END);
    return stream;
}

int fclose(FILE *stream) {
    int result = __flush(stream);
    result |= (int)checked(__builtin_syscall(SYS_CLOSE, stream->descriptor));
    if (stream->flags & HAS_WRITTEN) {
        FILE **link = &__output_streams;
        while (*link != stream)
            link = &(*link)->next_output;
        *link = stream->next_output;
    }
    if (stream->flags & ALLOCATED)
        __free(stream);
    else
        *stream = (FILE){.input.refill = __refill, .descriptor = -1}; // a standard stream, which now refuses everything
    return result;
}

int fseek(FILE *stream, long offset, int whence) {
    if (whence < SEEK_SET || whence > SEEK_END)
        return (int)checked(-EINVAL);
    if (__flush(stream))
        return -1;
    if (whence == SEEK_CUR)
        offset -= stream->input.end - stream->input.next;
    if (checked(__builtin_syscall(SYS_LSEEK, stream->descriptor, offset, whence)) < 0)
        return -1;
    stream->input.next = stream->input.end;
    stream->flags &= ~AT_END;
    return 0;
}

long ftell(FILE *stream) {
    long unwritten = stream->write_next ? stream->write_next - stream->buffer : 0;
    int whence = unwritten && stream->flags & APPENDS ? SEEK_END : SEEK_CUR;
    long position = checked(__builtin_syscall(SYS_LSEEK, stream->descriptor, 0, whence));
    return position < 0 ? -1 : position + unwritten - (stream->input.end - stream->input.next);
}

int remove(const char *path) {
    long result = __builtin_syscall(SYS_UNLINK, path);
    return (int)checked(result == -EISDIR ? __builtin_syscall(SYS_RMDIR, path) : result);
}
