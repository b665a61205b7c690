package frontend_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"example.com/minic/frontend"
)

func ExamplePreprocess() {
	options := frontend.Options{ReadFile: readFrom("one.h", "#define ONE 1\nint one;\n")}
	expanded, _ := frontend.Preprocess("a.c", "#include \"one.h\"\n#pragma pack(2)\nint x = -ONE;\n", options, frontend.WithLineMarkers)
	fmt.Print(expanded.Text)
	// Output:
	// # 1 "a.c"
	// # 1 "<command line>"
	// # 1 "a.c"
	// # 1 "one.h" 1
	//
	// int one;
	// # 2 "a.c" 2
	// #pragma pack(2)
	// int x = -1;
}

func preprocess(t *testing.T, path, text string, options frontend.Options, form frontend.Form) *frontend.Expanded {
	t.Helper()
	expanded, err := frontend.Preprocess(path, text, options, form)
	if err != nil {
		t.Fatal(err)
	}
	return expanded
}

// words preprocesses text and returns the output with one space wherever there is any.
func words(t *testing.T, text string, options frontend.Options) string {
	t.Helper()
	return strings.Join(strings.Fields(preprocess(t, "a.c", text, options, frontend.Plain).Text), " ")
}

func TestPreprocessedTextIsTheSameProgram(t *testing.T) {
	for _, folder := range []string{"run", "gnu"} {
		eachFile(t, folder, func(path, text string) {
			options := frontend.Options{ReadFile: readFile}
			expanded := preprocess(t, path, text, options, frontend.WithLineMarkers).Text
			if compile(t, "a.i", expanded, frontend.Options{Preprocessed: true}).Module.String() != compile(t, path, text, options).Module.String() {
				t.Errorf("%s gives other IR once preprocessed", path)
			}
		})
	}
}

func TestLineMarkersPlaceCodeAndSilenceSystemHeaders(t *testing.T) {
	const text = "# 1 \"sys.h\" 1 3\nint *slip = 1L;\n# 40 \"real.c\" 2\nint __LINE__(void) {}\n"
	unit := compile(t, "a.i", text, frontend.Options{Preprocessed: true})
	if len(unit.Warnings) != 1 || unit.Warnings[0].Location.String() != "real.c:40:21" {
		t.Errorf("the warnings are\n%v", unit.Warnings)
	}
	if got := unit.Module.Sources.Describe(unit.Module.Lookup("__LINE__").Pos); got != "real.c:40:5" {
		t.Errorf("the function is at %s", got)
	}
}

