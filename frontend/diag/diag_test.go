package diag_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/minic/frontend/diag"
)

func Example() {
	d := diag.At(diag.Error, "a.ir", "func f() {\r\n  goto end\r\n}", 2, 8, "no such label")
	fmt.Print(diag.List{d}.Format(false))
	// Output:
	// a.ir:2:8: error: no such label
	//     2 |   goto end
	//       |        ^
}

func TestCaretStandsUnderItsColumn(t *testing.T) {
	long := strings.Repeat("x", 1000)
	for _, before := range []string{"", "\t\t", `"é" `, "\x1b[2J", long} {
		text := diag.List{diag.At(diag.Warning, "a", before+"@"+long, 1, len(before)+1, "m")}.Format(false)
		lines := strings.Split(text, "\n")
		source, caret := []rune(lines[1]), []rune(lines[2])
		if len(text) > 500 || strings.Contains(text, "\x1b") || slices.Index(source, '@') != slices.Index(caret, '^') ||
			strings.Count(lines[1], "\t") != strings.Count(lines[2], "\t") {
			t.Errorf("after %.20q:\n%s", before, text)
		}
	}
}

func TestColour(t *testing.T) {
	const want = "\x1b[1ma:1: \x1b[0m\x1b[1;31merror: \x1b[0m\x1b[1mm\x1b[0m\n"
	if got := (diag.List{diag.At(diag.Error, "a", "", 1, 0, "m")}).Format(true); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDidYouMean(t *testing.T) {
	candidates := slices.Values([]string{"i", "length", "height", "printf", "MAX"})
	for name, want := range map[string]string{"lenght": "length", "print": "printf", "max": "MAX", "j": "", "width": ""} {
		if want != "" {
			want = "; did you mean '" + want + "'?"
		}
		if got := diag.DidYouMean(name, candidates); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
