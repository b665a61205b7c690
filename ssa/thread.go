package ssa

// Jump threading: where the way into a small block decides the way out, that predecessor gets
// a copy of the block without the test. It undoes the flags that inlined predicates return.
//
//	a: goto test                      a: goto yes
//	b: goto test               =>     b: goto no
//	test: x = phi a: 1, b: 0
//	      if x != 0 goto yes else no

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/fold"
)

const (
	maxThreadedInstrs  = 8    // in one block
	maxTestsRecalled   = 4    // blocks to look back through
	threadingAllowance = 2000 // in one function
	maxThreadedGrowth  = 48   // in all copies of one block
)

// ThreadJumps bypasses tests whose outcome is known on some edges into them.
func (o *Optimizer) ThreadJumps(f *ir.Func) {
	if IsHuge(f) {
		return
	}
	dominators, tests := f.Dominators(), o.blocks[:0]
	for _, id := range f.Graph().ReversePostorder() {
		b := f.Blocks[id]
		// Threading through a loop's header would give the loop a second entry.
		closesLoop := func(e ir.Edge) bool { return dominators.Dominates(id, e.Block.ID) }
		// Tests of floats are left whole, to become minima and maxima.
		if len(b.Preds) > 1 && len(b.Succs) > 1 && b.Terminator().Type.IsInt() && len(b.Instrs) <= maxThreadedInstrs && !slices.ContainsFunc(b.Preds, closesLoop) {
			tests = append(tests, b)
		}
	}
	o.blocks = tests
	allowance := threadingAllowance
	for _, b := range tests {
		budget := min(maxThreadedGrowth, allowance)
		for i := len(b.Preds) - 1; i >= 0 && budget > 0; i-- {
			succ := knownSucc(f, b, i)
			if succ == noSucc {
				continue
			}
			clone := CopyBlock(f, b)
			*clone.Terminator() = ir.Instr{Op: ir.Jump, Pos: b.Terminator().Pos}
			CopyEdge(f, clone, b.Succ(succ), b.Succs[succ])
			RedirectToCopy(f, b.Pred(i), int(b.Preds[i].Index), clone)
			growth := len(b.Instrs) + len(b.Phis)/4
			budget, allowance = budget-growth, allowance-growth
		}
	}
	if allowance < threadingAllowance {
		f.RemoveUnreachable()
		f.IntoSSA()
		o.Changed()
	}
}

// knownSucc returns the successor that b takes when entered from predecessor number i, or noSucc.
func knownSucc(f *ir.Func, b *ir.Block, i int) int {
	test := b.Terminator()
	x := valueOnEdge(b, i, test.Args[0])
	if test.Op != ir.Branch {
		if n, ok := f.IntValue(x); ok {
			return switchSucc(test, n)
		}
		return noSucc
	}
	y := valueOnEdge(b, i, test.Args[1])
	if holds, decided := fold.Decide(f, test.Cond, x, y); decided {
		return branchSucc(holds)
	}
	for e, steps := b.Preds[i], 0; steps < maxTestsRecalled; e, steps = e.Block.Preds[0], steps+1 {
		earlier := e.Block.Terminator()
		if earlier.Op == ir.Branch && earlier.Type.IsInt() && earlier.Args[0] == x {
			known := fold.EdgeCond(earlier, int(e.Index))
			holds, decided := fold.Implied(known, test.Cond)
			if decided = decided && earlier.Args[1] == y; !decided && known == ir.Eq {
				holds, decided = fold.Decide(f, test.Cond, earlier.Args[1], y)
			}
			if decided {
				return branchSucc(holds)
			}
		}
		if len(e.Block.Preds) != 1 {
			break
		}
	}
	return noSucc
}

// valueOnEdge returns what v will be in b when that is entered from predecessor number i, or
// None if b computes it.
func valueOnEdge(b *ir.Block, i int, v ir.Value) ir.Value {
	if v.IsConst() {
		return v
	}
	defines := func(in *ir.Instr) bool { return in.Dst == v }
	if at := slices.IndexFunc(b.Phis, defines); at >= 0 {
		return b.Phis[at].Args[i]
	}
	if slices.ContainsFunc(b.Instrs, defines) {
		return ir.None
	}
	return v
}