func TestOutputKeepsTokensApart(t *testing.T) {
	const text = "#define ID(x) x\nID(-)- ID(a)b ID(1e)+ ID(/)* ID(.)5 ID(L)'a' ID(<)<= ID(a)+ID(1);"
	if got, want := words(t, text, frontend.Options{}), "- - a b 1e + / * . 5 L 'a' < <= a+1;"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMacrosOnly(t *testing.T) {
	got := preprocess(t, "a.c", "#define F(a, ...) #a a ## __VA_ARGS__\n#undef __linux__", frontend.Options{}, frontend.MacrosOnly).Text
	for _, want := range []string{"#define F(a,...) #a a ## __VA_ARGS__\n", "#define __SIZE_TYPE__ long unsigned int\n", "#define __STDC_VERSION__ 201710L\n"} {
		if !strings.Contains(got, want) || strings.Contains(got, "__linux__") {
			t.Errorf("want %q and no __linux__ in\n%s", want, got)
		}
	}
}

func TestStandards(t *testing.T) {
	const text = `__STDC_VERSION__ __STRICT_ANSI__ unix "??!"`
	for standard, want := range map[string]string{
		"":      `201710L __STRICT_ANSI__ unix "|"`,
		"gnu17": `201710L __STRICT_ANSI__ 1 "??!"`,
		"c99":   `199901L 1 unix "|"`,
		"c89":   `__STDC_VERSION__ 1 unix "|"`,
	} {
		if got := words(t, text, frontend.Options{Standard: standard}); got != want {
			t.Errorf("-std=%s: got %s, want %s", standard, got, want)
		}
	}
	if frontend.IsStandard("c++17") || frontend.IsStandard("gnu") {
		t.Error("a standard that does not exist is known")
	}
	compile(t, "a.c", "int restrict, inline;", frontend.Options{Standard: "c89"})
	compile(t, "a.c", "int asm, typeof; int f(void) { asm = 1; return (typeof); }", frontend.Options{})
	if old := compile(t, "a.c", "inline int f(void) { return 1; }", frontend.Options{Standard: "gnu89"}); old.Module.Lookup("f") == nil {
		t.Error("in gnu89 an inline function is not exported")
	}
}

func TestCommandLineMacros(t *testing.T) {
	options := frontend.Options{Defines: []string{"A", "B=2", `C=\`}, Undefines: []string{"B", "__GNUC__"}, Includes: []string{"first.h"},
		ReadFile: readFrom("first.h", "#define D A"), Time: time.Date(2001, 2, 3, 4, 5, 6, 0, time.UTC)}
	if got, want := words(t, "A B D __GNUC__ __DATE__ __TIME__", options), `1 B 1 __GNUC__ "Feb 3 2001" "04:05:06"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSearchOrder(t *testing.T) {
	var missing []string
	const next = "\n#include_next <a.h>"
	options := frontend.Options{
		QuoteDirs: []string{"quote"}, IncludeDirs: []string{"after", "user"}, SystemDirs: []string{"system"}, AfterDirs: []string{"after"},
		SystemHeaders:  fstest.MapFS{"a.h": {Data: []byte("built-in" + next)}},
		ReadFile:       readFrom("quote/a.h", "quote"+next, "user/a.h", "user"+next, "system/a.h", "system"+next, "after/a.h", "after"),
		HeaderNotFound: func(name string, required bool) { missing = append(missing, fmt.Sprint(name, " ", required)) },
	}
	const text = "#if __has_include(<a.h>) && !__has_include(\"b.h\")\n#include \"a.h\"\n#endif"
	if got := words(t, text, options); got != "quote user system built-in after" || !slices.Equal(missing, []string{"b.h false"}) {
		t.Errorf("got %s, missing %v", got, missing)
	}
	want := []frontend.Header{{Path: filepath.Join("user", "a.h")}, {Path: filepath.Join("system", "a.h"), System: true}, {Path: filepath.Join("after", "a.h"), System: true}}
	if got := preprocess(t, "a.c", "#include <a.h>\n#include <a.h>", options, frontend.Plain).Included; !slices.Equal(got, want) {
		t.Errorf("included %v, want %v", got, want)
	}
}

func TestLibraryNamesAreToldAtTheirFirstUse(t *testing.T) {
	var used []string
	_, err := frontend.Compile("a.c", "#include <a.h>\nint own(void);\nint f(void) { return b() + own() + a() + b() + sizeof c(); }", frontend.Options{
		SystemHeaders: fstest.MapFS{"a.h": {Data: []byte(`int a(void) __asm__("real_a"), b(void), c(void), d(void);`)}},
		LibraryUsed:   func(name string) { used = append(used, name) },
	})
	if want := []string{"b", "real_a"}; err != nil || !slices.Equal(used, want) {
		t.Errorf("got %q, %v; want %q", used, err, want)
	}
}

func TestPathsOnTheDisk(t *testing.T) {
	t.Chdir(t.TempDir())
	for path, text := range map[string]string{
		"real/config.h": "real", "project/config.h": "wrong", "real/inc/a.h": `#include "../config.h"`, "real/inc/once.h": "#pragma once\nonce",
		"real/twin.h": "#pragma once\nonce", "util": "a file named like a folder", "inc/util/u.h": "util", "v.h/x": "", "inc/v.h": "v",
	} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("../real/inc", "project/inc"); err != nil {
		t.Skip(err)
	}
	var text string
	for _, name := range []string{"project/inc/a.h", "project/inc/once.h", "real/inc/once.h", "real/twin.h", "util/u.h", "v.h"} {
		text += "#include \"" + name + "\"\n"
	}
	if got := words(t, text, frontend.Options{ReadFile: readFile, IncludeDirs: []string{"inc"}}); got != "real once once util v" {
		t.Errorf("got %s", got)
	}
}

func TestHeadersKeepQuiet(t *testing.T) {
	const header = `#define __attribute__(x)
		#define EMPTY {}
		int *slip = 1L;
		static inline void halt(void) { asm volatile("hlt"); }`
	const text = `#include <a.h>
		struct __attribute__((packed)) wire { char tag; int length; } w = EMPTY;
		_Static_assert(sizeof w == 5, "the attribute is obeyed");`
	options := frontend.Options{SystemDirs: []string{"."}, ReadFile: readFrom("a.h", header), PedanticErrors: true}
	if got := diagnose("a.c", text, options); len(got) > 0 {
		t.Error(got)
	}
	if got := diagnose("a.c", text+"void f(void) { halt(); }", options).Error(); !strings.Contains(got, "inline assembly is not part") {
		t.Errorf("a call of the header's assembly gives %q", got)
	}
}

func TestProgramsKeepPOSIXNames(t *testing.T) {
	options := frontend.Options{SystemHeaders: fstest.MapFS{"posix/a.h": {Data: []byte("long getline(char **); static const double M_PI = 3.14; enum { CLOCK };")}}}
	const include = "\n#include <posix/a.h>\n"
	for _, own := range []string{
		"int getline(char s[], int n) { return n; }", "float M_PI = 3; typedef int CLOCK;",
		"int f(void) { int getline(int); return getline(1); } int getline(int n) { return n; }",
	} {
		compile(t, "a.c", own+include, options)
		compile(t, "a.c", include+own, options)
	}
}

func TestExtensionsAreErrorsWhenPedantic(t *testing.T) {
	for _, use := range []string{
		"({ 1; })", "x ?: 1", "0b1", "(void *)0 + 1", "&&l", "sizeof(int[0])", "sizeof(struct {})", "(int[1]){}", "(int[2]){[0 ... 1] = 1}", "(void *)f",
	} {
		pedantic := frontend.Options{PedanticErrors: true}
		if got := diagnose("a.c", inFunction("l: "+use+"; return 0;"), pedantic).Error(); !strings.Contains(got, "ISO C does not allow") {
			t.Errorf("%s gives %q", use, got)
		}
		compile(t, "a.c", inFunction("l: (void)__extension__ ("+use+"); return 0;"), pedantic)
	}
}

func TestSilencedWarnings(t *testing.T) {
	got := diagnose("a.c", "#warning w\n"+inFunction(""), frontend.Options{Silenced: []string{"return-type"}})
	if len(got) != 1 || got[0].Flag != "cpp" {
		t.Errorf("got\n%v", got)
	}
}
