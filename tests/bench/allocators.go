//go:build linux

package main

// This file compares the register allocators: by the spill code and moves that their code
// executes, which a profile gives, and by its run time.

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/minic"
)

func (b *bench) allocators() error {
	variants := []compiler{b.minicWith("default")}
	for _, flags := range []string{
		"--regalloc briggs", "--regalloc chaitin", "--regalloc linear", "--regalloc stack", "--no-coalesce",
		"--no-split", "--regalloc chaitin --no-split", "--regalloc linear --no-split",
	} {
		variants = append(variants, b.minicWith(flags, strings.Fields(flags)...))
	}
	if err := b.countExecuted(variants); err != nil || b.runs == 0 {
		return err
	}
	return b.compareRuns("Run time over that of the default allocator's code.", variants[0], variants[1:])
}

func (b *bench) countExecuted(variants []compiler) error {
	all, six := make([]minic.FuncStats, len(variants)), make([]minic.FuncStats, len(variants))
	for _, source := range b.programs {
		binary := b.path("counted")
		if _, err := b.build(b.minicWith("", "--instrument"), source, binary); err != nil {
			return err
		}
		if _, err := b.runChecked(source, binary); err != nil {
			return err
		}
		for i, c := range variants {
			command := slices.Concat(c.command, []string{"--stats=json", "--profile", binary + ".profile", "-o", binary, source})
			if err := b.addStats(&all[i], command); err != nil {
				return err
			}
			if err := b.addStats(&six[i], append(command, "--regs", "6")); err != nil {
				return err
			}
		}
	}
	fmt.Print("\nMillions executed in all the programs' own functions.\n\n")
	fmt.Println("| flags | spills | reloads | moves | moves removed | spills, K = 6 | reloads, K = 6 | moves, K = 6 |")
	fmt.Printf("| --- |%s\n", strings.Repeat(" ---: |", 7))
	for i, c := range variants {
		const million = 1e6
		fmt.Printf("| %s | %.0f | %.0f | %.0f | %.1f%% | %.0f | %.0f | %.0f |\n", c.name,
			all[i].WeightedSpills/million, all[i].WeightedReloads/million, all[i].WeightedMoves/million,
			100*(1-all[i].WeightedMoves/all[i].WeightedMovesBefore),
			six[i].WeightedSpills/million, six[i].WeightedReloads/million, six[i].WeightedMoves/million)
	}
	return nil
}

// addStats runs a build and adds the weighted counts that it prints to total.
func (b *bench) addStats(total *minic.FuncStats, command []string) error {
	output, _, err := b.measure(command...)
	if err != nil {
		return err
	}
	var stats minic.Stats
	if err := json.Unmarshal(output, &stats); err != nil {
		return err
	}
	for _, f := range stats.Functions {
		total.WeightedSpills += f.WeightedSpills
		total.WeightedReloads += f.WeightedReloads
		total.WeightedMoves += f.WeightedMoves
		total.WeightedMovesBefore += f.WeightedMovesBefore
	}
	return nil
}
