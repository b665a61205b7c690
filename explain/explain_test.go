package explain

import (
	"bytes"
	"compress/gzip"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"example.com/minic"
	"example.com/minic/frontend/diag"
	"example.com/minic/internal/graphfile"
	"example.com/minic/regalloc"
	"example.com/minic/regalloc/color"
)

const (
	mixed    = "testdata/mixed.mc"
	score    = "testdata/score.mc"
	names    = "testdata/names.mc"
	shapes   = "testdata/shapes.mc"
	dijkstra = "../tests/e2e/testdata/programs/dijkstra.mc"
	machine  = "../examples/machine.ir"
	course   = "../examples/course/"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func input(path string) minic.Input { return minic.Input{Name: path, Text: must(minic.ReadFile(path))} }

func programPage(path string, build minic.Options) []byte {
	return must(Program(Options{Build: build}, input(path))).HTML
}

func functionPage(path, function string, build minic.Options) []byte {
	return must(Program(Options{Build: build, Func: function}, input(path))).HTML
}

// onePage is quicker than Program, since it records one function in one setting.
func onePage(options Options, program minic.Input) []byte {
	return must(must(recordProgram(options, []minic.Input{program}, true)).contents.html())
}

func graphPage(path string, k int) []byte {
	return must(Graph(must(graphfile.Parse(path, input(path).Text)), regalloc.Options{Regs: k}))
}

func withRegs(k int) minic.Options { return minic.Options{Allocator: regalloc.Options{Regs: k}} }

// read returns the record in a page, cut out as a browser would cut it.
func read(t *testing.T, page []byte) (c contents) {
	t.Helper()
	_, rest, _ := bytes.Cut(page, []byte(`id="record">`))
	record, _, _ := bytes.Cut(rest, []byte("</script"))
	if err := json.Unmarshal(record, &c); err != nil {
		t.Fatal(err)
	}
	return c
}

func unpack[T any](p packed) (record T) {
	text := must(json.Marshal(p))
	var compressed []byte
	if json.Unmarshal(text, &compressed) == nil {
		text = must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(compressed)))))
	}
	if err := json.Unmarshal(text, &record); err != nil {
		panic(err)
	}
	return record
}

func (c contents) function(name string) function {
	return c.Functions[slices.IndexFunc(c.Functions, func(f function) bool { return f.Name == name })]
}

func (f function) run(k, allocator string) summary {
	return f.Runs[slices.IndexFunc(f.Runs, func(s summary) bool { return s.K == k && s.Allocator == allocator })]
}

func (r *round) spilled() (names []string) {
	for n, c := range r.Colors {
		if c == color.Spilled {
			names = append(names, r.Names[n])
		}
	}
	return names
}

func TestAppelsExampleIsRecordedAsInTheBook(t *testing.T) {
	c := read(t, programPage(machine, minic.Options{}))
	f := c.function("f")
	if opening := f.Runs[f.Opening]; c.Kind != "machine" || opening.K != "3" || opening.Allocator != "irc" {
		t.Fatalf("a page of kind %s opens on K = %s, %s", c.Kind, opening.K, opening.Allocator)
	}
	rounds := unpack[run](f.Runs[f.Opening].Run).Rounds
	if len(rounds) != 2 || fmt.Sprint(rounds[0].spilled(), rounds[1].spilled()) != "[c] []" {
		t.Fatalf("%d rounds, of which the first spills %v", len(rounds), rounds[0].spilled())
	}
	priorities := map[string]string{}
	for state := range slices.Chunk(rounds[0].Start.Nodes, 3) {
		if n, degree := state[0], state[2]; n >= rounds[0].K {
			priorities[rounds[0].Names[n]] = fmt.Sprintf("%.2f", rounds[0].Costs[n]/float64(degree))
		}
	}
	if got := fmt.Sprint(priorities); got != "map[a:0.50 b:2.75 c:0.33 d:5.50 e:10.33]" {
		t.Errorf("the priorities are %s", got)
	}
}

