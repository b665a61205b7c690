package outside_test

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/minic/ir/parser"
	"example.com/minic/lab/outside"
	"example.com/minic/lab/problem"
	"example.com/minic/regalloc"
	"example.com/minic/regalloc/check"
)

// The test binary is also the student's program, when its first argument says so.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "student" {
		os.Exit(m.Run())
	}
	switch os.Args[2] {
	case "crashes":
		fmt.Fprintln(os.Stderr, "a traceback")
		os.Exit(7)
	case "hangs":
		time.Sleep(time.Minute)
	case "chatters":
		fmt.Println("debug: starting")
	case "floods":
		for {
			fmt.Print(strings.Repeat("x", 1<<16))
		}
	default:
		answer(os.Args[2])
	}
}

func answer(behaviour string) {
	request, _ := io.ReadAll(os.Stdin)
	p, err := problem.Parse("request", string(request))
	if err != nil {
		log.Fatal(err)
	}
	a := p.Key()
	for i := range a.Registers {
		if word, given := strings.CutPrefix(behaviour, "gives all "); given {
			a.Registers[i].Value = word
		}
	}
	os.Stdout.Write(a.JSON())
}

func student(behaviour string) *outside.Command {
	command, err := outside.New(fmt.Sprintf("'%s' student '%s'", os.Args[0], behaviour))
	if err != nil {
		log.Fatal(err)
	}
	return command
}

// allocate has command allocate a function that needs one spill, and checks the result.
func allocate(command *outside.Command, firstRound int) (*regalloc.Allocation, error) {
	module, err := parser.Parse("f.ir", `machine { caller_saved r1, r2 }
		func f(a) {
			b = a + 1
			c = a + 2
			d = b * c
			e = d - a
			return e
		}`)
	if err != nil {
		return nil, err
	}
	f := module.Funcs()[0]
	var checker check.Checker
	checker.Snapshot(f)
	allocation, err := new(regalloc.Allocator).Allocate(f, nil, regalloc.Options{Outside: func(round *regalloc.Round) ([]int, error) {
		round.Number += firstRound - 1
		return command.Allocate(round, module.Sources)
	}})
	if err != nil {
		return nil, err
	}
	return allocation, checker.Check(f, allocation.Reg)
}

func Example() {
	allocation, err := allocate(student("does well"), 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("asked again after spilling:", allocation.Stats.Rounds > 1)
	// Output: asked again after spilling: true
}

func TestFailures(t *testing.T) {
	for _, test := range []struct {
		behaviour, want, stderr string
		firstRound              int
	}{
		{"crashes", "f.ir:2: error: the allocator command failed (exit status 7) on f (int registers, round 1)", "a traceback\n", 1},
		{"hangs", "gave no answer within 100ms", "", 1},
		{"chatters", `it begins "debug: starting\n"`, "", 1},
		{"floods", "far more than an answer needs", "", 1},
		{"gives all r1", "a and b cannot both have r1: a is live when instruction 0, `b = a + 1` (f.ir:3), writes b", "", 1},
		{"gives all spill", "is unspillable", "", 1},
		{"does well", "does not converge", "", outside.MaxRounds},
	} {
		var stderr strings.Builder
		command := student(test.behaviour)
		command.Stderr, command.SaveDir = &stderr, t.TempDir()
		if test.behaviour == "hangs" {
			command.Timeout = 100 * time.Millisecond
		}
		_, err := allocate(command, test.firstRound)
		if err == nil || !strings.Contains(err.Error(), test.want) || stderr.String() != test.stderr {
			t.Fatalf("%s: got %v and %q\nwant %s and %q", test.behaviour, err, &stderr, test.want, test.stderr)
		}
		saved, _ := filepath.Glob(filepath.Join(command.SaveDir, "*"))
		if len(saved) != 1 || !strings.Contains(err.Error(), saved[0]) {
			t.Fatalf("%s: saved %v, and said %v", test.behaviour, saved, err)
		}
		request, _ := os.ReadFile(saved[0])
		if _, err := problem.Parse(saved[0], string(request)); err != nil {
			t.Errorf("%s: %v", test.behaviour, err)
		}
	}
}

func TestBadCommandLines(t *testing.T) {
	for line, want := range map[string]string{" ": "is empty", "'open": "cannot split", "./no-such-allocator": "cannot run"} {
		if _, err := outside.New(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", line, err, want)
		}
	}
}
