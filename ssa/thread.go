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
	maxThreadedInstrs = 8  // in one block
	maxThreadedGrowth = 48 // in all copies of one block
)

// ThreadJumps bypasses tests whose outcome is known on some edges into them.
func (o *Optimizer) ThreadJumps(f *ir.Func) {
	dominators, tests := f.Dominators(), o.blocks[:0]
	for _, id := range f.Graph().ReversePostorder() {
		b := f.Blocks[id]
		// Threading through a loop's header would give the loop a second entry.
		closesLoop := func(e ir.Edge) bool { return dominators.Dominates(id, e.Block.ID) }
		if len(b.Preds) > 1 && len(b.Succs) > 1 && len(b.Instrs) <= maxThreadedInstrs && !slices.ContainsFunc(b.Preds, closesLoop) {
			tests = append(tests, b)
		}
	}
	o.blocks = tests
	threaded := false
	for _, b := range tests {
		budget := maxThreadedGrowth
		for i := len(b.Preds) - 1; i >= 0 && budget >= 0; i-- {
			succ := knownSucc(f, b, i)
			if succ == noSucc {
				continue
			}
			clone := CopyBlock(f, b)
			*clone.Terminator() = ir.Instr{Op: ir.Jump, Pos: b.Terminator().Pos}
			CopyEdge(f, clone, b.Succ(succ), b.Succs[succ])
			RedirectToCopy(f, b.Pred(i), int(b.Preds[i].Index), clone)
			budget -= len(b.Instrs) + len(b.Phis)/4
			threaded = true
		}
	}
	if threaded {
		f.RemoveUnreachable()
		f.IntoSSA()
		o.Untidy = true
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
	earlier := b.Pred(i).Terminator()
	if earlier.Op == ir.Branch && earlier.Type.IsInt() && earlier.Args[0] == x && earlier.Args[1] == y {
		if holds, decided := fold.Implied(fold.EdgeCond(earlier, int(b.Preds[i].Index)), test.Cond); decided {
			return branchSucc(holds)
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