// Watching must change nothing: each run holds the code that its setting gives without an observer.
func TestEveryRunHoldsTheCodeOfItsSetting(t *testing.T) {
	for _, level := range []minic.Level{minic.Textbook, minic.O2} {
		c := read(t, programPage(mixed, minic.Options{Level: level}))
		if runs := len(c.function("power").Runs); runs != 16 {
			t.Errorf("%d settings were recorded", runs)
		}
		for _, s := range c.function("power").Runs {
			options := withRegs(map[string]int{"3": 3, "4": 4, "6": 6}[s.K])
			options.Level, options.Output, options.Allocator.Algorithm = level, minic.Inspection, must(regalloc.ParseAlgorithm(s.Allocator))
			for _, code := range must(minic.Compile(options, input(mixed))).Codes {
				if code.Symbol.Library {
					continue
				}
				for _, row := range unpack[run](c.function(code.Symbol.Name).run(s.K, s.Allocator).Run).Final {
					if !strings.HasPrefix(hex.EncodeToString(code.Bytes[row.Offset:]), row.Bytes) {
						t.Fatalf("%s with K = %s, %s: %s is not at %d", code.Symbol, s.K, s.Allocator, row.Text, row.Offset)
					}
				}
			}
		}
	}
}

func TestTheSolverEndsAtTheCompilersLiveness(t *testing.T) {
	for _, f := range read(t, programPage(mixed, minic.Options{Level: minic.O1})).Functions {
		record := unpack[front](f.Front)
		last := make([]update, len(record.Table.Rows))
		for _, u := range record.Table.Solver {
			last[u.Row] = u
		}
		for i, row := range record.Table.Rows {
			if !slices.Equal(row.In, last[i].In) || !slices.Equal(row.Out, last[i].Out) {
				t.Errorf("%s, row %d: the solver left %v, not %v and %v", f.Name, i, last[i], row.In, row.Out)
			}
		}
	}
}

func TestThePageIsTheSameOnAnyNumberOfThreads(t *testing.T) {
	if !bytes.Equal(programPage(mixed, minic.Options{Level: minic.O2, Threads: 1}), programPage(mixed, minic.Options{Level: minic.O2, Threads: 4})) {
		t.Error("the pages differ")
	}
}

func TestOpeningAndCommand(t *testing.T) {
	build := minic.Options{Defines: []string{"A=b c"}, Allocator: regalloc.Options{Regs: 5, Algorithm: regalloc.Briggs, NoCoalesce: true}}
	build.NoBuiltins = true
	c := read(t, programPage(mixed, build))
	if f := c.function(c.Opening); f.Runs[f.Opening].K != "5" || f.Runs[f.Opening].Allocator != "briggs" {
		t.Errorf("opens on K = %s, %s", f.Runs[f.Opening].K, f.Runs[f.Opening].Allocator)
	}
	if want := (command{Start: "minic build --textbook --no-coalesce -fno-builtin '-DA=b c'", Files: mixed}); c.Command != want {
		t.Errorf("the command is %q", c.Command)
	}
	c = read(t, programPage(mixed, minic.Options{}))
	if f := c.function(c.Opening); f.Runs[f.Opening].Spills.Plain == 0 {
		t.Errorf("left to itself it opens on %s with K = %s, which spills nothing", f.Name, f.Runs[f.Opening].K)
	}
}

func TestAnOutsideAllocatorIsRecordedBesideMinics(t *testing.T) {
	var build minic.Options
	build.Allocator.Outside = func(r *regalloc.Round) ([]int, error) {
		return new(color.Colorer).Color(r.Graph, color.Options{NoCoalesce: true}), nil
	}
	f := read(t, programPage(mixed, build)).function("power")
	yours, ours := unpack[run](f.Runs[f.Opening].Run), unpack[run](f.run("all", "irc").Run)
	if f.Runs[f.Opening].Allocator != "yours" || len(yours.Rounds[0].Steps) > 0 || len(ours.Rounds[0].Steps) == 0 {
		t.Errorf("opens on %s, with %d steps against %d", f.Runs[f.Opening].Allocator, len(yours.Rounds[0].Steps), len(ours.Rounds[0].Steps))
	}
}

// crowded returns a function of about that many lines, in which twenty variables are live throughout.
func crowded(name string, lines int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "int %s(int *p, int n) {\n", name)
	for i := range 20 {
		fmt.Fprintf(&text, "int v%d = p[%[1]d];\n", i)
	}
	text.WriteString("while (n--) {\n")
	for i := range lines - 20 {
		fmt.Fprintf(&text, "v%d += v%d ^ v%d;\n", i%20, (i+7)%20, (i*3+1)%20)
	}
	return text.String() + "}\nreturn v0;\n}\n"
}

