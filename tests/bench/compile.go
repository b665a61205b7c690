//go:build linux

package main

// This file times compilation, of each program and of many joined into one large file.

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

const joinedCopies = 8

func (b *bench) compileSpeed() error {
	rivals := b.rivals()
	results := newTable("Source to executable, as times faster than gcc -O2.", "program", rivals)
	for _, source := range b.programs {
		ratios, _, err := b.compareBuilds(source, rivals, b.runs)
		if err != nil {
			return err
		}
		results.add(nameOf(source), ratios)
	}
	printRow("geometric mean", results.means())

	large, lines, err := b.writeJoined()
	if err != nil {
		return err
	}
	ratios, ours, err := b.compareBuilds(large, rivals, 1)
	if err != nil {
		return err
	}
	printRow(fmt.Sprintf("%d lines", lines), ratios)
	fmt.Printf("\nOn the large file minic takes %.0f ms (%.0f ms of CPU) and %.0f MB.\n", 1000*ours.wall, 1000*ours.cpu, ours.megabytes)
	_, err = b.runChecked(b.programs[0], b.path("built0"), "first")
	return err
}

// compareBuilds returns how many times faster than gcc each rival builds source, and the first
// one's cost. A build that takes over a second is repeated only slowRuns times.
func (b *bench) compareBuilds(source string, rivals []compiler, slowRuns int) ([]float64, cost, error) {
	best := make([]cost, len(rivals)+1)
	for run := range b.runs {
		for i, c := range slices.Concat(rivals, []compiler{gcc()}) {
			if run >= slowRuns && best[i].wall > 1 {
				continue
			}
			took, err := b.build(c, source, b.path(fmt.Sprint("built", i)))
			if err != nil {
				return nil, cost{}, err
			}
			best[i].least(took)
		}
	}
	var ratios []float64
	for i := range rivals {
		ratios = append(ratios, best[len(rivals)].wall/best[i].wall)
	}
	return ratios, best[0], nil
}

func preprocess(text string, flags ...string) (string, error) {
	cmd := exec.Command("gcc", append(strings.Fields("-x c -std=c17 -E -P -"), flags...)...)
	cmd.Stdin = strings.NewReader(text)
	out, err := cmd.Output()
	return string(out), err
}

func (b *bench) writeJoined() (path string, lines int, err error) {
	text, err := joined(b.programs)
	if err != nil {
		return "", 0, err
	}
	path = b.path("large.mc")
	return path, strings.Count(text, "\n"), os.WriteFile(path, []byte(text), 0o644)
}

// joined returns copies of the programs as one file. Each copy's own names get a prefix, and
// main picks a copy by the number of its arguments.
func joined(sources []string) (string, error) {
	include := regexp.MustCompile(`(?m)^#include <.*>`)
	var includes, bodies []string
	for _, source := range sources {
		text, err := os.ReadFile(source)
		if err != nil {
			return "", err
		}
		body, err := preprocess(include.ReplaceAllString(string(text), ""))
		if err != nil {
			return "", err
		}
		includes, bodies = append(includes, include.FindAllString(string(text), -1)...), append(bodies, body)
	}
	slices.Sort(includes)
	head := strings.Join(slices.Compact(includes), "\n") + "\n"
	headers, err := preprocess(head, "-dD")
	if err != nil {
		return "", err
	}
	headers = regexp.MustCompile(`(?m)^#define (\w+).*`).ReplaceAllString(headers, "$1")
	reserved := map[string]bool{}
	const keywords = " break case continue default do else enum for goto if inline register restrict return static switch volatile while _Bool"
	for _, word := range regexp.MustCompile(`\w+`).FindAllString(headers+keywords, -1) {
		reserved[word] = true
	}
	token := regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|\.?\d[\w.]*|[A-Za-z_]\w*`)
	var file, cases strings.Builder
	for i, body := range slices.Repeat(bodies, joinedCopies) {
		file.WriteString(token.ReplaceAllStringFunc(body, func(word string) string {
			if reserved[word] || strings.ContainsAny(word[:1], `"'.0123456789`) {
				return word
			}
			return fmt.Sprintf("p%d_%s", i, word)
		}))
		fmt.Fprintf(&cases, "case %d: return p%d_main();\n", i+2, i)
	}
	return head + file.String() + "int main(int argc, char **argv) { switch (argc) {\n" + cases.String() + "} return 0; }\n", nil
}
