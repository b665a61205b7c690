package minic_test

import (
	"errors"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/minic"
	"example.com/minic/amd64"
	"example.com/minic/regalloc"
)

// mutate replaces a few words of text with others of the same kind, or moves a line, which leaves
// far more programs well formed than changing bytes does.
func mutate(text string, random *rand.Rand) string {
	kinds := []string{`\b[iuf](8|16|32|64)(x\d+)?\b`, `-?\b\d+\b`, `[@$]\w+`, `\b[a-z]\b`, `= [a-z_]{3,} `, ` [-+*/%&|^<>=!]+u? `, `\b[a-z]{3,}\b`, `\n.*`}
	extremes := []string{"0", "-1", "3", "64", "2147483647", "-2147483648", "4294967296", "-9223372036854775808"}
	for range 1 + random.IntN(3) {
		kind := random.IntN(len(kinds))
		places := regexp.MustCompile(kinds[kind]).FindAllStringIndex(text, -1)
		if places == nil {
			continue
		}
		from, to := places[random.IntN(len(places))], places[random.IntN(len(places))]
		word := text[from[0]:from[1]]
		if kind == 1 && !strings.Contains(text[strings.LastIndex(text[:to[0]], "\n")+1:to[0]], "zero ") {
			word = extremes[random.IntN(len(extremes))]
		}
		text = text[:to[0]] + word + text[to[1]:]
	}
	return text
}

// FuzzIR checks that IR which is nearly right is either built or refused, and never breaks a pass.
func FuzzIR(f *testing.F) {
	var samples []string
	paths, _ := filepath.Glob("tests/e2e/testdata/ir/*.ir")
	for _, path := range append(paths, "ir/testdata/everything.ir", "ir/testdata/machine.ir") {
		text, err := minic.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		samples = append(samples, text)
	}
	for seed := range uint64(300) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		text := mutate(samples[random.IntN(len(samples))], random)
		options := minic.Options{
			Level: minic.Textbook << random.IntN(4), Output: minic.Output(random.IntN(4)), CPU: amd64.CPU(random.IntN(2)),
			Allocator: regalloc.Options{Regs: 3 * random.IntN(2)}, Verify: true,
		}
		_, err := minic.Compile(options, minic.Input{Name: "mutant.ir", Text: text})
		if fault, ok := errors.AsType[*minic.InternalError](err); ok {
			t.Errorf("level %d, output %d: %v\n%s\n%s", options.Level, options.Output, fault, fault.Stack, text)
		}
	})
}
