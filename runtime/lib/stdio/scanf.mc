// The scanf family.
#include <minic/directive.h>
#include <minic/input.h>
#include <stdarg.h>

enum outcome { MATCHED, MISMATCHED, INPUT_ENDED };

// Reads what follows "%[". Returns what follows the "]", or NULL if that is missing.
static const char *parse_set(const char *format, unsigned long *set) {
    int negated = *format == '^';
    const unsigned char *first = (const unsigned char *)format + negated, *next = first;
    set[0] = set[1] = set[2] = set[3] = 0;
    for (; *next != ']' || next == first; next++) {
        if (!*next)
            return NULL;
        int is_range = *next == '-' && next != first && next[1] != ']' && next[-1] <= next[1];
        for (int c = next[-is_range]; c <= next[is_range]; c++)
            set[c / 64] |= 1UL << c % 64;
    }
    for (int i = 0; i < 4 && negated; i++)
        set[i] = ~set[i];
    return (const char *)next + 1;
}

static const char *parse_number(const char *next, long *number) {
    for (*number = 0; digit_value(*next) < 10; next++)
        if (*number < ANY_WIDTH / 16)
            *number = *number * 10 + (*next - '0');
    return next;
}

// Returns the next argument, or for a position such as that of %2$d, the one so many ahead.
static void *target_at(long position, va_list arguments) {
    if (position == 0)
        return va_arg(arguments, void *);
    va_list ahead;
    va_copy(ahead, arguments);
    void *target = NULL;
    for (; position > 0; position--)
        target = va_arg(ahead, void *);
    va_end(ahead);
    return target;
}

// Reads what follows a '%'. Returns the rest of the format, or NULL if it is malformed.
static const char *parse_directive(const char *next, struct directive *directive, va_list arguments) {
    long position, width;
    const char *after_number = parse_number(next, &position);
    if (*after_number == '$')
        next = after_number + 1;
    else
        position = 0;
    int dropped = 0;
    for (; *next == '*' || *next == '\'' || *next == 'I'; next++) // no locale has groups, or its own digits
        dropped |= *next == '*';
    next = parse_number(next, &width);
    directive->allocates = *next == 'm';
    next += directive->allocates;
    directive->size = 4;
    for (; *next == 'h' && directive->size > 1; next++)
        directive->size /= 2;
    for (; *next == 'l' || *next == 'z' || *next == 'j' || *next == 't' || *next == 'L' || *next == 'q'; next++)
        directive->size = 8;
    directive->letter = *next++;
    if (!directive->letter)
        return NULL;
    if (directive->letter == 'C' || directive->letter == 'S') { // POSIX's names for %lc and %ls
        directive->letter = directive->letter == 'C' ? 'c' : 's';
        directive->size = 8;
    }
    directive->width = width ? width : directive->letter == 'c' ? 1 : ANY_WIDTH;
    directive->target = dropped || directive->letter == '%' ? NULL : target_at(position, arguments);
    return directive->letter == '[' ? parse_set(next, directive->set) : next;
}

static void store_integer(void *target, int size, unsigned long value) {
    if (!target)
        return;
    switch (size) {
    case 1: *(char *)target = (char)value; break;
    case 2: *(short *)target = (short)value; break;
    case 4: *(int *)target = (int)value; break;
    default: *(unsigned long *)target = value; break;
    }
}

static void scan_text(struct field *field, const struct directive *directive) {
    char *target = directive->target;
    if (directive->size == 8 || (target && directive->allocates)) {
        __scan_rare(field, directive);
        return;
    }
    for (int c; accepts(directive, c = peek(field)); take(field))
        if (target)
            target[field->taken] = (char)c;
    field->valid = field->taken;
    if (target && field->valid && directive->letter != 'c')
        target[field->taken] = '\0';
}

static void scan_integer(struct field *field, const struct directive *directive) {
    char letter = directive->letter;
    unsigned base = letter == 'd' || letter == 'u' ? 10 : letter == 'i' ? 0 : letter == 'o' ? 8 : 16;
    unsigned long value = 0;
    if (letter == 'p' && peek(field) == '(')
        field->valid = __scan_word(field, "(nil)");
    else
        value = __scan_integer(field, base, letter == 'd' || letter == 'i');
    if (field->valid)
        store_integer(directive->target, letter == 'p' ? 8 : directive->size, value);
}

static enum outcome match(struct field *all, char byte) {
    int c = peek(all);
    if (c != (unsigned char)byte)
        return c == EOF ? INPUT_ENDED : MISMATCHED;
    take(all);
    return MATCHED;
}

static enum outcome convert(struct field *all, const struct directive *directive) {
    if (directive->letter == 'n') {
        store_integer(directive->target, directive->size, all->taken);
        return MATCHED;
    }
    if (directive->letter != 'c' && directive->letter != '[')
        __skip_spaces(all);
    if (peek(all) == EOF)
        return INPUT_ENDED;

    struct field field = FIELD(all->input, directive->width);
    switch (directive->letter) {
    case '%':
        return match(all, '%');
    case 'c': case 's': case '[':
        scan_text(&field, directive);
        break;
    case 'd': case 'i': case 'u': case 'o': case 'x': case 'X': case 'p':
        scan_integer(&field, directive);
        break;
    case 'f': case 'F': case 'e': case 'E': case 'g': case 'G': case 'a': case 'A':
        __convert_float(&field, directive);
        break;
    }
    all->taken += field.taken;
    return field.valid ? MATCHED : MISMATCHED;
}

int __scan(struct input *input, const char *format, va_list arguments) {
    struct field all = FIELD(input, ANY_WIDTH);
    enum outcome outcome = MATCHED;
    int assigned = 0;
    while (*format && outcome == MATCHED) {
        char c = *format++;
        if (is_space(c)) {
            __skip_spaces(&all);
        } else if (c != '%') {
            outcome = match(&all, c);
        } else {
            struct directive directive;
            format = parse_directive(format, &directive, arguments);
            if (!format)
                break;
            outcome = convert(&all, &directive);
            assigned += outcome == MATCHED && directive.target && directive.letter != 'n';
        }
    }
    return outcome == INPUT_ENDED && assigned == 0 ? EOF : assigned;
}

int __isoc99_vfscanf(FILE *stream, const char *format, va_list arguments) {
    if (!(stream->flags & CAN_READ)) {
        __errno = EBADF;
        return EOF;
    }
    stream->input.refill = __refill;
    return __scan(&stream->input, format, arguments);
}

int __isoc99_vscanf(const char *format, va_list arguments) {
    return __isoc99_vfscanf(stdin, format, arguments);
}

int __isoc99_fscanf(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int assigned = __isoc99_vfscanf(stream, format, arguments);
    va_end(arguments);
    return assigned;
}

int __isoc99_scanf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int assigned = __isoc99_vfscanf(stdin, format, arguments);
    va_end(arguments);
    return assigned;
}
