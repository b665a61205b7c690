// Package edit describes the register allocator's decisions about where values are kept: splits,
// spills, reloads and the like. In goes a decision with its numbers, and out comes a sentence.
package edit

import (
	"fmt"

	"example.com/minic/ir"
)

// Kind is a kind of Edit.
type Kind uint8

// The kinds of Edit, with the numbers that each fills in besides Weight.
const (
	Evicted        Kind = iota // Pressure, Limit, Distance: the value gives up its register
	EvictedByCall              // Pressure, Limit, Distance: the same, because a call follows
	LeftInMemory               // Limit, Entry: the value, or phi, starts the block without a register
	Stored                     // DefWeight: the value is written to its slot
	Reloaded                   // the value is read from its slot
	Rematerialized             // the value is computed again
	Folded                     // the instruction reads the value straight from its slot
	Separated                  // the value is copied where the code that makes calls begins
	Spared                     // the value got no colour, but is not spilled
	Yielded                    // Limit: the value gives up its register at each call of a loop
)

func (k Kind) String() string {
	return [...]string{"evict", "evict at call", "leave in memory", "store", "reload", "rematerialise", "fold", "separate", "spare", "yield at call"}[k]
}

// Edit is one decision about where a value is kept, with the numbers behind it.
type Edit struct {
	Kind  Kind
	Value ir.Value
	New   ir.Value // another variable that stands for Value here, or None
	Block *ir.Block
	Instr *ir.Instr // the instruction that it is for; nil at the start or end of Block
	// Weight is how often Block runs, and DefWeight, if known, how often Value's definition does.
	Weight, DefWeight float64
	// Pressure values want the Limit registers there are. Value is next used Distance away.
	Pressure, Limit, Distance int
	// Candidates lists, for an eviction, the values that were in registers. Value is the first.
	Candidates []Candidate
	// Entry is what the splitter weighed for LeftInMemory. It is nil if the value is a phi that got no colour.
	Entry *Entry
}

// Entry is why a value does not have a register at the start of a block.
type Entry struct {
	Share float64 // how much of the time it arrives in one
	// IsOutdone says that it wanted one, and other values came first.
	IsOutdone bool
	// IsLoop says that the block is a loop's header, where values go by UseWeight: how often the loop uses them.
	IsLoop    bool
	UseWeight float64
}

// Candidate is a value that could be evicted. The one whose Distance times Stretch is greatest goes.
type Candidate struct {
	Value ir.Value
	// Distance counts the instructions up to its next use, plus a penalty for each rare edge on
	// the way, and LoopExitDistance for each loop that is left. At 0 it is an argument, and stays.
	Distance int
	// Stretch is 4 if it can be computed again, 2 if it is in memory already or can be stored in
	// colder code, and else 1.
	Stretch int
	// Use is that next use, in UseBlock. Both are nil if it is not known.
	UseBlock *ir.Block
	Use      *ir.Instr
}

// Pressure is the values of one class that want a register as one instruction writes its result.
type Pressure struct {
	Block *ir.Block
	Instr *ir.Instr // nil at the start of Block
	Class ir.Class
	Live  []ir.Value
	Limit int // K, less the registers that are in use there or that the instruction clobbers
}

// LoopExitDistance is added to the distance of a use that lies beyond the end of a loop.
const LoopExitDistance = 100_000

// FarDistance is where distances saturate. A value has it at a loop's header if it is to be in memory there.
const FarDistance = 1<<30 - 1

// UnwantedDistance or more is what FarDistance has become by the time that it is reported.
const UnwantedDistance = FarDistance / 2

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
		return fmt.Sprintf("split %s: it enters this block in memory, since %s", value, e.entryReason())
	case Stored:
		if e.Weight < e.DefWeight {
			return fmt.Sprintf("store %s here: weight %.4g, against %.4g at its definition", value, e.Weight, e.DefWeight)
		}
		return fmt.Sprintf("store %s: it will be needed from memory (weight %.4g)", value, e.Weight)
	case Reloaded:
		return fmt.Sprintf("reload %s: it is in memory and needed in a register (weight %.4g)", value, e.Weight)
	case Rematerialized:
		return fmt.Sprintf("rematerialise %s: computing it again is cheaper than memory (weight %.4g)", value, e.Weight)
	case Yielded:
		return fmt.Sprintf("split %s: the %d registers that calls preserve go to values that cross more of this loop's calls", value, e.Limit)
	case Spared:
		return fmt.Sprintf("spare %s: it got no colour only for being merged with a value that is live across a call", value)
	case Folded:
		return fmt.Sprintf("fold %s: the instruction can read it from memory, with no register (weight %.4g)", value, e.Weight)
	}
	return fmt.Sprintf("split %s: only from here on (weight %.4g) may it need a callee-saved register", value, e.Weight)
}

func (e Edit) entryReason() string {
	switch entry := e.Entry; {
	case entry == nil:
		return "it got no colour"
	case !entry.IsOutdone:
		return fmt.Sprintf("it arrives in a register only %.3g%% of the time", 100*entry.Share)
	case entry.IsLoop:
		return fmt.Sprintf("the loop has better uses for its %d registers; this value's uses there weigh %.4g", e.Limit, entry.UseWeight)
	default:
		return fmt.Sprintf("%d other values arrive in registers at least as often as its %.3g%%", e.Limit, 100*entry.Share)
	}
}

func (e Edit) nextUse() string {
	if e.Distance >= UnwantedDistance {
		return "no use was found that wants it in a register before the loop starts again"
	}
	if e.Distance >= LoopExitDistance {
		return "it is not used again in this loop"
	}
	text := fmt.Sprintf("its next use is %d instructions away", e.Distance)
	if len(e.Candidates) == 0 {
		return text
	}
	victim := e.Candidates[0]
	if victim.UseBlock != e.Block {
		text = fmt.Sprintf("its next use, in another block, is at distance %d", e.Distance)
	}
	if victim.Stretch > 1 {
		text += fmt.Sprintf(", which counts %d times since it is cheap to bring back", victim.Stretch)
	}
	return text
}
