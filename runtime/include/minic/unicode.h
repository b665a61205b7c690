// Private to the library: the classes and cases of wide characters in the current locale.
#pragma once

// These are also the values of wctype_t.
enum wide_class {
    NO_CLASS,
    CLASS_ALNUM, CLASS_ALPHA, CLASS_BLANK, CLASS_CNTRL, CLASS_DIGIT, CLASS_GRAPH,
    CLASS_LOWER, CLASS_PRINT, CLASS_PUNCT, CLASS_SPACE, CLASS_UPPER, CLASS_XDIGIT,
};

int __is_in_class(unsigned c, enum wide_class class);
unsigned __wide_to_lower(unsigned c);
unsigned __wide_to_upper(unsigned c);
