//go:build linux

package main

// This file times minic's other commands, and programs of many files.

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

func (b *bench) commands() error {
	large, lines, err := b.writeJoined()
	if err != nil {
		return err
	}
	small, out := b.programs[0], b.path("out")
	fmt.Printf("\nMilliseconds by the wall clock.\n\n| command | %s | %d lines |\n| --- | ---: | ---: |\n", nameOf(small), lines)
	for _, command := range []string{
		"build -S -o OUT FILE", "build -c -o OUT FILE", "build -g -o OUT FILE", "build --verify -o OUT FILE", "disasm OUT",
		"dump regalloc FILE", "cfg FILE", "explain -o OUT FILE",
	} {
		fmt.Printf("| `%s` |", strings.NewReplacer(" -o OUT", "", " OUT", "", " FILE", "").Replace(command))
		for i, source := range []string{small, large} {
			names := strings.NewReplacer("FILE", source, "OUT", fmt.Sprint(out, i))
			args := strings.Fields(command)
			for j := range args {
				args[j] = names.Replace(args[j])
			}
			if err := b.printTime(args...); err != nil {
				return err
			}
		}
		fmt.Println()
	}
	fmt.Println("\n| command | milliseconds |\n| --- | ---: |")
	return b.otherInputs(out)
}

func (b *bench) otherInputs(out string) error {
	few, err := b.writeFiles(200)
	if err != nil {
		return err
	}
	many, err := b.writeFiles(2000)
	if err != nil {
		return err
	}
	const cipher = "tests/e2e/testdata/programs/chacha20.mc"
	for _, row := range []struct {
		name string
		args []string
	}{
		{"`build` of 200 small files", slices.Concat([]string{"build", "-o", out}, few)},
		{"`build` of 2,000", slices.Concat([]string{"build", "-o", out}, many)},
		{"`run examples/sieve.mc`", []string{"run", "examples/sieve.mc"}},
		{"the same with `--interp`", []string{"run", "--interp", "examples/sieve.mc"}},
		{"`color --steps` on ChaCha20's block function", []string{"color", "-k6", "--steps", "--func=next_block", cipher}},
		{"`exercise` on it", []string{"exercise", "-k6", "--ask=colouring", "--func=next_block", "-o", out, cipher}},
		{"`grade` of the key", []string{"grade", out + ".problem.json", out + ".key.json"}},
	} {
		fmt.Printf("| %s |", row.name)
		if err := b.printTime(row.args...); err != nil {
			return err
		}
		fmt.Println()
	}
	return nil
}

// printTime prints the best time of a minic command, as a cell of a table.
func (b *bench) printTime(args ...string) error {
	var best cost
	for range b.runs {
		_, took, err := b.measure(append([]string{b.minic}, args...)...)
		if err != nil {
			return err
		}
		best.least(took)
	}
	fmt.Printf(" %.0f |", 1000*best.wall)
	return nil
}

// writeFiles writes a program in which each file's function calls the next file's.
func (b *bench) writeFiles(count int) (paths []string, err error) {
	const (
		head = "#include <stdio.h>\n#include <string.h>\nunsigned f%d(unsigned);\nunsigned f%d(unsigned x) {\n"
		body = "for (unsigned i = 0; i < (x & 7); i++) x = x * 33 + %d;\nreturn %s; }\n"
	)
	for i := range count {
		result, rest := fmt.Sprintf("f%d(x) ^ x", i+1), ""
		if i == count-1 {
			result, rest = "x", "unsigned f0(unsigned);\nint main(int argc, char **argv) { printf(\"%u\\n\", f0(argc)); }\n"
		}
		paths = append(paths, b.path(fmt.Sprintf("file%d-%d.mc", count, i)))
		if err := os.WriteFile(paths[i], []byte(fmt.Sprintf(head+body, i+1, i, i, result)+rest), 0o644); err != nil {
			return nil, err
		}
	}
	return paths, nil
}
