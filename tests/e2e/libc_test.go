//go:build linux && amd64

package e2e

import (
	"debug/elf"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func (f *folder) isStatic(name string) bool {
	file, err := elf.Open(filepath.Join(f.path, name))
	f.check(err)
	defer file.Close()
	return !slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP })
}

const usesTermios = "#include <termios.h>\n#include <stdio.h>\nint main(void) { struct termios t; printf(\"%d\\n\", tcgetattr(0, &t)); }"

func TestWhichLibc(t *testing.T) {
	f := newFolder(t, nil)
	f.needs("cc")
	for _, test := range []struct {
		why, flags, text, prints string
		static                   bool
	}{
		{"ISO C", "-lm -L.", hello, "hello\n", true},
		{"the system's folder by name", "-I/usr/include/", hello, "hello\n", true},
		{"the flag", "--libc system", hello, "hello\n", false},
		{"a library", "-lrt", hello, "hello\n", false},
		{"a header", "", usesTermios, "-1\n", false},
		{"a declaration", "", "#include <stdio.h>\nint main(void) { return pclose(popen(\"echo hi\", \"w\")); }", "hi\n", false},
		{"a definition", "", "int getppid(void);\nint main(void) { return getppid() < 1; }", "", false},
		{"a macro in #if", "", "#include <stdlib.h>\nint main(void) {\n#if BYTE_ORDER == BIG_ENDIAN\nreturn 1;\n#endif\n}", "", false},
		{"a macro in #ifndef", "", "#include <limits.h>\n#ifndef PATH_MAX\n#define PATH_MAX 1\n#endif\nint main(void) { return PATH_MAX != 4096; }", "", false},
		{"a macro of its own", "", "#ifndef DEBUG\n" + hello + "\n#endif", "hello\n", true},
		{"a name that the system has taken", "", "#include <stdio.h>\n#ifdef __GLIBC__\n#endif\nint getline;\nint main(void) {}", "", true},
		{"its own M_PI", "", "#include <math.h>\n#define M_PI 3.14159265358979323846\nint main(void) {}", "", true},
		{"the user's locale", "", "#include <locale.h>\nint main(void) { return !setlocale(LC_ALL, \"\"); }", "", false},
		{"the C locale", "", "#include <locale.h>\nint main(void) { return !setlocale(LC_ALL, \"C\") || !setlocale(LC_ALL, 0); }", "", true},
		{"no -lm", "", "#include <unistd.h>\n#include <math.h>\nint main(int n, char **v) { return log(n); }", "", false},
	} {
		f.write("p.c", test.text)
		f.minic("p.c " + test.flags).prints("")
		f.run("./p").prints(test.prints)
		if f.isStatic("p") != test.static {
			t.Errorf("%s: static is %v", test.why, !test.static)
		}
	}
}

func TestOneFileTakesTheWholeProgramToTheSystem(t *testing.T) {
	f := newFolder(t, map[string]string{
		"main.c":   "#include <stdio.h>\nvoid greet(FILE *), count(void);\nint main(void) { greet(stdout); count(); }",
		"greet.c":  "#include <unistd.h>\n#include <stdio.h>\nvoid greet(FILE *f) { fprintf(f, \"%d\\n\", isatty(0)); }",
		"count.ir": "func count() { c = call @getchar(); call @printf(\"%ld %.1f\\n\", c, 1.5); return }",
	})
	f.needs("cc")
	f.minic("run --verify main.c greet.c count.ir").prints("0\n-1 1.5\n")
	f.minic("dump lower greet.c").mentions("@isatty")
}

func TestInlineDefinitionsOfTheSystem(t *testing.T) {
	f := newFolder(t, map[string]string{
		"main.c": `#include <ctype.h>
#include <stdio.h>
int (*pointer(void))(int), lower(const char *);
int main(void) { printf("%d %c %c\n", pointer() == tolower, lower("Q"), tolower('R')); }`,
		"pointer.c": "#include <ctype.h>\nint (*pointer(void))(int) { return tolower; }",
		"lower.c":   "#include <ctype.h>\nint lower(const char *s) { return tolower(*s); }",
	})
	f.needs("cc")
	const files = " --libc system main.c pointer.c lower.c"
	f.minic("run" + files).prints("1 q r\n")
	f.minic("-S -o - lower.c").mentions("__ctype_tolower_loc")
	f.minic("run -O0 --instrument" + files).prints("1 q r\n")
	f.minic("run --profile main.profile -Werror" + files).prints("1 q r\n")
}

func TestCallsThatAreDeclaredToHaveNoEffect(t *testing.T) {
	f := newFolder(t, map[string]string{
		"count.c": "int calls, value = 1;\nint twice(int x) { calls++; return 2 * x; }\nint get(void) { return value; }",
		"main.c": `#include <stdio.h>
extern volatile int calls;
extern int value;
__attribute__((const)) int twice(int);
__attribute__((pure)) int get(void);
int main(int n, char **v) {
    int sum = twice(n) + twice(n), before = get();
    value = 5;
    printf("%d %d %d\n", sum, before, get());
    printf("%d\n", calls);
}`,
	})
	f.needs("cc")
	f.minic("-c count.c").prints("")
	f.minic("run main.c count.o").prints("4 1 5\n1\n")
}

func TestLibcErrors(t *testing.T) {
	f := newFolder(t, map[string]string{
		"editor.c":    usesTermios,
		"typo.c":      "#include <stdoi.h>",
		"wrong.c":     "#include <unistd.h>\nint main(void) { return x; }",
		"undefined.c": "#include <unistd.h>\nint absent(void);\nint main(void) { return absent(); }",
		"table.c": `int absent(int);
int main(int n, char **v) { // a jump table, which is no symbol of the module
    switch (n) { case 1: return absent(3); case 2: return n * 7; case 3: return **v; case 4: return *v[1]; case 5: return 2; }
}`,
	})
	f.minic("editor.c").exits(1, "install gcc") // there is no PATH yet
	f.needs("cc")
	f.minic("editor.c --libc builtin").exits(1, "'termios.h' not found", "the system has it")
	f.minic("run --interp editor.c").exits(1, "'termios.h' not found", "the interpreter")
	f.minic("run --interp --libc system editor.c").exits(2, "only the built-in library")
	f.minic("typo.c").exits(1, "stdio.h")
	f.minic("undefined.c").exits(1, "undefined.c:3:25: error: undefined function 'absent'")
	f.minic("table.c").exits(1, "table.c:3:33: error: undefined function 'absent'")
	if said := f.minic("wrong.c").exits(1, "wrong.c:2:25: error").stderr; strings.Contains(said, "not found") {
		t.Errorf("said %s", said)
	}
}

func TestConstructorsRunAlikeWithEitherLibrary(t *testing.T) {
	f := newFolder(t, map[string]string{"p.c": `#include <stdio.h>
#include <stdlib.h>
static void handler(void) { puts("handler"); }
__attribute__((destructor)) static void last(void) { puts("last"); }
__attribute__((destructor)) static void late(void) { puts("late"); }
__attribute__((constructor)) static void first(int n, char **v) { puts(v[n - 1]); }
__attribute__((constructor)) static void second(void) { atexit(handler); puts("second"); }
int main(void) { puts("main"); }`})
	f.needs("cc")
	for _, flags := range []string{"", "-O0", "--interp", "--libc system"} {
		f.minic("run --verify p.c " + flags + " -- first").prints("first\nsecond\nmain\nhandler\nlate\nlast\n")
	}
}
