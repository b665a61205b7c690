package problem

// This file grades a colouring, which has no one right answer and is only checked to be legal.

import (
	"fmt"
	"slices"
	"strings"

	"example.com/minic/regalloc/color"
)

// noColor is the colour of a value that the answer gives nothing usable.
const noColor = color.Spilled - 1

// gradeColoring gives a mark for each value that is in no error.
func (g grader) gradeColoring(answer Table[string]) []int {
	colors, faulty := g.readColors(answer)
	var causes map[color.Edge]cause
	for _, e := range g.graph.Edges() {
		if colors[e.A] != colors[e.B] || colors[e.A] < 0 {
			continue
		}
		if causes == nil {
			causes = g.interference()
		}
		why := g.whyInterfere(e, causes)
		if faulty[e.A], faulty[e.B] = true, true; g.graph.IsPrecolored(e.A) {
			g.note("%s cannot have %s: %s", g.names[e.B], g.names[e.A], why)
		} else {
			g.note("%s and %s cannot both have %s: %s", g.names[e.A], g.names[e.B], g.Registers[colors[e.A]], why)
		}
	}
	for _, isFaulty := range faulty[len(g.Registers):] {
		if g.report.Total++; !isFaulty {
			g.report.Right++
		}
	}
	return colors
}

// whyInterfere also explains the edges that a machine's constraints add to those of liveness.
func (g grader) whyInterfere(e color.Edge, causes map[color.Edge]cause) string {
	if c, known := causes[e]; known {
		return g.explain(c)
	}
	for i, defs := range g.code.Defs {
		if slices.Contains(defs, e.A) && slices.Contains(defs, e.B) {
			return g.quote(i) + " writes both"
		}
	}
	return "they interfere"
}

// readColors finds the errors that concern one value alone.
func (g grader) readColors(answer Table[string]) (colors []int, faulty []bool) {
	colors, faulty = slices.Repeat([]int{noColor}, len(g.names)), make([]bool, len(g.names))
	for c := range g.Registers {
		colors[c] = c
	}
	if answer == nil && len(g.Values) > 0 {
		g.note(`the answer has no "registers"`)
		return colors, slices.Repeat([]bool{true}, len(g.names))
	}
	for _, entry := range answer {
		n, known := g.node(entry.Name, "registers")
		if !known || entry.Value == "" {
			continue
		}
		c, fault := g.readColor(n, entry.Value)
		switch {
		case g.graph.IsPrecolored(n) && c != int(n):
			g.stray("%s is a register, so it cannot be given %q", g.names[n], entry.Value)
			continue
		case fault == "" && colors[n] != noColor && colors[n] != c:
			fault = "is answered twice"
		}
		if colors[n] = c; fault != "" {
			faulty[n] = true
			g.note("%s %s", g.names[n], fault)
		}
	}
	for n, c := range colors {
		if c == noColor && !faulty[n] {
			faulty[n] = true
			g.note(`%s has no register, and is not marked "spill"`, g.names[n])
		}
	}
	return colors, faulty
}

func (g grader) readColor(n color.Node, word string) (c int, fault string) {
	if r, known := g.lookUp(word); known && g.graph.IsPrecolored(r) {
		return int(r), ""
	}
	switch {
	case plain(word) != Spill:
		return noColor, fmt.Sprintf(`is given %q, which is not "spill" or one of %s`, word, strings.Join(g.Registers, ", "))
	case g.graph.Cost(n) == color.Unspillable():
		return noColor, "is unspillable: it lives too briefly for spilling to free a register, so spill one of its neighbours"
	}
	return color.Spilled, ""
}
