package minic_test

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestSizeLimits holds the limits that keep the compiler small enough to read.
func TestSizeLimits(t *testing.T) {
	const longestFile = 800
	code := regexp.MustCompile(`(?m)^[ \t]*([^/\s]|/[^/])`) // a line that is neither blank nor a comment
	for folders, limit := range map[string]int{"frontend": 6_500, "ir cfg ssa regalloc layout amd64": 22_000} {
		total := 0
		for folder := range strings.FieldsSeq(folders) {
			err := fs.WalkDir(os.DirFS("."), folder, func(path string, _ fs.DirEntry, err error) error {
				if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
					return err
				}
				text, err := os.ReadFile(path)
				if lines := strings.Count(string(text), "\n"); lines > longestFile {
					t.Errorf("%s has %d lines", path, lines)
				}
				total += len(code.FindAll(text, -1))
				return err
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		if t.Logf("%s: %d lines", folders, total); total >= limit {
			t.Errorf("%s: the limit is %d", folders, limit)
		}
	}
}
