package cpp_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/minic/frontend/internal/check"
	"example.com/minic/frontend/internal/cpp"
	"example.com/minic/frontend/internal/parse"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
)

// preprocess returns the tokens of text with a space between each two.
func preprocess(text string, config cpp.Config) (string, *source.Reporter) {
	table, report := token.NewTable(), &source.Reporter{Map: new(source.Map)}
	config.Evaluate = parse.Conditions(table, report)
	config.Dialect.Year, config.HasAttribute, config.HasBuiltin = 2017, check.HasAttribute, check.HasBuiltin
	var spellings []string
	report.Run(func() {
		p := cpp.New("src/main.mc", text, config, table, report)
		for t := p.Next(); t.Kind != token.EOF; t = p.Next() {
			spellings = append(spellings, table.Spelling(t))
		}
	})
	return strings.Join(spellings, " "), report
}

func Example() {
	tokens, _ := preprocess("#define SQUARE(x) x * x\nSQUARE(N)", cpp.Config{Defines: []string{"N=3"}})
	fmt.Println(tokens)
	// Output: 3 * 3
}

func TestExpansion(t *testing.T) {
	const helpers = "#define S(...) #__VA_ARGS__\n#define XS(...) S(__VA_ARGS__)\n#define CAT(a, b) a ## b\n#define ID(x) x\n#line 1\n"
	for text, want := range map[string]string{
		"#define a a b\n#define b a\na b":                                                         "a a a b",
		"#define a ID(a) 1\nID(a)":                                                                "a 1",
		"#define f(x) x * g\n#define g(x) f(x)\nf(2)(9)":                                          "2 * 9 * g",
		"ID(ID)(1) ID + ID\n(2) ID(ID(3)) ID((a, b))":                                             "ID ( 1 ) ID + 2 3 ( a , b )",
		"#define open ID(\nopen 1)":                                                               "1",
		"#define none() 1\n#define pair (x)\nnone() pair":                                         "1 ( x )",
		"#define N 1\nCAT(N, 2) CAT(, N) CAT(,) CAT(<<, =)":                                       "N2 1 <<=",
		"#define T(a, b, c) a##b##c\nT(1,,3) T(,,3) T(1 2,,)":                                     "13 3 1 2",
		"#define xy 7\nCAT(x, y) CAT(1e, +)":                                                      "7 1e+",
		"#define N 1\nS(N) XS(N) S() S( a  +\nb,c )":                                              `"N" "1" "" "a + b,c"`,
		`S("a\n" '"' \n)`:                                                                         `"\"a\\n\" '\"' \n"`,
		"#define H # ## #\nXS(a H b)":                                                             `"a ## b"`,
		"#define E\nXS(a E+ID( b))":                                                               `"a +b"`,
		"#define P(a, b) [ a+a ## b]\nXS(P(, y))":                                                 `"[ +y]"`,
		"ID(\n#if 0\na\n#else\nb\n#endif\n)":                                                      "b",
		"#define N 1\n#define N  1\n#undef N\nN":                                                  "N",
		"#define L __LINE__\n\nL\n#line 70 \"b\\\\.c\"\nL __FILE__":                               `3 70 "b\\.c"`,
		"#\n#pragma don't care\n_Pragma(\"x\") __STDC_VERSION__":                                  "201710L",
		"#if 0\n#if (\n#else\n#bad '\n#endif\n#elif 1\na\n#elif 1/0\n#else\nb\n#endif":            "a",
		"S(<: %:) CAT(%:, %:)":                                                                    `"<: %:" %:%:`,
		"#define F(a, rest...) a, ##rest\nF(1) F(2, 3, 4) F(5,)":                                  "1 2 , 3 , 4 5 ,",
		"#define F(...) 0, ##__VA_ARGS__\nF() F(ID(1))":                                           "0 0 , 1",
		"#define E\n#define F(a, ...) a __VA_OPT__(+ (__VA_ARGS__))\nF(1) F(2, E) F(3, 4)":        "1 2 3 + ( 4 )",
		"#define F(a, ...) a ## __VA_OPT__() b __VA_OPT__() ## c\nF(x) F(y, 1)":                   "x b c y b c",
		"#define E\n#define N 1\n#define F(a, ...) x ## __VA_OPT__(a)\nF(N, E) F(N, 2)":           "x x1",
		"#define E\n#define F(a, b) a b\nXS(<F(, x)> <F(x, )> <ID(E x E)>)":                       `"< x> <x > < x >"`,
		"#define F(a, ...) a __VA_OPT__()- a ## __VA_OPT__()\nXS(F(x, y))":                        `"x - x"`,
		"#define F(...) 1 __VA_OPT__(+ 2)\nXS(F(x))":                                              `"1 + 2"`,
		"#define N 1\n#pragma push_macro(\"N\")\n#undef N\nN _Pragma(\"pop_macro(\\\"N\\\")\") N": "N 1",
		"#define DROP(x)\n#define N 1\nDROP(_Pragma(\"pack(3)\")) __COUNTER__ __COUNTER__":        "0 1",
		"#if 0\n'\" /*\n#elifdef ID\n\"/*\" a\n#endif":                                            `"/*" a`,
		"#if 0\nx /*\n#else\n*/ \"/*\"\n#elifndef ID\n#else\na\n#endif":                           "a",
		"#define N 1 \\ \n+ 2\nN":                                                                 "1 + 2",
	} {
		if got, report := preprocess(helpers+text, cpp.Config{}); got != want || report.Errors > 0 {
			t.Errorf("%s\ngot  %s\nwant %s\n%v", text, got, want, report.List)
		}
	}
}

