package scan_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/minic/frontend/internal/scan"
	"example.com/minic/frontend/internal/token"
)

func split(code string) string {
	table := token.NewTable()
	scanner := scan.New(code+"\n", 1, table, nil)
	var spellings []string
	for t := scanner.Next(); t.Kind != token.EOF; t = scanner.Next() {
		spellings = append(spellings, table.Spelling(t))
	}
	return strings.Join(spellings, " ")
}

func Example() {
	fmt.Println(split("x+++=0x1p-3/* gone */;"))
	// Output: x ++ += 0x1p-3 ;
}

func TestLongestTokens(t *testing.T) {
	for code, want := range map[string]string{
		"a<<=b>>c->d&&=e===f": "a <<= b >> c -> d && = e == = f",
		".....5..":            "... . .5..",
		"0xe+1+2":             "0xe+1 + 2",
		"<::><%%>%:%:%:":      "[ ] { } ## #",
		`L"a\"b"x'\''//'`:     `L"a\"b" x '\''`,
		"a/*/*/b/**//c":       "a b / c",
		"it's\nover":          "it 's over",
	} {
		if got := split(code); got != want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]scan.Number{
		"18446744073709551615u": {Integer: 1<<64 - 1, Unsigned: true, Decimal: true},
		"0XfeLLU":               {Integer: 254, Unsigned: true, Longs: 2},
		"017ul":                 {Integer: 15, Unsigned: true, Longs: 1},
		"019e1":                 {Real: 190, Floating: true},
		"0x1.fp1F":              {Real: 3.875, Floating: true, Single: true},
	} {
		if got, err := scan.ParseNumber(text); got != want || err != nil {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
	for _, text := range strings.Fields("18446744073709551616 0x 08 1lL 1uu 1lul 1f 1e 1.2.3 0x1.8 0x1.f 1_0 1_0.0 1.0L 0b1") {
		if _, err := scan.ParseNumber(text); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
}

func TestEscapes(t *testing.T) {
	if got, err := scan.AppendUnquoted(nil, `"\a\?\0\1234\x00041g\U0001F600"`); string(got) != "\a?\x00S4Ag😀" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for _, text := range strings.Fields(`'' '\x' '\x100' '\400' '\q' '\u12' '\ud800' 'abcde' L'a'`) {
		if _, err := scan.ParseChar(text); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
}
