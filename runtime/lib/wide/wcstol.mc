// Reading numbers from wide strings, which are fed a byte at a time to the usual scanners.
#include <minic/scan.h>
#include <minic/unicode.h>
#include <minic/wide.h>

struct wide_input {
    struct input input;
    const wchar_t *next;
    unsigned char byte;
};

static int refill(struct input *input) {
    struct wide_input *wide = (struct wide_input *)input;
    wchar_t c = __is_in_class(*wide->next, CLASS_SPACE) ? ' ' : *wide->next;
    if (!c || !IS_ASCII(c))
        return EOF;
    wide->next++;
    wide->byte = (unsigned char)c;
    input->next = &wide->byte;
    input->end = input->next + 1;
    return wide->byte;
}

static unsigned long parse_integer(const wchar_t *text, wchar_t **end, int base, int is_signed) {
    struct wide_input wide = {.input.refill = refill, .next = text};
    struct field field = FIELD(&wide.input, ANY_WIDTH);
    unsigned long value;
    if (__parse_integer(&field, base, is_signed, &value) && end)
        *end = (wchar_t *)text + field.valid;
    return value;
}

static double parse_float(const wchar_t *text, wchar_t **end, int as_float) {
    struct wide_input wide = {.input.refill = refill, .next = text};
    struct field field = FIELD(&wide.input, ANY_WIDTH);
    double value = __parse_float(&field, as_float);
    if (end)
        *end = (wchar_t *)text + field.valid;
    return value;
}

long wcstol(const wchar_t *text, wchar_t **end, int base) { return (long)parse_integer(text, end, base, 1); }
long long wcstoll(const wchar_t *text, wchar_t **end, int base) { return (long)parse_integer(text, end, base, 1); }
long wcstoimax(const wchar_t *text, wchar_t **end, int base) { return (long)parse_integer(text, end, base, 1); }
unsigned long wcstoul(const wchar_t *text, wchar_t **end, int base) { return parse_integer(text, end, base, 0); }
unsigned long long wcstoull(const wchar_t *text, wchar_t **end, int base) { return parse_integer(text, end, base, 0); }
unsigned long wcstoumax(const wchar_t *text, wchar_t **end, int base) { return parse_integer(text, end, base, 0); }
double wcstod(const wchar_t *text, wchar_t **end) { return parse_float(text, end, 0); }
float wcstof(const wchar_t *text, wchar_t **end) { return (float)parse_float(text, end, 1); }
