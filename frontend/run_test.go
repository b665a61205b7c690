package frontend_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/minic/frontend"
	"example.com/minic/ir/interp"
)

// TestRun interprets the programs of testdata/run, which return the line of the first check that fails.
func TestRun(t *testing.T) {
	eachFile(t, "run", func(path, text string) {
		unit := compile(t, path, text, frontend.Options{ReadFile: readFile, PedanticErrors: true})
		results, err := interp.Call(unit.Module, interp.Options{}, "main")
		if err != nil {
			t.Errorf("%s: %v", path, err)
		} else if results[0] != 0 {
			t.Errorf("%s:%d: check failed", path, results[0])
		}
	})
}

// TestRunAgreesWithGCC checks the checks.
func TestRunAgreesWithGCC(t *testing.T) {
	if target, err := exec.Command("gcc", "-dumpmachine").Output(); err != nil || string(target) != "x86_64-linux-gnu\n" {
		t.Skip("needs gcc for x86-64 Linux")
	}
	eachFile(t, "run", func(path, _ string) {
		program := filepath.Join(t.TempDir(), "program")
		if output, err := exec.Command("gcc", "-xc", "-std=c17", "-pedantic-errors", "-o", program, path).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", path, err, output)
		} else if err := exec.Command(program).Run(); err != nil {
			t.Errorf("%s: %v, which is the line of a check", path, err)
		}
	})
}
