package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func runCFG(line, stdin string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = execute(append([]string{"cfg"}, strings.Fields(line)...), strings.NewReader(stdin), &out, &errs)
	return status, out.String(), errs.String()
}

// Each example of the manual shows how the command's output ends.
func TestCFGExamplesOfTheManual(t *testing.T) {
	t.Chdir("../..")
	page, err := os.ReadFile("docs/analyses.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)\\$ minic cfg ([^\n]*)\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, example := range examples {
		if status, stdout, stderr := runCFG(example[1], ""); status != 0 || !strings.HasSuffix(stdout, example[2]) {
			t.Errorf("minic cfg %s printed\n%s%s\nwant it to end with\n%s", example[1], stdout, stderr, example[2])
		}
	}
}

func TestCFGPrintsTheWorkedExample(t *testing.T) {
	const want = `
  #  instruction          defs  uses  succ  live in  live out
  0  a = 0                a     -     1     c        a c
  1  b = a + 1            b     a     2     a c      b c
  2  c = c + b            c     b c   3     b c      b c
  3  a = b * 2            a     b     4     b c      a c
  4  if a < 10 goto loop  -     a     1 5   a c      a c
  5  return c             -     c     -     c        -
`
	for _, solver := range []string{"iterative", "structure", "intervals"} {
		if _, stdout, stderr := runCFG("../../examples/liveness.ir --solver "+solver, ""); !strings.Contains(stdout, want) {
			t.Errorf("%s: got\n%s%s", solver, stdout, stderr)
		}
	}
}

func TestCFGInputsAndMistakes(t *testing.T) {
	const program = "int one(void) { return 1; }\nint sum(int n) { int s = 0; while (n) s += n--; return s; }"
	const gcc = "../../internal/dotgraph/testdata/gcc.dot"
	for _, test := range []struct {
		line, stdin string
		status      int
		want        string
	}{
		{"-", program, 0, "function one"},
		{"- --func sum", program, 0, "[while]"},
		{"- --func sum -O1", program, 0, "= phi"},
		{"- --func sum --format dot", program, 0, `label="back"`},
		{"- --format json", "", 0, `{"functions":[]}`},
		{gcc + " --func g --format json", "", 0, `[{"name":"g","entry":"fn_1_basic_block_0"`},
		{"- --digraph --entry b", "\ufeffdigraph { a -> b }", 0, "entry b (unreachable nodes left out: 1)"},
		{"- --digraph", "digraph {\n a -> }", 1, "<stdin>:2:7: error: "},
		{"- --digraph --entry z", "digraph { a }", 1, `no node "z"`},
		{"- --digraph --show liveness", "digraph { a }", 1, "a bare graph has none"},
		{gcc + " --func h", "", 1, "the file has: f g"},
		{"- --func h", program, 1, "the program has: one, sum"},
		{"missing.dot", "", 1, "missing.dot"},
		{"- --show nothing", program, 2, `no analysis "nothing"`},
		{"- --entry a", program, 2, "--entry is for"},
		{"a.dot b.mc", "", 2, "one Graphviz file"},
		{"", "", 2, "requires at least 1"},
	} {
		if status, stdout, stderr := runCFG(test.line, test.stdin); status != test.status || !strings.Contains(stdout+stderr, test.want) {
			t.Errorf("minic cfg %s: status %d, want %d and %q in\n%s%s", test.line, status, test.status, test.want, stdout, stderr)
		}
	}
}
