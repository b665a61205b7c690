//go:build linux

package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A compiler is a command that takes "-o OUT SOURCE" and then its libraries.
type compiler struct {
	name               string
	command, libraries []string
}

func gcc() compiler {
	return compiler{"gcc -O2", strings.Fields("gcc -x c -std=c17 -w -O2"), []string{"-lm"}}
}

func tcc() compiler { return compiler{"tcc", strings.Fields("tcc -w -xc"), []string{"-lm"}} }

func (b *bench) minicWith(name string, flags ...string) compiler {
	return compiler{name: name, command: slices.Concat([]string{b.minic, "build", "-w"}, b.flags, flags)}
}

// rivals lists the compilers to set beside gcc, minic first.
func (b *bench) rivals() []compiler {
	list := []compiler{b.minicWith("minic")}
	if b.peers {
		clang := compiler{"clang -O2", strings.Fields("clang -x c -std=c17 -w -O2 -ffp-contract=off"), []string{"-lm"}}
		list = append(list, b.minicWith("minic -O1", "-O1"), clang, tcc())
	}
	return slices.DeleteFunc(list, func(c compiler) bool {
		_, err := exec.LookPath(c.command[0])
		return err != nil
	})
}

// A cost is what one command took.
type cost struct {
	wall, cpu float64 // seconds
	megabytes float64
}

// least keeps the best of each figure, since noise only adds. A zero cost has none yet.
func (c *cost) least(other cost) {
	if c.wall == 0 {
		*c = other
	}
	*c = cost{min(c.wall, other.wall), min(c.cpu, other.cpu), min(c.megabytes, other.megabytes)}
}

func (b *bench) measure(argv ...string) ([]byte, cost, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if strings.HasPrefix(argv[0], b.scratch) && argv[0] != b.minic {
		cmd.Dir = b.scratch // where an instrumented program leaves its profile
	}
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return nil, cost{}, fmt.Errorf("%s: %w\n%.500s", strings.Join(argv, " "), err, stderr.String())
	}
	wall, state := time.Since(start), cmd.ProcessState
	kilobytes := state.SysUsage().(*syscall.Rusage).Maxrss
	return stdout.Bytes(), cost{wall.Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), float64(kilobytes) / 1024}, nil
}

func (b *bench) build(c compiler, source, binary string) (cost, error) {
	_, took, err := b.measure(slices.Concat(c.command, []string{"-o", binary, source}, c.libraries)...)
	return took, err
}

// runChecked runs a binary, which must print what is stored beside source.
func (b *bench) runChecked(source string, argv ...string) (cost, error) {
	want, err := os.ReadFile(strings.TrimSuffix(source, ".mc") + ".out")
	if err != nil {
		return cost{}, err
	}
	got, took, err := b.measure(argv...)
	if err == nil && !bytes.Equal(got, want) {
		err = fmt.Errorf("%s: wrong output from %s", source, argv[0])
	}
	return took, err
}

// A table prints rows of ratios in Markdown, and then the geometric mean of each column.
type table struct {
	logSums []float64
	rows    int
}

func newTable(title, corner string, columns []compiler) *table {
	fmt.Printf("\n%s\n\n| %-14s |", title, corner)
	for _, c := range columns {
		fmt.Printf(" %9s |", c.name)
	}
	fmt.Printf("\n| --- |%s\n", strings.Repeat(" ---: |", len(columns)))
	return &table{logSums: make([]float64, len(columns))}
}

func printRow(name string, ratios []float64) {
	fmt.Printf("| %-14s |", name)
	for _, ratio := range ratios {
		fmt.Printf(" %9.2f |", ratio)
	}
	fmt.Println()
}

func (t *table) add(name string, ratios []float64) {
	printRow(name, ratios)
	for i, ratio := range ratios {
		t.logSums[i] += math.Log(ratio)
	}
	t.rows++
}

func (t *table) means() []float64 {
	means := make([]float64, len(t.logSums))
	for i, sum := range t.logSums {
		means[i] = math.Exp(sum / float64(t.rows))
	}
	return means
}
