// printf's %m, wide characters, numbered arguments and unknown conversions. Only a program whose
// formats may have them links this file.
#include <minic/format.h>
#include <minic/memory.h>
#include <minic/process.h>
#include <minic/wide.h>
#include <stdarg.h>

enum { MAX_ARGUMENTS = 4096, MAX_CONVERSION_SIZE = 64 };

// The names of the error numbers, from 0 up.
static const char error_names[] =
    "0 EPERM ENOENT ESRCH EINTR EIO ENXIO E2BIG ENOEXEC EBADF ECHILD EAGAIN ENOMEM EACCES EFAULT ENOTBLK EBUSY EEXIST "
    "EXDEV ENODEV ENOTDIR EISDIR EINVAL ENFILE EMFILE ENOTTY ETXTBSY EFBIG ENOSPC ESPIPE EROFS EMLINK EPIPE EDOM ERANGE "
    "EDEADLK ENAMETOOLONG ENOLCK ENOSYS ENOTEMPTY ELOOP 41 ENOMSG EIDRM ECHRNG EL2NSYNC EL3HLT EL3RST ELNRNG EUNATCH "
    "ENOCSI EL2HLT EBADE EBADR EXFULL ENOANO EBADRQC EBADSLT 58 EBFONT ENOSTR ENODATA ETIME ENOSR ENONET ENOPKG EREMOTE "
    "ENOLINK EADV ESRMNT ECOMM EPROTO EMULTIHOP EDOTDOT EBADMSG EOVERFLOW ENOTUNIQ EBADFD EREMCHG ELIBACC ELIBBAD ELIBSCN "
    "ELIBMAX ELIBEXEC EILSEQ ERESTART ESTRPIPE EUSERS ENOTSOCK EDESTADDRREQ EMSGSIZE EPROTOTYPE ENOPROTOOPT "
    "EPROTONOSUPPORT ESOCKTNOSUPPORT EOPNOTSUPP EPFNOSUPPORT EAFNOSUPPORT EADDRINUSE EADDRNOTAVAIL ENETDOWN ENETUNREACH "
    "ENETRESET ECONNABORTED ECONNRESET ENOBUFS EISCONN ENOTCONN ESHUTDOWN ETOOMANYREFS ETIMEDOUT ECONNREFUSED EHOSTDOWN "
    "EHOSTUNREACH EALREADY EINPROGRESS ESTALE EUCLEAN ENOTNAM ENAVAIL EISNAM EREMOTEIO EDQUOT ENOMEDIUM EMEDIUMTYPE "
    "ECANCELED ENOKEY EKEYEXPIRED EKEYREVOKED EKEYREJECTED EOWNERDEAD ENOTRECOVERABLE ERFKILL EHWPOISON ";

// Writes errno's message, or with the flag '#' its name.
static void format_error(FILE *stream, struct conversion *conversion) {
    const char *text = __error_message(__errno);
    size_t size = __strlen(text), limit = conversion->precision;
    if (conversion->flags & ALTERNATE) {
        const char *name = error_names;
        for (unsigned skipped = 0; skipped < (unsigned)__errno && *name; skipped++)
            name = __strchr(name, ' ') + 1;
        text = *name ? name : text + sizeof "Unknown error"; // the number
        size = *name ? (size_t)(__strchr(name, ' ') - name) : __strlen(text);
    }
    __format_text(stream, conversion, text, size < limit ? size : limit);
}

// Writes count characters, whose multibyte forms take size bytes.
static void put_wide(FILE *stream, struct conversion *conversion, const wchar_t *text, size_t count, size_t size) {
    conversion->flags &= ~PAD_WITH_ZEROS;
    long padding = __begin_field(stream, conversion, "", 0, size);
    char bytes[MAX_CHARACTER_SIZE];
    for (size_t i = 0; i < count; i++)
        __put(stream, bytes, __encode_character(bytes, text[i]));
    __repeat(stream, ' ', padding);
}

static void format_wide_character(FILE *stream, struct conversion *conversion, wchar_t c) {
    char bytes[MAX_CHARACTER_SIZE];
    size_t size = __encode_character(bytes, c);
    if (size == INVALID)
        conversion->error = EILSEQ;
    else
        put_wide(stream, conversion, &c, 1, size);
}

// The precision counts bytes, and never cuts a character in two.
static void format_wide_string(FILE *stream, struct conversion *conversion, const wchar_t *text) {
    size_t count = 0, size = 0, limit = conversion->precision;
    if (!text) {
        __format_text(stream, conversion, "(null)", limit >= 6 ? 6 : 0);
        return;
    }
    for (; size != limit && text[count]; count++) {
        char bytes[MAX_CHARACTER_SIZE];
        size_t more = __encode_character(bytes, text[count]);
        if (more == INVALID) {
            conversion->error = EILSEQ;
            return;
        }
        if (more > limit - size)
            break;
        size += more;
    }
    put_wide(stream, conversion, text, count, size);
}

