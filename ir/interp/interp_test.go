package interp_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/minic/ir"
	"example.com/minic/ir/interp"
	"example.com/minic/ir/parser"
)

func parse(t *testing.T, text string) *ir.Module {
	t.Helper()
	m, err := parser.Parse("test.ir", text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Each function in results.ir named test_NAME follows a comment that gives its results.
func TestResults(t *testing.T) {
	text, err := os.ReadFile("testdata/results.ir")
	if err != nil {
		t.Fatal(err)
	}
	m := parse(t, string(text))
	for _, piece := range strings.Split(string(text), "// gives ")[1:] {
		want, rest, _ := strings.Cut(piece, "\n")
		name := rest[strings.Index(rest, "test_"):strings.Index(rest, "(")]
		results, err := interp.Call(m, interp.Options{}, name)
		if got := fmt.Sprint(results); err != nil || got != strings.TrimSpace(want) {
			t.Errorf("%s gives %s, %v; want %s", name, got, err, want)
		}
	}
}

func TestFaults(t *testing.T) {
	const prelude = `
		const @fixed = "abc"
		func leak() { slot $gone size 8; return $gone }
		func forever(n) { m = call @forever(n); return m }
		returns_twice func mark(p) -> i32 { setjump p; return 0 }
		func set_and_leave(p) { r:i32 = call @mark(p) }
		data @buffer = zero 64
		func peek(p) { x = load.i64 p; return x }
	`
	for _, test := range []struct {
		body, message string
		signal        interp.Signal
	}{
		{"z = 0; x = 1 / z", "division by zero", interp.BadArithmetic},
		{"x:i32 = -2147483648; x = x % -1", "division of -2147483648 by -1 overflows", interp.BadArithmetic},
		{"x = load.i64 8", "8-byte read through a null pointer", interp.BadAddress},
		{"store.i8 0x123456789abc, 1", "1-byte write at the wild address 0x123456789abc", interp.BadAddress},
		{"store.i32 $a+6, 1", "4-byte write at offset 6 of a, which has 8 bytes", interp.BadAddress},
		{"x:i32 = load.i32 $a-4", "4-byte read at offset -4 of a, which has 8 bytes", interp.BadAddress},
		{"v:i8x16 = peek.i8x16 0", "16-byte read through a null pointer", interp.BadAddress},
		{"v:i8x16 = peek.i8x16 $a+4080; v = peek.i8x16 $a+4081", "16-byte read at offset 4081 of a", interp.BadAddress},
		{"x = load.i64 $a+8", "8-byte read at offset 8 of a", interp.BadAddress},
		{"x = load.i64 $a+1", "8-byte read at offset 1 of a", interp.BadAddress},
		{"memcopy @buffer, $a+4, 8", "8-byte read at offset 4 of a", interp.BadAddress},
		{"store.i8 @fixed, 1", "which is read-only", interp.BadAddress},
		{"p = call @leak(); x = load.i64 p", "a call that has returned", interp.BadAddress},
		{"x = call @peek($a) [tail]", "a call that has returned", interp.BadAddress},
		{"p = alloca 5; store.i8 p + 5, 1", "at offset 5 of a block from alloca, which has 5 bytes", interp.BadAddress},
		{"p = alloca 0xffffffffffffffff", "stack overflow", interp.BadAddress},
		{"m = savestack(); p = alloca 8; n = savestack(); restorestack m; restorestack n", "has been freed", interp.BadAddress},
		{"longjump @buffer, 1", "never set", interp.BadAddress},
		{"call @set_and_leave(@buffer); longjump @buffer, 1", "a call that has returned", interp.BadAddress},
		{"p = @mark; r:i32 = call p(@buffer)", "mark must be called by its name", interp.Trapped},
		{"memcopy $a, $a+2, 4", "overlap", interp.BadAddress},
		{"x = call @forever(1)", "stack overflow", interp.BadAddress},
		{"p = 0; call p()", "call through a null pointer", interp.BadAddress},
		{"p = @fixed; call p()", "fixed, which is not a defined function", interp.BadAddress},
		{"x = syscall 1, 1, $a, 9", "9-byte read at offset 0 of a", interp.BadAddress},
		{"p = syscall 9, 0, 100; x = syscall 11, p, 4096; store.i8 p, 1", "freed memory", interp.BadAddress},
		{"p = syscall 39; x = syscall 62, p, 6", "aborted", interp.Aborted},
		{"if 1 == 2 goto on; trap; on:", "trap", interp.Trapped},
		{"spin: if 1 == 1 goto spin", "too long", interp.OutOfTime},
	} {
		m := parse(t, prelude+"func main() { slot $a size 8; "+test.body+"\n return 0 }")
		status, err := interp.Run(m, interp.Options{MaxJumps: 1e6})
		fault, _ := errors.AsType[*interp.Fault](err)
		if fault == nil || !strings.Contains(fault.Message, test.message) || status != 128+int(test.signal) {
			t.Errorf("%s: status %d, %v; want signal %d, %q", test.body, status, err, test.signal, test.message)
		} else if lines := strings.Count(err.Error(), "\n"); lines > 21 {
			t.Errorf("%s: the backtrace has %d lines", test.body, lines)
		}
	}
}

func TestFaultInAModuleWithoutSources(t *testing.T) {
	m := ir.NewModule(nil)
	ir.NewBuilder(ir.NewFunc(m.Global("main"), nil, ir.Pos{Line: 3, Column: 1})).Trap()
	if _, err := interp.Run(m, interp.Options{}); err == nil || !strings.Contains(err.Error(), "3:1: run-time error: trap") {
		t.Errorf("got %v, want a trap on line 3", err)
	}
}

func TestEntryGetsTheKernelsStack(t *testing.T) {
	m := parse(t, `func start(stack) {
		count = load.i64 stack
		argument = load.i64 stack + 16
		variable = load.i64 stack + 32
		n = syscall 1, 1, argument, 3
		n = syscall 1, 2, variable, 3
		n = syscall 0, 0, argument, 3
		n = syscall 1, 1, argument, n
		status = count + 256
		n = syscall 231, status
		trap
	}`)
	var out, errOut strings.Builder
	status, err := interp.Run(m, interp.Options{Entry: "start", Args: []string{"prog", "one"}, Env: []string{"A=b"},
		Stdin: strings.NewReader("in"), Stdout: &out, Stderr: &errOut})
	if status != 2 || err != nil || out.String() != "onein" || errOut.String() != "A=b" {
		t.Errorf("status %d, %v, output %q and %q", status, err, &out, &errOut)
	}
}

func TestFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	m := parse(t, `
		func write() -> i64, i64, i64, i64 {
			slot $buffer size 2
			missing = syscall 2, "note", 0, 0
			file = syscall 2, "note", 66, 438
			n = syscall 1, file, "hello", 5
			n = syscall 8, file, -2, 2
			n = syscall 0, file, $buffer, 2
			letter:i64 = load.u8 $buffer + 1
			n = syscall 3, file
			closed = syscall 3, file
			return missing, file, letter, closed
		}
		func remove() -> i64, i64 { folder = syscall 87, "."; n = syscall 87, "note"; return folder, n }`)
	results, err := interp.Call(m, interp.Options{}, "write")
	if text, _ := os.ReadFile("note"); err != nil || string(text) != "hello" || !slices.Equal(results, []int64{-2, 3, 'o', -9}) {
		t.Errorf("results %v, %v; the file holds %q", results, err, text)
	}
	results, err = interp.Call(m, interp.Options{}, "remove")
	if left, _ := filepath.Glob("*"); err != nil || len(left) > 0 || !slices.Equal(results, []int64{-21, 0}) {
		t.Errorf("results %v, %v; files left: %v", results, err, left)
	}
}

func Example() {
	m, _ := parser.Parse("mean.ir", `func mean(sum, count) {
    result = sum / count
    return result
}
func main() {
    x = call @mean(10, 0)
    return x
}`)
	fmt.Println(interp.Call(m, interp.Options{}, "mean", 10, 4))
	fmt.Println(interp.Run(m, interp.Options{}))
	// Output:
	// [2] <nil>
	// 136 mean.ir:2:5: run-time error: division by zero
	//     in mean at mean.ir:2:5
	//     in main at mean.ir:6:5
}

func TestNoModuleIsAnError(t *testing.T) {
	if _, err := interp.Run(nil, interp.Options{}); err == nil || !strings.Contains(err.Error(), "no function main") {
		t.Errorf("got %v", err)
	}
}

// The library's entry point is what flushes the output after main.
func TestDefaultEntryIsTheLibrarys(t *testing.T) {
	m := parse(t, `func main() -> i32 { return 3 }
		func __start() { r:i32 = call @main(); n = syscall 1, 1, "flushed", 7; s = extend.i32 r; n = syscall 231, s }`)
	var output strings.Builder
	if status, err := interp.Run(m, interp.Options{Stdout: &output}); status != 3 || err != nil || output.String() != "flushed" {
		t.Errorf("got %d, %v and %q", status, err, &output)
	}
}
