package regalloc

import (
	"fmt"

	"example.com/minic/ir"
	"example.com/minic/regalloc/color"
)

// Observer is told what the allocator decides, as it happens. For one function the calls are:
// any number of Split; then, for each class that has variables, one or more rounds of Round,
// many Step, Colored and, if anything was spilled, many Rewrite.
type Observer interface {
	// Split reports a decision that lowers the pressure before the graph is built.
	Split(Edit)
	// Round reports the graph that is about to be coloured.
	Round(*Round)
	// Step is color.Options.Observe. Linear scan and outside allocators take no steps.
	Step(color.Step, *color.Colorer)
	// Colored reports the colour of each node of the round, or color.Spilled.
	Colored(colors []int)
	// Rewrite reports a change made to the code for a spilled variable.
	Rewrite(Edit)
}

// Round is one colouring problem: one register class of a function as it now stands. It is
// made afresh and may be kept, but Func and its instructions go on changing.
type Round struct {
	Func   *ir.Func
	Class  ir.Class
	Number int // from 1, within the class
	Graph  *color.Graph
	// Values gives the variable of each node. The first K are the registers that are the colours.
	// Machine registers that are no colour have no node, and are left out everywhere.
	Values []ir.Value
	// Instrs lists the phis and instructions of each block of Func in turn.
	Instrs []RoundInstr
	// Causes gives for each edge of Graph.Edges the index in Instrs of an instruction that
	// defines one end while the other is live, or 0 if both are live on entry.
	Causes map[color.Edge]int
}

// RoundInstr is one instruction as the allocator sees it.
type RoundInstr struct {
	Instr *ir.Instr
	Block *ir.Block
	// Defs includes the registers that the instruction clobbers. A phi's arguments are not among
	// its Uses: they are live out of the predecessors.
	Defs, Uses      []color.Node
	LiveIn, LiveOut []color.Node // in rising order
	IsMove          bool         // it copies its one use to its one definition
	Succs           []int        // indices into Round.Instrs
	Weight          float64
}

// EditKind is a kind of Edit.
type EditKind uint8

// The kinds of Edit, with the numbers that each fills in besides Weight.
const (
	Evicted        EditKind = iota // Pressure, Limit, Distance: the value gives up its register
	EvictedByCall                  // Pressure, Limit, Distance: the same, because a call follows
	LeftInMemory                   // Limit: the value, or phi, starts the block without a register
	Stored                         // DefWeight: the value is written to its slot
	Reloaded                       // the value is read from its slot
	Rematerialized                 // the value is computed again
	Folded                         // the instruction reads the value straight from its slot
	Separated                      // the value is copied where the code that makes calls begins
)

func (k EditKind) String() string {
	return [...]string{"evict", "evict at call", "leave in memory", "store", "reload", "rematerialise", "fold", "separate"}[k]
}

// Edit is one decision about where a value is kept, with the numbers behind it.
type Edit struct {
	Kind  EditKind
	Value ir.Value
	New   ir.Value // the variable that stands for Value from here on, or None
	Block *ir.Block
	Instr *ir.Instr // the instruction that it is for; nil at the start or end of Block
	// Weight is how often Block runs, and DefWeight how often Value's definition does.
	Weight, DefWeight float64
	// Pressure values want the Limit registers there are. Value is next used Distance away.
	Pressure, Limit, Distance int
}

// loopExitDistance is added to the distance of a use that lies beyond the end of a loop.
const loopExitDistance = 100_000

// Why says what the edit does and why, in one sentence.
func (e Edit) Why(name func(ir.Value) string) string {
	value := name(e.Value)
	switch e.Kind {
	case Evicted:
		return fmt.Sprintf("split %s: %d values want %d registers, and %s", value, e.Pressure, e.Limit, e.nextUse())
	case EvictedByCall:
		return fmt.Sprintf("split %s: %d values are live across a call that may keep %d in registers, and %s",
			value, e.Pressure, e.Limit, e.nextUse())
	case LeftInMemory:
		return fmt.Sprintf("split %s: it enters this block in memory, which leaves the %d registers to values needed sooner", value, e.Limit)
	case Stored:
		if e.Weight < e.DefWeight {
			return fmt.Sprintf("store %s here: weight %.4g, against %.4g at its definition", value, e.Weight, e.DefWeight)
		}
		return fmt.Sprintf("store %s: it will be needed from memory (weight %.4g)", value, e.Weight)
	case Reloaded:
		return fmt.Sprintf("reload %s: it is in memory and needed in a register (weight %.4g)", value, e.Weight)
	case Rematerialized:
		return fmt.Sprintf("rematerialise %s: computing it again is cheaper than memory (weight %.4g)", value, e.Weight)
	case Folded:
		return fmt.Sprintf("fold %s: the instruction can read it from memory, with no register (weight %.4g)", value, e.Weight)
	}
	return fmt.Sprintf("split %s: only from here on (weight %.4g) may it need a callee-saved register", value, e.Weight)
}

func (e Edit) nextUse() string {
	if e.Distance >= loopExitDistance {
		return "it is not used again in this loop"
	}
	return fmt.Sprintf("its next use is %d instructions away", e.Distance)
}
