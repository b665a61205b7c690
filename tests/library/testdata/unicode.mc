// The classes and cases of wide characters in each locale. The recorded output is glibc's.
#include <locale.h>
#include <stdio.h>
#include <wchar.h>
#include <wctype.h>

enum { CLASSES = 12 };

static const char *const names[CLASSES] = {
    "alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "xdigit",
};
static int (*const tests[CLASSES])(wint_t) = {
    iswalnum, iswalpha, iswblank, iswcntrl, iswdigit, iswgraph, iswlower, iswprint, iswpunct, iswspace, iswupper, iswxdigit,
};

static void describe(wint_t c) {
    printf("%x: %x %x", c, towlower(c), towupper(c));
    printf(" %x %x", towctrans(c, wctrans("tolower")), towctrans(c, wctrans("toupper")));
    for (int i = 0; i < CLASSES; i++)
        if (tests[i](c) || iswctype(c, wctype(names[i])))
            printf(" %s%s", names[i], tests[i](c) && iswctype(c, wctype(names[i])) ? "" : "?");
    putchar('\n');
}

// Latin, Greek, Cyrillic and Armenian.
static void alphabets(void) {
    unsigned sum = 0;
    for (wint_t c = 0; c < 0x590; c++) {
        if (c >= 0x363 && c <= 0x36f) // which became letters in Unicode 16
            continue;
        sum = (sum * 31 + towlower(c)) * 31 + towupper(c);
        for (int i = 0; i < CLASSES; i++)
            sum = sum * 31 + !tests[i](c);
    }
    printf("alphabets %x\n", sum);
}

static void numbers_after_spaces(void) {
    const wchar_t *text = L"\u2003 12\u3000" L"1.5";
    wchar_t *end;
    long whole = wcstol(text, &end, 10);
    double real = wcstod(end, &end);
    printf("%ld %g %td %ld\n", whole, real, end - text, wcstol(L"\u00a0" L"1", NULL, 10));
}

int main(void) {
    static const wint_t samples[] = {
        L'é', L'É', L'ß', L'ÿ', L'Ā', L'ā', L'Ĺ', L'ĺ', L'İ', L'ı', L'ǅ', L'ς', L'Ж', L'٣', L'€', L'ℂ', L'Ⅷ', L'中', L'😀',
        0x80, 0x85, 0xa0, 0xad, 0x301, 0x378, 0x2003, 0x2028, 0xd800, 0xe000, 0x10400, 0x10fffd, 0x110000, WEOF,
    };
    describe(L'é');
    alphabets();
    numbers_after_spaces();
    setlocale(LC_ALL, "C.UTF-8");
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++)
        describe(samples[i]);
    alphabets();
    numbers_after_spaces();
    printf("%d\n", iswctype(L'é', wctype("vowel")));
}