func TestA200LineProgramTakesUnder5MB(t *testing.T) {
	page := must(Program(Options{}, minic.Input{Name: "crowded.mc", Text: crowded("f", 200)})).HTML
	if runs := len(read(t, page).function("f").Runs); len(page) >= 5_000_000 || runs < 7 {
		t.Errorf("%d bytes, for %d settings", len(page), runs)
	}
}

func TestAFunctionThatIsTooLargeIsLeftOut(t *testing.T) {
	program := minic.Input{Name: "large.mc", Text: crowded("large", maxFunctionSize) + "int small(int x) { return x + 1; }"}
	c := read(t, must(Program(Options{}, program)).HTML)
	if large := c.function("large"); c.Opening != "small" || large.Runs != nil || !strings.Contains(large.Note, "up to 4000") {
		t.Errorf("opens on %s, and says %q", c.Opening, large.Note)
	}
	if _, err := Program(Options{Func: "large"}, program); err == nil || !strings.Contains(err.Error(), "up to 4000") {
		t.Errorf("asking for it gives %v", err)
	}
}

func TestErrors(t *testing.T) {
	for want, try := range map[string]func() (*Page, error){
		"there is no input":            func() (*Page, error) { return Program(Options{}) },
		"empty.mc defines no function": func() (*Page, error) { return Program(Options{}, minic.Input{Name: "empty.mc", Text: "int x;"}) },
		`there is no function "powr"`:  func() (*Page, error) { return Program(Options{Func: "powr"}, input(mixed)) },
		"at least 3 registers":         func() (*Page, error) { return Program(Options{Build: withRegs(2)}, input(mixed)) },
		"only 3 registers, not 4":      func() (*Page, error) { return Program(Options{Build: withRegs(4)}, input(machine)) },
	} {
		if _, err := try(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	_, err := Program(Options{}, minic.Input{Name: "bad.mc", Text: "int f() { return y; }"})
	if _, positioned := errors.AsType[diag.List](err); !positioned {
		t.Errorf("a wrong program gives %v", err)
	}
	_, err = Graph(must(graphfile.Parse("g", "a b")), regalloc.Options{Algorithm: regalloc.Linear})
	if _, usage := errors.AsType[*minic.UsageError](err); !usage {
		t.Errorf("linear scan of a bare graph gives %v", err)
	}
}

// TestTheCoursesAnswers holds the lessons in examples/course to what the allocator does.
func TestTheCoursesAnswers(t *testing.T) {
	squares := unpack[front](read(t, programPage(course+"1-liveness.ir", withRegs(4))).function("squares").Front)
	if squares.Table.SolverRounds != 3 || len(squares.Table.Rows[2].Out) != 5 {
		t.Errorf("lesson 1: %d rounds, and %v live after the multiplication", squares.Table.SolverRounds, squares.Table.Rows[2].Out)
	}
	calls := read(t, programPage(course+"2-interference.mc", withRegs(3)))
	ring, chain := read(t, graphPage(course+"3-simplify.txt", 2)).Functions[0], read(t, graphPage(course+"4-coalescing.txt", 2)).Functions[0]
	power := read(t, programPage(course+"5-spilling.mc", withRegs(3))).function("power")
	for i, lesson := range []struct {
		run     summary
		spilled string
	}{
		{calls.function("quiet").run("3", "irc"), "[]"}, {calls.function("noisy").run("3", "irc"), "[y]"},
		{ring.run("2", "irc"), "[]"}, {ring.run("2", "chaitin"), "[a]"},
		{chain.run("2", "irc"), "[]"}, {chain.run("2", "chaitin"), "[b]"},
		{power.run("3", "irc"), "[offset]"},
	} {
		if got := fmt.Sprint(unpack[run](lesson.run.Run).Rounds[0].spilled()); got != lesson.spilled {
			t.Errorf("case %d spills %s, not %s", i, got, lesson.spilled)
		}
	}
}

func BenchmarkProgram(b *testing.B) {
	program := minic.Input{Name: "crowded.mc", Text: crowded("f", 200)}
	for b.Loop() {
		must(Program(Options{}, program))
	}
}
