//go:build linux && amd64

package library

// This file holds the built-in headers against glibc's, with which objects made from them are linked.

import (
	"debug/elf"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/minic"
	"example.com/minic/runtime"
)

// headerText returns the text of the public headers, and the lines that include them all.
func headerText(t *testing.T) (text, includes string) {
	public, err := fs.Glob(runtime.Headers(), "*.h")
	check(t, err)
	posix, err := fs.Glob(runtime.Headers(), "posix/*.h")
	check(t, err)
	for _, name := range slices.Concat(public, posix) {
		content, err := fs.ReadFile(runtime.Headers(), name)
		check(t, err)
		if name == "tgmath.h" || name == "stdnoreturn.h" { // their macros would hide functions and attributes
			continue
		}
		text += string(content)
		if slices.Contains(public, name) {
			includes += "#include <" + name + ">\n"
		}
	}
	return text, includes
}

// captures returns the pattern's first group at each match.
func captures(t *testing.T, pattern, text string) (groups []string) {
	for _, match := range regexp.MustCompile("(?m)"+pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	if len(groups) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	return groups
}

func writeSource(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "source.c")
	check(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

const (
	prototype    = `^((?:_Noreturn )?[a-zA-Z][\w *]*[ *]\w+\(.*\));$`
	functionName = `^(?:_Noreturn )?[a-zA-Z][\w *]*?[ *](?:\(\*)?(\w+)\(.*\);$`
)

func TestPrototypesAreGlibcs(t *testing.T) {
	t.Parallel()
	text, includes := headerText(t)
	source := includes
	for _, name := range captures(t, functionName, text) {
		source += "#undef " + name + "\n"
	}
	gcc(t, "-fsyntax-only", writeSource(t, source+strings.Join(captures(t, prototype, text), ";\n")+";\n"))
}

func TestFunctionsBindAsWithGlibc(t *testing.T) {
	t.Parallel()
	text, includes := headerText(t)
	names := slices.DeleteFunc(captures(t, functionName, text), func(name string) bool { return strings.HasPrefix(name, "__") })
	source := writeSource(t, includes+"void (*all[])(void) = {\n(void (*)(void))"+strings.Join(names, ",\n(void (*)(void))")+"};\n")
	symbols := func(path string) string {
		object, err := elf.Open(path)
		check(t, err)
		defer object.Close()
		all, err := object.Symbols()
		check(t, err)
		var undefined []string
		for _, symbol := range all {
			if symbol.Section == elf.SHN_UNDEF {
				undefined = append(undefined, symbol.Name)
			}
		}
		slices.Sort(undefined)
		return strings.Join(undefined, "\n")
	}
	compare(t, symbols(build(t, source, minic.Options{Output: minic.Object})), symbols(gcc(t, "-c", source)))
	build(t, writeSource(t, read(t, source)+"int main(int count, char **words) { return !all[count]; }\n"), minic.Options{Level: minic.O0})
}

func TestConstantsAndLayoutsAreGlibcs(t *testing.T) {
	t.Parallel()
	text, includes := headerText(t)
	var body strings.Builder
	for _, name := range slices.Concat(captures(t, `^#define ([A-Z]\w+|_IO\w+|math_errhandling) `, text), captures(t, `^    (CLOCK_\w+),`, text)) {
		switch {
		case strings.HasPrefix(name, "PRI") || strings.HasPrefix(name, "SCN"):
			fmt.Fprintf(&body, "puts(%q %s);\n", name, name)
		case strings.HasPrefix(name, "SIG_") && !strings.Contains(name, "ATOMIC") || name == "NULL" || name == "FE_DFL_ENV":
			fmt.Fprintf(&body, "printf(\"%s %%ld\\n\", (long)%[1]s);\n", name)
		case !strings.HasPrefix(name, "LDBL") && name != "HUGE_VALL":
			fmt.Fprintf(&body, "printf(\"%s %%a %%zu %%d\\n\", (double)%[1]s, sizeof %[1]s, 0 * %[1]s - 1 < 0);\n", name)
		}
	}
	types := append(captures(t, `^(?:typedef .*|})[ *](\w+_t|jmp_buf|va_list)(?:\[1\])?;`, text), "struct tm", "struct timespec", "struct lconv")
	for _, name := range types {
		fmt.Fprintf(&body, "printf(\"%s %%zu %%zu\\n\", sizeof(%[1]s), _Alignof(%[1]s));\n", name)
	}
	for _, name := range []string{"struct tm", "struct timespec", "struct lconv"} {
		members := captures(t, `^`+name+` {([^}]*)}`, text)[0]
		for _, member := range captures(t, `(\w+)[,;]`, members) {
			fmt.Fprintf(&body, "printf(\"%s %%zu\\n\", offsetof(%s, %[1]s));\n", member, name)
		}
	}
	source := writeSource(t, includes+"int main(void) {\n"+body.String()+"}\n")
	compare(t, output(t, command(t, build(t, source, minic.Options{Level: minic.O0}))), output(t, command(t, buildWithGlibc(t, source))))
}

// Under -std=c17, glibc declares the standard's functions and no other public ones.
func TestNoStandardFunctionIsMissing(t *testing.T) {
	t.Parallel()
	_, includes := headerText(t)
	list := filepath.Join(t.TempDir(), "list")
	gcc(t, "-std=c17", "-fsyntax-only", "-aux-info", list, writeSource(t, strings.Replace(includes, "#include <strings.h>\n", "", 1)))
	wideIO := regexp.MustCompile(`^(v?[fs]?w(printf|scanf)|f?(get|put)w(c|s|char)|ungetwc|fwide)$`)
	for _, declaration := range captures(t, `extern (.*);`, read(t, list)) {
		name := captures(t, `(\w+) \(`, declaration)[0]
		_, isDeclared := runtime.HeaderOf(name)
		if !isDeclared && !strings.HasPrefix(name, "_") && !strings.Contains(declaration, "long double") && !wideIO.MatchString(name) {
			t.Errorf("%s is missing", declaration)
		}
	}
}

func TestStrictDialectHasNoPOSIXMacros(t *testing.T) {
	t.Parallel()
	const text = `#include <math.h>
#include <time.h>
#if defined M_PI || defined CLOCK_MONOTONIC
#error these names are the program's
#endif
int main(void) {}
`
	build(t, writeSource(t, text), minic.Options{Standard: "c17", Level: minic.O0})
}
