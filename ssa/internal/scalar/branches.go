package scalar

// This file estimates branch probabilities from the look of the code (Ball and Larus 1993).
// Each heuristic that applies multiplies the odds of an edge, which is how Wu and Larus (1994)
// combine them. Weights that are there already, from a profile or a callee, stay.
//
//	if p == 0 goto fail else go    =>    if p == 0 goto fail [0.0005] else go [0.9995]
//	fail: call @abort(); trap

import (
	"slices"

	"example.com/minic/internal/buffer"
	"example.com/minic/ir"
	"example.com/minic/ssa/internal/flow"
)

// The odds of taking an edge that…
const (
	oddsOfFailing  = 1.0 / 2000 // leads only to a trap, or to a call that is cold or never returns
	oddsOfLeaving  = 1.0 / 12   // leaves a loop
	oddsOfEqual    = 1.0 / 2    // needs two values to be equal
	oddsOfOneValue = 1.0 / 4    // needs a value to be one particular number above 1, such as a character
	oddsOfNegative = 1.0 / 2    // needs a value to be below zero
	oddsOfCalling  = 1.0 / 1.5  // leads to a call that the other edge can avoid
	oddsOfReturn   = 1.0 / 1.5  // leads to an early return
)

// maxInstrsSearched is how far into a successor a call is looked for, as one block may follow many branches.
const maxInstrsSearched = 16

// EstimateBranches gives weights to the edges of each block that has none. It needs no SSA form.
func (o *Optimizer) EstimateBranches(f *ir.Func) {
	if !slices.ContainsFunc(f.Blocks, isUnweighted) {
		return
	}
	fails := o.findFailing(f)
	for _, b := range f.Blocks {
		if !isUnweighted(b) {
			continue
		}
		total := float32(0)
		for i := range b.Succs {
			b.Succs[i].Weight = odds(f, b, i, fails)
			total += b.Succs[i].Weight
		}
		for i := range b.Succs {
			b.Succs[i].Weight /= total
		}
	}
	f.WeightsChanged()
}

// findFailing returns, by block, whether every path from it ends in a trap, with no loop on the way.
func (o *Optimizer) findFailing(f *ir.Func) []bool {
	o.marks = buffer.Zeroed(o.marks, len(f.Blocks))
	fails := o.marks
	for _, id := range slices.Backward(f.Graph().ReversePostorder()) {
		b := f.Blocks[id]
		fails[id] = b.Terminator().Op != ir.Return && !slices.ContainsFunc(b.Succs, func(e ir.Edge) bool { return !fails[e.Block.ID] })
	}
	return fails
}

func isUnweighted(b *ir.Block) bool {
	return len(b.Succs) > 1 && !slices.ContainsFunc(b.Succs, func(e ir.Edge) bool { return e.Weight != 0 })
}

func odds(f *ir.Func, b *ir.Block, i int, fails []bool) float32 {
	loops, to, test := f.Loops(), b.Succ(i), b.Terminator()
	switch {
	case isFailure(f, b, to, fails):
		return oddsOfFailing
	case !loops.Contains(loops.Of(b.ID), to.ID):
		return oddsOfLeaving
	case test.Op != ir.Branch || !loops.Contains(loops.Of(b.ID), b.Succ(flow.Other(i)).ID):
		return 1
	}
	odds := float32(1)
	switch cond := flow.EdgeCond(test, i); {
	case cond == ir.Eq && looksForOneValue(f, test):
		odds *= oddsOfOneValue
	case cond == ir.Eq && !isBitTest(b, test):
		odds *= oddsOfEqual
	case (cond == ir.Lt || cond == ir.Le) && f.IsInt(test.Args[1], 0):
		odds *= oddsOfNegative
	}
	calls := slices.ContainsFunc(to.Instrs[:min(len(to.Instrs), maxInstrsSearched)], func(in *ir.Instr) bool { return in.Op == ir.Call })
	returns := to.Terminator().Op == ir.Return
	if (calls || returns) && !f.PostDominators().Dominates(to.ID, b.ID) {
		if calls {
			return odds * oddsOfCalling
		}
		return odds * oddsOfReturn
	}
	return odds
}

// isBitTest reports whether test looks at bits that b has just masked, which are as often clear as set.
func isBitTest(b *ir.Block, test *ir.Instr) bool {
	if len(b.Instrs) < 2 {
		return false
	}
	last := b.Instrs[len(b.Instrs)-2]
	return last.Op == ir.And && last.Dst == test.Args[0]
}

// isFailure reports whether going from b to its successor is taken to mean that something is wrong.
func isFailure(f *ir.Func, b, to *ir.Block, fails []bool) bool {
	if callsCold(f, to) && !f.PostDominators().Dominates(to.ID, b.ID) {
		return true
	}
	return fails[to.ID] && (!fails[b.ID] && f.Loops().Of(b.ID).Depth == 0 || to.Terminator().Op == ir.Trap)
}

// callsCold reports whether b soon calls a function that is declared cold.
func callsCold(f *ir.Func, b *ir.Block) bool {
	return slices.ContainsFunc(b.Instrs[:min(len(b.Instrs), maxInstrsSearched)], func(in *ir.Instr) bool {
		return in.Op == ir.Call && f.Callee(in) != nil && f.Callee(in).Cold
	})
}
