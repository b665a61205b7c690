package runtime

import (
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"
)

// Of the names that start with an underscore, programs test only these.
var testedReservedNames = regexp.MustCompile(`^(__GLIBC(__|_MINOR__|_PREREQ)|__GNU_LIBRARY__|__\w+_(ORDER|ENDIAN)|_POSIX2?_\w+_M[AI][XN]|__USE_\w+)$`)

// macrosUnderGCC returns the names of the macros that are defined at the end of text.
func macrosUnderGCC(t *testing.T, text string) map[string]bool {
	gcc := exec.Command("gcc", "-E", "-dM", "-xc", "-")
	gcc.Stdin = strings.NewReader(text)
	output, err := gcc.Output()
	if err != nil {
		t.Fatal(err)
	}
	names := map[string]bool{}
	for _, match := range macroPattern.FindAllStringSubmatch(string(output), -1) {
		names[match[1]] = true
	}
	return names
}

// The list depends on the version of glibc, so it is made anew only under -update.
func TestGeneratedGlibcMacros(t *testing.T) {
	ours := map[string]bool{}
	for _, pattern := range []string{"include/*.h", "include/posix/*.h"} {
		for _, text := range readAll(t, pattern) {
			for _, name := range declarations(text) {
				ours[name] = true
			}
		}
	}
	if *update {
		predefined, lacking := macrosUnderGCC(t, ""), map[string]string{}
		for file := range readAll(t, "include/*.h") {
			header := path.Base(file)
			for name := range macrosUnderGCC(t, "#include <"+header+">") {
				isTested := name[0] != '_' || testedReservedNames.MatchString(name)
				if isTested && !ours[name] && !predefined[name] && header != "tgmath.h" {
					lacking[name] = max(lacking[name], header)
				}
			}
		}
		checkGenerated(t, "glibc.index", formatIndex(lacking))
		return
	}
	for name := range ours {
		if OnlyGlibcDefines(name) {
			t.Errorf("the built-in headers have %s now: run go generate ./runtime", name)
		}
	}
	if !OnlyGlibcDefines("BYTE_ORDER") || OnlyGlibcDefines("NDEBUG") {
		t.Error("glibc.index should have BYTE_ORDER, and not NDEBUG")
	}
}
