// Package problem poses register-allocation problems and grades their answers.
//
// A [Problem] is one register class of one function, taken from a round of the real allocator,
// or a bare graph. It asks for liveness, interference or a colouring, and holds all that is
// needed to work that out, so grading needs neither the program nor the key. Problems and
// answers travel as JSON, in which values and registers go by name.
package problem

import (
	"fmt"
	"slices"
	"strings"
)

// Version is the version of the problem and answer formats.
const Version = 1

const problemFormat, answerFormat = "minic-problem", "minic-answer"

// Spill stands in an answer for the register of a value that is kept in memory.
const Spill = "spill"

// Ask is what a problem asks for.
type Ask string

// Each kind of problem gives the answer to the one before it.
const (
	Liveness     Ask = "liveness"
	Interference Ask = "interference"
	Colouring    Ask = "colouring"
)

// ParseAsk returns the Ask with that name, in either spelling.
func ParseAsk(name string) (Ask, error) {
	if ask := respell(Ask(name)); slices.Contains([]Ask{Liveness, Interference, Colouring}, ask) {
		return ask, nil
	}
	return "", fmt.Errorf("cannot ask for %q: choose from liveness, interference and colouring", name)
}

// plain forgives the case of a keyword, and spaces around it.
func plain(word string) string { return strings.ToLower(strings.TrimSpace(word)) }

func respell(ask Ask) Ask {
	if ask = Ask(plain(string(ask))); ask == "coloring" {
		return Colouring
	}
	return ask
}

// Problem is a question about one register class of one function.
type Problem struct {
	Format  string   `json:"format"`
	Version int      `json:"version"`
	Ask     Ask      `json:"ask"`
	Task    []string `json:"task"` // the question and its rules, in words

	Function string `json:"function"`
	Class    string `json:"class,omitempty"` // "int" or "float"
	Round    int    `json:"round,omitempty"` // from 1; spill code has been added before each later one
	// Registers lists the colours. Each is also a precoloured value, which the code may mention.
	Registers    []string      `json:"registers"`
	Values       []Value       `json:"values"`
	Instructions []Instruction `json:"instructions,omitzero"`

	// Only a colouring problem has the graph.
	Moves        []Move          `json:"moves,omitzero"`
	Interference Table[[]string] `json:"interference,omitzero"`
}

// Value is something that needs a register.
type Value struct {
	Name string `json:"name"`
	// Cost is the weight of the loads and stores that spilling the value would add.
	Cost        float64 `json:"cost"`
	Unspillable bool    `json:"unspillable,omitempty"`
}

// Instruction is one instruction, seen as what it reads and writes.
type Instruction struct {
	Index  int      `json:"index"`
	Text   string   `json:"text"`
	Source string   `json:"source,omitempty"` // file:line
	Defs   []string `json:"defs"`
	Uses   []string `json:"uses"`
	Move   bool     `json:"move,omitempty"` // it copies its one use to its one def
	Succ   []int32  `json:"succ"`
	Weight float64  `json:"weight"`
	// A liveness problem leaves these out.
	LiveIn  []string `json:"live_in,omitzero"`
	LiveOut []string `json:"live_out,omitzero"`
}

// Move says that giving A and B one register saves Weight.
type Move struct {
	A      string  `json:"a"`
	B      string  `json:"b"`
	Weight float64 `json:"weight"`
}

// Answer answers a Problem. It needs only the field that is asked for.
type Answer struct {
	Format   string `json:"format"`
	Version  int    `json:"version"`
	Ask      Ask    `json:"ask"`
	Function string `json:"function"`

	Liveness []LiveSets `json:"liveness,omitzero"`
	// Interference lists each value's neighbours. An edge need be listed at only one of its ends.
	Interference Table[[]string] `json:"interference,omitzero"`
	// Registers gives each value the name of a register, or Spill.
	Registers Table[string] `json:"registers,omitzero"`
}

// LiveSets is the liveness of one instruction. Text is a reminder, and is not graded.
type LiveSets struct {
	Index   int      `json:"index"`
	Text    string   `json:"text,omitempty"`
	LiveIn  []string `json:"live_in"`
	LiveOut []string `json:"live_out"`
}

func task(ask Ask) []string {
	switch ask {
	case Liveness:
		return []string{
			"Give the values and registers that are live into and out of each instruction.",
			"They are the smallest sets for which live_in is uses plus whatever of live_out is not in defs,",
			"and live_out is the union of live_in over the instructions in succ.",
		}
	case Interference:
		return []string{
			"List the values and registers that each value interferes with. One end of each edge is enough.",
			"What an instruction defines interferes with everything else in its live_out,",
			"except that a move's destination does not interfere with its source through that move.",
			"All that is live into instruction 0 interferes too. Leave out edges between two registers.",
		}
	}
	return []string{
		`Give each value one of the registers, or "spill" unless it is unspillable.`,
		"Values that interfere need different registers, and no value may have a register that it interferes with.",
		"Keep the cost low: a spilled value adds its cost, and a move between two different registers adds its weight.",
	}
}
