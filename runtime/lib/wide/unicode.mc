// The classes and cases of wide characters. In the locale "C" only ASCII has any; in "C.UTF-8" the
// rest is looked up in tables.
#include <minic/classes.h>
#include <minic/unicode.h>
#include <minic/wide.h>

// The properties that a run lists. It leaves out a case that follows from case_ranges.
enum { PRINTABLE = 1, LETTER = 2, LOWER = 4, UPPER = 8, SPACE = 16, CONTROL = 32, PROPERTY_BITS = 8 };

// What to add to the characters from first to last for each case.
struct case_range {
    unsigned first, last;
    int to_upper, to_lower;
};

// In place of a distance: the range is a capital, its small letter, the next capital, and so on.
enum { PAIRS = 1 << 30 };

#include <minic/tables/unicode.h>

// Characters beyond Unicode fall in the last run, which has no properties.
static int properties_of(unsigned c) {
    size_t low = 0, high = sizeof runs / sizeof *runs;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (runs[middle] >> PROPERTY_BITS <= c)
            low = middle;
        else
            high = middle;
    }
    return runs[low] % (1 << PROPERTY_BITS);
}

static const struct case_range *case_range_of(unsigned c) {
    size_t low = 0, high = sizeof case_ranges / sizeof *case_ranges;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (c < case_ranges[middle].first)
            high = middle;
        else if (c > case_ranges[middle].last)
            low = middle + 1;
        else
            return &case_ranges[middle];
    }
    return NULL;
}

unsigned __wide_to_upper(unsigned c) {
    const struct case_range *range = IS_ASCII(c) || !__is_utf8 ? NULL : case_range_of(c);
    if (!range)
        return TO_UPPER(c);
    return range->to_upper == PAIRS ? c - (c - range->first) % 2 : c + range->to_upper;
}

unsigned __wide_to_lower(unsigned c) {
    const struct case_range *range = IS_ASCII(c) || !__is_utf8 ? NULL : case_range_of(c);
    if (!range)
        return TO_LOWER(c);
    return range->to_lower == PAIRS ? c - (c - range->first) % 2 + 1 : c + range->to_lower;
}

static int is_ascii_in(unsigned c, enum wide_class class) {
    switch (class) {
    case CLASS_ALNUM: return IS_ALNUM(c);
    case CLASS_ALPHA: return IS_ALPHA(c);
    case CLASS_BLANK: return IS_BLANK(c);
    case CLASS_CNTRL: return IS_CNTRL(c);
    case CLASS_DIGIT: return IS_DIGIT(c);
    case CLASS_GRAPH: return IS_GRAPH(c);
    case CLASS_LOWER: return IS_LOWER(c);
    case CLASS_PRINT: return IS_PRINT(c);
    case CLASS_PUNCT: return IS_PUNCT(c);
    case CLASS_SPACE: return IS_SPACE(c);
    case CLASS_UPPER: return IS_UPPER(c);
    case CLASS_XDIGIT: return IS_XDIGIT(c);
    default: return 0;
    }
}

int __is_in_class(unsigned c, enum wide_class class) {
    if (IS_ASCII(c) || !__is_utf8)
        return is_ascii_in(c, class);
    int properties = properties_of(c);
    switch (class) {
    case CLASS_ALNUM: case CLASS_ALPHA: return (properties & LETTER) != 0;
    case CLASS_BLANK: return properties & SPACE && properties & PRINTABLE;
    case CLASS_CNTRL: return (properties & CONTROL) != 0;
    case CLASS_GRAPH: return properties & PRINTABLE && !(properties & SPACE);
    case CLASS_LOWER: return properties & LOWER || __wide_to_upper(c) != c;
    case CLASS_PRINT: return (properties & PRINTABLE) != 0;
    case CLASS_PUNCT: return properties & PRINTABLE && !(properties & (SPACE | LETTER));
    case CLASS_SPACE: return (properties & SPACE) != 0;
    case CLASS_UPPER: return properties & UPPER || __wide_to_lower(c) != c;
    default: return 0;
    }
}
