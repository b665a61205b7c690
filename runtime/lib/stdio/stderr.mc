#include <minic/stream.h>

static char stderr_buffer[BUFFER_SIZE];
FILE __stderr = {.buffer = stderr_buffer, .descriptor = 2, .flags = CAN_WRITE | UNBUFFERED};
FILE *stderr = &__stderr;
