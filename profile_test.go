package minic_test

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/minic"
)

// TestStoredProfilesStillFit guards version 1 of the format. Fingerprints are of the lowered IR,
// so a change to lowering that fails this test makes users' profiles stale too.
func TestStoredProfilesStillFit(t *testing.T) {
	paths, _ := filepath.Glob("testdata/profiles1/*.profile")
	if len(paths) == 0 {
		t.Fatal("no stored profiles")
	}
	read := func(path string) string {
		text, err := minic.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for _, path := range paths {
		profile, err := minic.ParseProfile(path, read(path))
		if err != nil {
			t.Fatal(err)
		}
		source := "tests/e2e/testdata/programs/" + strings.TrimSuffix(filepath.Base(path), ".profile") + ".mc"
		result := compile(t, minic.Options{Profile: profile}, minic.Input{Name: source, Text: read(source)})
		if len(result.Warnings) > 0 || !result.Module.Lookup("main").Func.Profiled {
			t.Errorf("%s no longer fits: %v", path, result.Warnings)
		}
	}
}
