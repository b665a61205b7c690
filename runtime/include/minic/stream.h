// Private to the library: what a FILE is, and how to write to one.
#pragma once

#include <minic/system.h>

typedef struct _IO_FILE FILE;

#define EOF (-1)
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2

enum {
    BUFFER_SIZE = 16384,
    PUSHBACK_SIZE = 4096, // room before a stream's buffer, for ungetc
};

enum stream_flag {
    CAN_READ = 1,
    CAN_WRITE = 2,
    APPENDS = 4,
    LINE_BUFFERED = 8,
    UNBUFFERED = 16,  // output is buffered only within one call, and input is not read ahead
    IN_MEMORY = 32,   // sprintf's target: what does not fit is dropped
    HAS_WRITTEN = 64, // the stream is in the list __output_streams
    AT_END = 128,     // what feof reports
    HAS_ERROR = 256,  // what ferror reports
    CALL_FAILED = 512, // the output call now running has met an error
    ALLOCATED = 1024,  // made by fopen
    BUFFERING_CHOSEN = 2048, // by setvbuf, or at the first output
};

// Bytes waiting to be read. When there are none, refill gets more and returns the
// first without taking it, or EOF.
struct input {
    unsigned char *next, *end;
    int (*refill)(struct input *);
};

// The buffer holds input or output, never both. While the stream is not writing,
// write_next and write_end are null. Stored IR has getc and putc inlined, so add members only at the end.
struct _IO_FILE {
    struct input input; // scanf sets its refill function
    char *write_next, *write_end;
    char *buffer;
    size_t written; // bytes ever given to __put, from which printf works out its result
    int descriptor;
    int flags;
    FILE *next_output;
    char *searched; // the output before this holds no newline
};

// A program may assign to these. Should it define such a name itself, the library's is renamed.
extern FILE *stdin, *stdout, *stderr;
extern FILE __stdout;
extern FILE *__output_streams;

// An output call is any number of __put, then one __end_output.
void __put(FILE *stream, const char *bytes, size_t size);
int __end_output(FILE *stream);
int __flush(FILE *stream);
int __flush_all(void);
int __fail(FILE *stream, int error);