func TestConditions(t *testing.T) {
	for _, condition := range []string{
		"1 + 2 * 3 == 7", "-1 < 0 && !(-1 < 0u)", "(1 ? -1 : 0u) > 0", "-8 >> 1u == -4", "1 || 1 / 0", "!(0 && 1 % 0)",
		"0xffffffff + 1 > 0", "0xffffffffffffffff > 0", `'\377' < 0`, "unknown == 0", "~0 == -1", "0 ? 1 / 0 : 1",
		"defined ONE && defined(TWO) && !defined(THREE)", "ONE + TWO == 3", "(0u < 1) - 2 < 0",
		"0xffffffffffffffff >> 64 == 0", "1 << 64 == 0", "-2 >> 64 == -1",
		"(1 < 2) << 40", "'a' << 32", "(!0 << 31) > 0", "(1 && 1) << 32", "(0 || 1) << 32", "defined ONE << 32", "U'a' - 98 > 0", "L'a' - 98 < 0",
		"__has_attribute(__packed__) && !__has_attribute(section)", "__has_builtin(__builtin_clzl) && !__has_builtin(__builtin_apply)",
		"defined __has_include && __GNUC__ == 4 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && __INT64_C(1) << 40",
	} {
		got, report := preprocess("#if "+condition+"\nyes\n#endif", cpp.Config{Defines: []string{"ONE", "TWO=2"}})
		if got != "yes" || report.Errors > 0 {
			t.Errorf("%s does not hold\n%v", condition, report.List)
		}
	}
}

func TestInclude(t *testing.T) {
	user, system := fstest.MapFS{}, fstest.MapFS{"a.h": {Data: []byte("system")}, "sys.h": {Data: []byte("system")}}
	for path, text := range map[string]string{
		"src/a.h": "beside", "my headers/a.h": "flag", "my headers/b.h": `#include "a.h"`,
		"src/once.h": "#pragma once\nonce", "src/guard.h": "// note\n#ifndef G\n#define G\nguard\n#endif\n",
		"src/tail.h": "#ifndef T\n#define T\n#endif\ntail", "src/else.h": "#ifndef E\n#define E\n#else\nelse\n#endif",
	} {
		user[path] = &fstest.MapFile{Data: []byte(text)}
	}
	config := cpp.Config{IncludeDirs: []string{"my headers"}, SystemHeaders: system, ReadFile: func(path string) (string, error) {
		text, err := fs.ReadFile(user, filepath.ToSlash(path))
		return string(text), err
	}}
	for _, test := range []struct {
		headers, want string
		opened        int
	}{
		{`"a.h" <a.h> "b.h" "sys.h" MACRO`, "beside flag flag system system", 6},
		{`"once.h" "../src/once.h"`, "once", 1},
		{`"guard.h" "guard.h"`, "guard", 1},
		{`"tail.h" "tail.h" "else.h" "else.h"`, "tail tail else", 4},
	} {
		got, report := preprocess("#define MACRO <sys.h>\n#include "+strings.ReplaceAll(test.headers, " ", "\n#include "), config)
		const mainAndCommandLine = 2
		if opened := len(report.Map.Files) - mainAndCommandLine; got != test.want || opened != test.opened || report.Errors > 0 {
			t.Errorf("%s: got %q from %d files, want %q from %d\n%v", test.headers, got, opened, test.want, test.opened, report.List)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"#if 1\n":                         "has no #endif",
		"#if 0\n":                         "has no #endif",
		"#endif":                          "#endif without #if",
		"#if 1\n#else\n#else\n#endif":     "#else after #else",
		"#if 1 / 0\n#endif":               "must be an integer constant",
		"#if 1.0\n#endif":                 "floating constant",
		"#if OS == \"linux\"\n#endif":     "string in the condition",
		"#if 0\n#elif 0 && L\"\"\n#endif": "string in the condition",
		"#if 1 2\n#endif":                 "expected an operator",
		"#error don't  panic":             "#error don't  panic",
		"#inlcude <a.h>":                  "did you mean 'include'?",
		"#include <nowhere.h>":            "header 'nowhere.h' not found",
		"#include “a.h”":                  "typographic quote",
		"#line x":                         "expects a line number",
		"#define F(a, a)":                 "duplicate macro parameter",
		"#define F(a) #b":                 "not followed by a macro parameter",
		"#define F(a) a ##":               "at either end",
		"#define F(a) a\nF(1, 2)":         "expected 1, have 2",
		"#define F(a) a\nF(1":             "no closing ')'",
		"#define F(a, b) a ## b\nF(/,*)":  "not one token",
		"#include <immintrin.h>":          "vector intrinsics are not part",
		"_Pragma(1)":                      "takes one string",
		"#pragma GCC error \"no\"":        "no",
		"/* open":                         "unterminated comment",
	} {
		if _, report := preprocess(text, cpp.Config{}); report.Errors != 1 || !strings.Contains(report.List[0].Message, want) {
			t.Errorf("%s\nwant %s, got\n%v", text, want, report.List)
		}
	}
}