// A conversion such as %2$*1$d, taken apart into %*d and the numbers of its arguments.
struct numbered {
    char text[MAX_CONVERSION_SIZE];
    int count;
    int numbers[3]; // of a width, a precision and the value, where they are arguments
    int is_floating;
};

// Takes a number and a dollar sign, and returns the number. If they are not there, returns 0.
static int take_number(const char **next) {
    const char *end = *next;
    int number = 0;
    for (; *end >= '0' && *end <= '9' && number <= MAX_ARGUMENTS; end++)
        number = number * 10 + (*end - '0');
    if (*end != '$' || number > MAX_ARGUMENTS)
        return 0;
    *next = end + 1;
    return number;
}

// Reads the conversion at next. Returns what follows it, or NULL if it is malformed.
static const char *parse_numbered(const char *next, struct numbered *numbered) {
    size_t size = 0;
    numbered->count = 0;
    numbered->text[size++] = *next++;
    int value = take_number(&next);
    char c;
    do {
        c = *next++;
        if (!c || c == '$' || size == MAX_CONVERSION_SIZE - 1 || (c == '*' && numbered->count == 2))
            return NULL;
        numbered->text[size++] = c;
        if (c == '*')
            numbered->numbers[numbered->count++] = take_number(&next);
    } while (__strchr("-+ #'I0123456789.*hlzZjtLq", c));
    numbered->text[size] = '\0';
    numbered->is_floating = __strchr("fFeEgGaA", c) != NULL;
    if (c != '%' && c != 'm')
        numbered->numbers[numbered->count++] = value;
    for (int i = 0; i < numbered->count; i++)
        if (numbered->numbers[i] == 0)
            return NULL;
    return next;
}

union argument {
    long integer;
    double floating;
};

// Fetches the arguments that a format refers to, each as the type that it has there. Returns
// whether the format is well formed.
static int fetch_arguments(const char *format, va_list arguments, union argument *values) {
    char is_floating[MAX_ARGUMENTS + 1] = {0};
    int greatest = 0;
    while ((format = __strchr(format, '%'))) {
        struct numbered numbered;
        format = parse_numbered(format, &numbered);
        if (!format)
            return 0;
        for (int i = 0; i < numbered.count; i++)
            greatest = numbered.numbers[i] > greatest ? numbered.numbers[i] : greatest;
        if (numbered.is_floating)
            is_floating[numbered.numbers[numbered.count - 1]] = 1;
    }
    for (int number = 1; number <= greatest; number++) {
        if (is_floating[number])
            values[number].floating = va_arg(arguments, double);
        else
            values[number].integer = va_arg(arguments, long);
    }
    return 1;
}

// A System V va_list. One that has used up the registers takes its arguments from an array.
union argument_list {
    struct {
        unsigned integer_bytes_used, floating_bytes_used;
        union argument *stack;
    } parts;
    va_list list;
};

enum { ALL_INTEGER_REGISTERS = 48, ALL_REGISTERS = 176 };

// Carries out the %n whose letter is given. Formatted on its own, it would count from zero.
static void store_count(const char *letter, char *target, size_t count) {
    size_t size = letter[-1] == 'h' ? (letter[-2] == 'h' ? 1 : 2) : __strchr("lzZjtLq", letter[-1]) ? 8 : 4;
    __memcpy(target, (const char *)&count, size);
}

// Formats all from the first numbered conversion on.
static void format_numbered(FILE *stream, struct conversion *first, va_list arguments) {
    const char *next = first->text;
    union argument values[MAX_ARGUMENTS + 1];
    if (!fetch_arguments(next, arguments, values))
        first->error = EINVAL;
    while (*next && !first->error) {
        if (*next != '%') {
            __put(stream, next++, 1);
            continue;
        }
        struct numbered numbered;
        next = parse_numbered(next, &numbered);
        union argument chosen[3];
        for (int i = 0; i < numbered.count; i++)
            chosen[i] = values[numbered.numbers[i]];
        union argument_list own = {{ALL_INTEGER_REGISTERS, ALL_REGISTERS, chosen}};
        if (next[-1] == 'n')
            store_count(next - 1, (char *)chosen[numbered.count - 1].integer, stream->written - first->start);
        else if (__format(stream, numbered.text, own.list) < 0)
            first->error = __errno;
    }
    first->end = next;
}

void __format_rare(FILE *stream, struct conversion *conversion, va_list arguments) {
    switch (conversion->letter) {
    case 'm':
        format_error(stream, conversion);
        break;
    case 'c': case 'C':
        format_wide_character(stream, conversion, va_arg(arguments, wchar_t));
        break;
    case 's': case 'S':
        format_wide_string(stream, conversion, va_arg(arguments, const wchar_t *));
        break;
    case '$':
        format_numbered(stream, conversion, arguments);
        break;
    default:
        __put(stream, conversion->text, conversion->end - conversion->text);
    }
}
