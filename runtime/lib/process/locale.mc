// The locales are "C" and "C.UTF-8", which differ only in the multibyte form, classes and cases of wide characters.
#include <locale.h>
#include <minic/memory.h>
#include <minic/process.h>
#include <minic/wide.h>

#define ENOENT 2

enum { CATEGORIES = 13, UNSPECIFIED = 127 }; // glibc's count, and CHAR_MAX

// Whether a name such as "en_GB.UTF-8" or "de_DE.utf8@euro" asks for UTF-8.
static int names_utf8(const char *name) {
    const char *next = __strchr(name, '.');
    if (!next)
        return 0;
    for (const char *wanted = "utf8"; *wanted; wanted++) {
        next += next[1] == '-' ? 2 : 1;
        if ((*next | 0x20) != *wanted)
            return 0;
    }
    return next[1] == '\0' || next[1] == '@';
}

static int environment_has_utf8(void) {
    static const char variables[][sizeof "LC_CTYPE"] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        const char *name = __getenv(variables[i]);
        if (name && *name)
            return names_utf8(name);
    }
    return 0;
}

static int is_locale(const char *name) {
    int is_c_in_utf8 = name[0] == 'C' && name[1] == '.' && names_utf8(name);
    return !*name || __are_equal(name, "C") || __are_equal(name, "POSIX") || is_c_in_utf8;
}

char *setlocale(int category, const char *name) {
    int is_category = category >= 0 && category < CATEGORIES;
    if (!is_category || (name && !is_locale(name))) {
        __errno = is_category ? ENOENT : EINVAL;
        return NULL;
    }
    if (category != LC_ALL && category != LC_CTYPE)
        return "C";
    if (name)
        __is_utf8 = *name ? names_utf8(name) : environment_has_utf8();
    return __is_utf8 ? "C.UTF-8" : "C";
}

struct lconv *localeconv(void) {
    static struct lconv conventions = {
        ".", "", "", "", "", "", "", "", "", "",
        UNSPECIFIED, UNSPECIFIED, UNSPECIFIED, UNSPECIFIED, UNSPECIFIED, UNSPECIFIED, UNSPECIFIED,
        UNSPECIFIED, UNSPECIFIED, UNSPECIFIED, UNSPECIFIED, UNSPECIFIED, UNSPECIFIED, UNSPECIFIED,
    };
    return &conventions;
}
