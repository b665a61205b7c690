package runtime

// This file derives the classes and cases of wide characters from Go's unicode package, by the
// rules of glibc's locale "C.UTF-8", and checks that include/minic/tables holds them.

import (
	"fmt"
	"testing"
	"unicode"
)

// unicodeVersion is the one that the tables hold, and that docs/library.md names.
const unicodeVersion = "15.0.0"

// The properties of a character, as lib/wide/unicode.mc has them.
const (
	printable = 1 << iota
	letter
	lower
	upper
	space
	control
)

// listedProperties leaves out a case that follows from the character's mapping to the other case.
// That makes one run of an alphabet such as ĀāĂă.
func listedProperties(c rune) (properties int) {
	set := func(property int, holds bool) {
		if holds {
			properties |= property
		}
	}
	isNoBreak := c == '\u00a0' || c == '\u2007' || c == '\u202f'
	set(printable, unicode.IsGraphic(c) || unicode.In(c, unicode.Cf, unicode.Co))
	// C lets only 0 to 9 be digits, so the other scripts' count as letters.
	set(letter, unicode.In(c, unicode.L, unicode.Nl, unicode.Nd, unicode.Other_Alphabetic))
	set(lower, unicode.In(c, unicode.Ll, unicode.Other_Lowercase) && unicode.ToUpper(c) == c)
	set(upper, unicode.In(c, unicode.Lu, unicode.Other_Uppercase) && unicode.ToLower(c) == c)
	set(space, unicode.Is(unicode.Z, c) && !isNoBreak)
	set(control, unicode.In(c, unicode.Cc, unicode.Zl, unicode.Zp))
	return properties
}

func unicodeTable() string {
	var runs []int
	previous := -1
	for c := rune(unicode.MaxASCII + 1); c <= unicode.MaxRune; c++ {
		if properties := listedProperties(c); properties != previous {
			runs = append(runs, int(c)<<8|properties)
			previous = properties
		}
	}
	return fmt.Sprintf(`// Unicode %s. Each run of like characters is its first, and then a byte of properties.
static const unsigned runs[] = {%s
};

static const struct case_range case_ranges[] = {%s
};
`, unicode.Version,
		rows(len(runs), 10, func(i int) string { return fmt.Sprintf("%#x", runs[i]) }),
		rows(len(unicode.CaseRanges), 4, func(i int) string {
			r := unicode.CaseRanges[i]
			if r.Delta[unicode.UpperCase] == unicode.UpperLower {
				return fmt.Sprintf("{%#x, %#x, PAIRS, PAIRS}", r.Lo, r.Hi)
			}
			return fmt.Sprintf("{%#x, %#x, %d, %d}", r.Lo, r.Hi, r.Delta[unicode.UpperCase], r.Delta[unicode.LowerCase])
		}))
}

func TestGeneratedUnicode(t *testing.T) {
	if unicode.Version != unicodeVersion {
		t.Skipf("the tables are of Unicode %s, and this Go has %s", unicodeVersion, unicode.Version)
	}
	checkGenerated(t, "include/minic/tables/unicode.h", "// "+generatedNotice+"\n\n"+unicodeTable())
}
