#include <minic/memory.h>
#include <minic/unicode.h>
#include <wctype.h>

int iswalnum(wint_t c) { return __is_in_class(c, CLASS_ALNUM); }
int iswalpha(wint_t c) { return __is_in_class(c, CLASS_ALPHA); }
int iswblank(wint_t c) { return __is_in_class(c, CLASS_BLANK); }
int iswcntrl(wint_t c) { return __is_in_class(c, CLASS_CNTRL); }
int iswdigit(wint_t c) { return __is_in_class(c, CLASS_DIGIT); }
int iswgraph(wint_t c) { return __is_in_class(c, CLASS_GRAPH); }
int iswlower(wint_t c) { return __is_in_class(c, CLASS_LOWER); }
int iswprint(wint_t c) { return __is_in_class(c, CLASS_PRINT); }
int iswpunct(wint_t c) { return __is_in_class(c, CLASS_PUNCT); }
int iswspace(wint_t c) { return __is_in_class(c, CLASS_SPACE); }
int iswupper(wint_t c) { return __is_in_class(c, CLASS_UPPER); }
int iswxdigit(wint_t c) { return __is_in_class(c, CLASS_XDIGIT); }
wint_t towlower(wint_t c) { return __wide_to_lower(c); }
wint_t towupper(wint_t c) { return __wide_to_upper(c); }

// In the order of enum wide_class.
static const char *const class_names[] = {
    "alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "xdigit",
};

wctype_t wctype(const char *name) {
    for (size_t i = 0; i < sizeof class_names / sizeof *class_names; i++)
        if (__are_equal(name, class_names[i]))
            return CLASS_ALNUM + i;
    return NO_CLASS;
}

int iswctype(wint_t c, wctype_t class) {
    return __is_in_class(c, (enum wide_class)class);
}

// A mapping is the address of one of these.
static const int to_lower, to_upper = 1;

wctrans_t wctrans(const char *name) {
    return __are_equal(name, "tolower") ? &to_lower : __are_equal(name, "toupper") ? &to_upper : NULL;
}

wint_t towctrans(wint_t c, wctrans_t mapping) {
    return mapping == &to_lower ? __wide_to_lower(c) : mapping == &to_upper ? __wide_to_upper(c) : c;
}
