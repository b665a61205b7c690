package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/google/shlex"
)

// enterLab moves to an empty folder that has a copy of the examples.
func enterLab(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	t.Setenv("TMPDIR", folder)
}

// runLab runs a command line that must end with status, and returns all that it printed.
func runLab(t *testing.T, status int, line, stdin string) string {
	t.Helper()
	words, err := shlex.Split(line)
	if err != nil {
		t.Fatal(err)
	}
	var output strings.Builder
	if got := execute(words, strings.NewReader(stdin), &output, &output); got != status {
		t.Fatalf("minic %s: exit status %d, want %d\n%s", line, got, status, &output)
	}
	return output.String()
}

// Each example of the manual shows part of what its command prints.
func TestLaboratoryManual(t *testing.T) {
	page, err := os.ReadFile("../../docs/laboratory.md")
	if err != nil {
		t.Fatal(err)
	}
	enterLab(t)
	examples := regexp.MustCompile("(?m)^\\$ minic (.*)\n((?:[^$`].*\n|\n)*)").FindAllStringSubmatch(string(page), -1)
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, example := range examples {
		output := runLab(t, 0, example[1], "")
		for part := range strings.SplitSeq(example[2], "...\n") {
			if !strings.Contains(output, part) {
				t.Errorf("minic %s printed\n%s\nwhich lacks\n%s", example[1], output, part)
			}
		}
	}
}

func TestColorPrintsNodesAsNumberedInTheFile(t *testing.T) {
	var got struct {
		Colors  map[string]int
		Spilled []string
	}
	output := runLab(t, 0, "color -k 2 - --format json", "\ufeffp edge 3 3\r\ne 1 2\r\ne 2 3\r\ne 1 3")
	if err := json.Unmarshal([]byte(output), &got); err != nil || len(got.Spilled) != 1 || got.Spilled[0] != "1" || got.Colors["2"]+got.Colors["3"] != 1 {
		t.Errorf("got %s, %v", output, err)
	}
}

func TestExercisesOnRealCode(t *testing.T) {
	enterLab(t)
	for _, flags := range []string{"-k 3", "-k 5 -O2", "--regalloc linear"} {
		for _, ask := range []string{"liveness", "interference", "colouring"} {
			runLab(t, 0, "exercise examples/gcd.mc --func gcd -o x --ask "+ask+" "+flags, "")
			runLab(t, 0, "grade x.problem.json x.key.json", "")
			runLab(t, statusBadInput, "grade x.problem.json x.answer.json", "")
		}
	}
}

func TestExerciseKeepsAStudentsWork(t *testing.T) {
	enterLab(t)
	const set = "exercise examples/graph.txt -k 3 --ask colouring -o x"
	runLab(t, 0, set, "")
	if err := os.Rename("x.key.json", "x.answer.json"); err != nil {
		t.Fatal(err)
	}
	runLab(t, statusBadInput, set, "")
	runLab(t, 0, "grade x.problem.json x.answer.json", "")
	runLab(t, 0, set+" --force", "")
	runLab(t, statusBadInput, "grade x.problem.json x.answer.json", "")
}

func TestLaboratoryErrors(t *testing.T) {
	enterLab(t)
	runLab(t, 0, "exercise examples/machine.ir --ask colouring -o x", "")
	for _, test := range []struct {
		status     int
		line, want string
	}{
		{statusUsage, "color examples/graph.txt", "with -k"},
		{statusUsage, "color -k 0 examples/graph.txt", "from 1 to"},
		{statusUsage, "color -k 2 examples/graph.txt --order rof", "did you mean 'roof'"},
		{statusUsage, "color examples/machine.ir --order z", `"z", which is no node`},
		{statusUsage, "color examples/machine.ir -k 4", "only 3 int registers"},
		{statusUsage, "color examples/gcd.mc", "choose one"},
		{statusBadInput, "color examples/gcd.mc --func gdc", "no function"},
		{statusBadInput, "color -k 2 examples/allocator.py", "allocator.py:2: error"},
		{statusUsage, "exercise examples/graph.txt -k 2 --ask liveness", "give code"},
		{statusUsage, "exercise examples/machine.ir --ask lunch", "choose from"},
		{statusBadInput, "exercise examples/gcd.mc --func gcd --class float --ask liveness", "no float values"},
		{statusUsage, "grade x.key.json x.problem.json", `its format is "minic-answer"`},
		{statusUsage, "grade missing.json x.key.json", "missing.json"},
		{statusBadInput, "grade x.problem.json missing.json --format json", `"score": 0`},
		{statusBadInput, "grade x.problem.json x.key.json --max-cost 2", "over the limit"},
		{statusUsage, "build examples/gcd.mc --regalloc-cmd ./missing", "cannot run"},
	} {
		if output := runLab(t, test.status, test.line, ""); !strings.Contains(output, test.want) {
			t.Errorf("minic %s printed\n%swhich lacks %s", test.line, output, test.want)
		}
	}
}

func TestSampleAllocatorBuildsAProgramThatRuns(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil || runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("needs python3 on x86-64 Linux")
	}
	enterLab(t)
	runLab(t, 0, `build -k 3 --regalloc-cmd "python3 examples/allocator.py" examples/sieve.mc`, "")
	if output, err := exec.Command("./sieve").Output(); err != nil || string(output) != "78498 primes below 1000000\n" {
		t.Errorf("got %q, %v", output, err)
	}
}
