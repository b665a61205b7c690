// printf, and the formatting of integers and strings.
#include <minic/format.h>

#define INT_MAX 2147483647

void __repeat(FILE *stream, char byte, long count) {
    for (; count > 0; count--)
        __put(stream, &byte, 1);
}

// Writes what precedes a field's body: padding, and the prefix (a sign or "0x").
// Returns the number of spaces that must follow the body.
long __begin_field(FILE *stream, const struct conversion *conversion, const char *prefix, long prefix_size, long body_size) {
    long padding = conversion->width - prefix_size - body_size;
    int style = conversion->flags & (LEFT_JUSTIFY | PAD_WITH_ZEROS);
    if (style == 0)
        __repeat(stream, ' ', padding);
    if (prefix_size)
        __put(stream, prefix, prefix_size);
    if (style == PAD_WITH_ZEROS)
        __repeat(stream, '0', padding);
    return style & LEFT_JUSTIFY ? padding : 0;
}

void __format_text(FILE *stream, struct conversion *conversion, const char *text, long size) {
    conversion->flags &= ~PAD_WITH_ZEROS;
    long padding = __begin_field(stream, conversion, "", 0, size);
    __put(stream, text, size);
    __repeat(stream, ' ', padding);
}

// Writes the digits of value, none for zero, so that they stop at end. Returns the first.
static char *integer_digits(char *end, unsigned long value, char letter) {
    if (letter == 'd' || letter == 'u') {
        for (; value; value /= 10)
            *--end = (char)('0' + value % 10);
        return end;
    }
    const char *alphabet = letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    int bits = letter == 'o' ? 3 : (letter | 0x20) == 'b' ? 1 : 4;
    for (; value; value >>= bits)
        *--end = alphabet[value & ((1 << bits) - 1)];
    return end;
}

static void format_integer(FILE *stream, struct conversion *conversion, unsigned long value) {
    char letter = conversion->letter;
    int flags = conversion->flags;
    char prefix[3];
    long prefix_size = 0;
    if (letter == 'd' && (long)value < 0) {
        prefix[prefix_size++] = '-';
        value = -value;
    } else if (flags & (SHOW_PLUS | SHOW_SPACE) && (letter == 'd' || letter == 'p')) {
        prefix[prefix_size++] = flags & SHOW_PLUS ? '+' : ' ';
    }
    if (letter == 'p' || (flags & ALTERNATE && value && ((letter | 0x20) == 'x' || (letter | 0x20) == 'b'))) {
        prefix[prefix_size++] = '0';
        prefix[prefix_size++] = letter == 'p' ? 'x' : letter;
    }

    char buffer[64];
    char *digits = integer_digits(buffer + sizeof buffer, value, letter);
    long count = buffer + sizeof buffer - digits;
    long zeros = 1 - count;
    if (conversion->precision >= 0) {
        zeros = conversion->precision - count;
        conversion->flags &= ~PAD_WITH_ZEROS;
    }
    if (zeros <= 0)
        zeros = letter == 'o' && flags & ALTERNATE;

    long padding = __begin_field(stream, conversion, prefix, prefix_size, zeros + count);
    __repeat(stream, '0', zeros);
    __put(stream, digits, count);
    __repeat(stream, ' ', padding);
}

static int flag_named(char c) {
    switch (c) {
    case '-': return LEFT_JUSTIFY;
    case '+': return SHOW_PLUS;
    case ' ': return SHOW_SPACE;
    case '#': return ALTERNATE;
    case '0': return PAD_WITH_ZEROS;
    default: return 0;
    }
}

// Reads a width or a precision into *count. A huge one stays above INT_MAX.
static const char *parse_count(const char *next, long *count, __builtin_va_list arguments) {
    if (*next == '*') {
        *count = __builtin_va_arg(arguments, int);
        return next + 1;
    }
    long value = 0;
    for (; *next >= '0' && *next <= '9'; next++)
        if (value <= INT_MAX)
            value = value * 10 + (*next - '0');
    *count = value;
    return next;
}

