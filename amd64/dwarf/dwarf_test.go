package dwarf_test

import (
	"bytes"
	"debug/dwarf"
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"

	"example.com/minic"
)

const program = `int depth(int n) {
    if (n == 0)
        return 0;
    volatile int room[50];
    room[0] = depth(n - 1);
    return room[0] + n;
}
int main(void) {
    return depth(2) - 3;
}
`

func build(output minic.Output) []byte {
	result, err := minic.Compile(minic.Options{Level: minic.O0, Output: output, Debug: true}, minic.Input{Name: "p.mc", Text: program})
	if err != nil {
		panic(err)
	}
	return result.Output
}

// Go's own reader finds the functions in an object, and the lines where they start.
func Example() {
	file, _ := elf.NewFile(bytes.NewReader(build(minic.Object)))
	data, _ := file.DWARF()
	entries := data.Reader()
	unit, _ := entries.Next()
	lines, _ := data.LineReader(unit)
	var row dwarf.LineEntry
	for lines.Next(&row) == nil {
		if row.PrologueEnd {
			function, _ := entries.Next()
			fmt.Println(function.Val(dwarf.AttrName), row.File.Name, row.Line)
		}
	}
	// Output:
	// depth p.mc 2
	// main p.mc 9
}

func TestDebuggerStopsAndUnwinds(t *testing.T) {
	for _, tool := range []string{"gdb", "gcc"} {
		if _, err := exec.LookPath(tool); err != nil || runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
			t.Skipf("this needs %s on x86-64 Linux", tool)
		}
	}
	backtrace := regexp.MustCompile(`#0 .*depth.* p.mc:3\n#1 .*depth.* p.mc:5\n#2 .*depth.* p.mc:5\n#3 .*main.* p.mc:9\n`)
	for name, output := range map[string]minic.Output{"p": minic.Executable, "p.o": minic.Object, "p.s": minic.Assembly} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, build(output), 0o755); err != nil {
			t.Fatal(err)
		}
		if output != minic.Executable {
			if said, err := exec.Command("gcc", path, "-o", path+".out").CombinedOutput(); err != nil || len(said) > 0 {
				t.Fatalf("%s: %v %s", name, err, said)
			}
			path += ".out"
		}
		said, _ := exec.Command("gdb", "-nx", "-batch", "-ex", "break p.mc:3", "-ex", "run", "-ex", "backtrace", path).CombinedOutput()
		if !backtrace.Match(said) {
			t.Errorf("%s: gdb says\n%s", name, said)
		}
	}
}

// The library's sources are on no disk, so a debugger that stopped in them could show nothing.
func TestOnlyTheProgramHasLines(t *testing.T) {
	const text = `#include <stdio.h>
#include <string.h>
int main(int argc, char **argv) {
    int order = strcmp(argv[0], argv[argc - 1]);
    return printf("%d %s", order, strdup(argv[0]));
}`
	for _, level := range []minic.Level{minic.O0, minic.O2} {
		result, err := minic.Compile(minic.Options{Level: level, Debug: true}, minic.Input{Name: "p.mc", Text: text})
		if err != nil {
			t.Fatal(err)
		}
		file, _ := elf.NewFile(bytes.NewReader(result.Output))
		data, _ := file.DWARF()
		unit, _ := data.Reader().Next()
		lines, _ := data.LineReader(unit)
		hasRow := map[int]bool{}
		for row := new(dwarf.LineEntry); lines.Next(row) == nil; hasRow[row.Line] = true {
			if row.File.Name != "p.mc" {
				t.Fatalf("%v: there is a row for %s:%d", level, row.File.Name, row.Line)
			}
		}
		if !hasRow[4] || !hasRow[5] {
			t.Errorf("%v: the lines with rows are %v", level, hasRow)
		}
	}
}
