package main

import (
	"os"
	"os/exec"
	"path/filepath"
	goruntime "runtime"
	"strings"
	"testing"
)

func TestCollatz(t *testing.T) {
	output := filepath.Join(t.TempDir(), "collatz")
	if err := build("collatz.tiny", output); err != nil {
		t.Fatal(err)
	}
	if goruntime.GOOS != "linux" || goruntime.GOARCH != "amd64" {
		t.Skip("the executable is for x86-64 Linux")
	}
	program := exec.Command(output)
	program.Stdin = strings.NewReader("1000")
	if got, err := program.Output(); err != nil || string(got) != "871\n" {
		t.Errorf("got %q, %v; want 871", got, err)
	}
}

func TestThePageShowsTheTinySource(t *testing.T) {
	output := filepath.Join(t.TempDir(), "collatz.html")
	if err := build("collatz.tiny", output); err != nil {
		t.Fatal(err)
	}
	if page, err := os.ReadFile(output); err != nil || !strings.Contains(string(page), "def main()") {
		t.Errorf("the page lacks the source; error: %v", err)
	}
}

func TestErrorsPointIntoTheTinySource(t *testing.T) {
	for text, want := range map[string]string{
		"def main() {\n  x = 1 +\n}":    "bad.tiny:3:1: error: expected a name",
		"def main() {\n  missing(1)\n}": "bad.tiny:2:3: error: @tiny_missing is defined neither",
	} {
		path := filepath.Join(t.TempDir(), "bad.tiny")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if err := build(path, path+".out"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