// Reads what follows a '%': flags, width, precision, length and letter.
static const char *parse_conversion(const char *next, struct conversion *conversion, __builtin_va_list arguments) {
    int flags = 0;
    for (int flag; (flag = flag_named(*next)) || *next == '\'' || *next == 'I'; next++) // no locale has groups, or its own digits
        flags |= flag;
    next = parse_count(next, &conversion->width, arguments);
    if (conversion->width < 0) {
        conversion->width = -conversion->width;
        flags |= LEFT_JUSTIFY;
    }
    conversion->flags = flags;
    conversion->precision = -1;
    if (*next == '.')
        next = parse_count(next + 1, &conversion->precision, arguments);
    int size = 4;
    for (; *next == 'h' && size > 1; next++)
        size /= 2;
    for (; *next == 'l' || *next == 'z' || *next == 'Z' || *next == 'j' || *next == 't' || *next == 'L' || *next == 'q'; next++)
        size = 8;
    conversion->size = size;
    conversion->letter = *next == 'i' ? 'd' : *next;
    return next + 1;
}

// Formats an argument that is not floating. Each such comes in a word, of which an int is the low half.
static void format_word(FILE *stream, struct conversion *conversion, unsigned long word) {
    char letter = conversion->letter, byte = (char)word;
    int unused_bits = letter == 'p' ? 0 : 64 - 8 * conversion->size;
    if (letter == 's') {
        size_t size = 0, limit = conversion->precision;
        const char *text = word ? (const char *)word : limit >= 6 ? "(null)" : "";
        while (size != limit && text[size])
            size++;
        __format_text(stream, conversion, text, size);
    } else if (letter == 'c') {
        __format_text(stream, conversion, &byte, 1);
    } else if (letter == 'p' && !word) {
        __format_text(stream, conversion, "(nil)", 5);
    } else if (letter == 'n') {
        size_t count = stream->written - conversion->start;
        for (char *target = (char *)word; unused_bits < 64; unused_bits += 8, count >>= 8)
            *target++ = (char)count;
    } else {
        word <<= unused_bits;
        format_integer(stream, conversion, letter == 'd' ? (unsigned long)((long)word >> unused_bits) : word >> unused_bits);
    }
}

static void convert(FILE *stream, struct conversion *conversion, __builtin_va_list arguments) {
    switch (conversion->letter) {
    case 'c': case 's':
        if (conversion->size == 8)
            break;
        // fall through
    case 'd': case 'u': case 'o': case 'x': case 'X': case 'b': case 'B': case 'p': case 'n':
        format_word(stream, conversion, __builtin_va_arg(arguments, unsigned long));
        return;
    case 'f': case 'F': case 'e': case 'E': case 'g': case 'G': case 'a': case 'A':
        __format_float(stream, conversion, __builtin_va_arg(arguments, double));
        return;
    case '%':
        __put(stream, "%", 1);
        return;
    }
    __format_rare(stream, conversion, arguments);
}

int __format(FILE *stream, const char *next, __builtin_va_list arguments) {
    struct conversion conversion;
    conversion.start = stream->written;
    conversion.error = 0;
    while (!conversion.error && *next) {
        const char *piece = next;
        if (*next != '%') {
            while (*next && *next != '%')
                next++;
            __put(stream, piece, next - piece);
            continue;
        }
        conversion.text = piece;
        conversion.end = parse_conversion(next + 1, &conversion, arguments);
        if (!conversion.letter || conversion.width > INT_MAX || conversion.precision > INT_MAX)
            conversion.error = conversion.letter ? EOVERFLOW : EINVAL;
        else
            convert(stream, &conversion, arguments);
        next = conversion.end;
    }
    size_t count = stream->written - conversion.start;
    int error = count > INT_MAX ? EOVERFLOW : conversion.error;
    if (error)
        __errno = error;
    return __end_output(stream) || error ? EOF : (int)count;
}

int printf(const char *format, ...) {
    __builtin_va_list arguments;
    __builtin_va_start(arguments, format);
    int count = __format(stdout, format, arguments);
    __builtin_va_end(arguments);
    return count;
}
