package ssa

// This file holds the edits of blocks and edges that several passes make.

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/fold"
)

// blocksInOrder lists f's blocks in reverse postorder, in buffer's memory.
func blocksInOrder(f *ir.Func, buffer []*ir.Block) []*ir.Block {
	buffer = buffer[:0]
	for _, id := range f.Graph().ReversePostorder() {
		buffer = append(buffer, f.Blocks[id])
	}
	return buffer
}

const noSucc = -1

// takenSucc returns the number of the successor that the terminator end takes if its operands
// are x and y, or noSucc if they do not decide that.
func takenSucc(f *ir.Func, end *ir.Instr, x, y ir.Value) int {
	if end.Op == ir.Branch {
		return branchSucc(fold.Decide(f, end.Cond, x, y))
	}
	n, isInt := f.IntValue(x)
	if !isInt {
		return noSucc
	}
	for _, c := range end.Aux.Cases {
		if c.Value == n {
			return int(c.Succ)
		}
	}
	return 0
}

// branchSucc returns the number of the successor that a Branch takes, or noSucc.
func branchSucc(holds, decided bool) int {
	switch {
	case !decided:
		return noSucc
	case holds:
		return 0
	}
	return 1
}

// KeepOnlySucc makes b jump to its successor number i, or trap if i is negative.
func KeepOnlySucc(f *ir.Func, b *ir.Block, i int) {
	op, kept := ir.Trap, 0
	if i != noSucc {
		op, kept = ir.Jump, 1
		f.SwapSuccs(b, 0, i)
	}
	for len(b.Succs) > kept {
		f.RemoveEdge(b, len(b.Succs)-1)
	}
	*b.Terminator() = ir.Instr{Op: op, Pos: b.Terminator().Pos}
}

// Reopen takes away b's terminator and edges, and returns a builder that goes on from there.
func Reopen(f *ir.Func, b *ir.Block) *ir.Builder {
	KeepOnlySucc(f, b, noSucc)
	out := f.Builder(b, b.Terminator().Pos)
	b.Instrs = b.Instrs[:len(b.Instrs)-1]
	return out
}

// SplitBlock moves b's instructions from number i on, and its edges, to a new block.
func SplitBlock(f *ir.Func, b *ir.Block, i int, name string) *ir.Block {
	rest := f.NewBlock(name)
	b.Instrs, rest.Instrs = b.Instrs[:i:i], b.Instrs[i:]
	f.MoveSuccs(b, rest)
	return rest
}

// A Placement is an instruction that is to run on an edge, which is given as in a block's Preds.
type Placement struct {
	Edge  ir.Edge
	Instr *ir.Instr
}

// Place puts instructions on their edges. A pass does it last, as it makes the flow analyses stale.
func Place(f *ir.Func, placements []Placement) {
	for _, p := range placements {
		from, to := p.Edge.Block, p.Edge.Block.Succ(int(p.Edge.Index))
		switch {
		case len(from.Succs) == 1:
			f.InsertAtEnd(from, p.Instr)
		case len(to.Preds) == 1:
			to.Instrs = slices.Insert(to.Instrs, 0, p.Instr)
		default:
			f.InsertAtEnd(f.SplitEdge(from, int(p.Edge.Index)), p.Instr)
		}
	}
}

// Weigh sets the weights of a Branch's two edges.
func Weigh(b *ir.Block, taken, untaken float32) {
	b.Succs[0].Weight, b.Succs[1].Weight = taken, untaken
}

// share returns the chance that a Branch takes its successor number i.
func share(b *ir.Block, i int) float32 {
	if total := b.Succs[0].Weight + b.Succs[1].Weight; total > 0 {
		return b.Succs[i].Weight / total
	}
	return 0.5
}

// valueOnEdge returns what v will be in b when that is entered from predecessor number i, or
// None if b computes it.
func valueOnEdge(b *ir.Block, i int, v ir.Value) ir.Value {
	if !v.IsVar() {
		return v
	}
	defines := func(in *ir.Instr) bool { return in.Dst == v }
	if slices.ContainsFunc(b.Instrs, defines) {
		return ir.None
	}
	if at := slices.IndexFunc(b.Phis, defines); at >= 0 {
		return b.Phis[at].Args[i]
	}
	return v
}

// CopyBlock returns a block with b's instructions, its phis without arguments, and no edges.
// It defines the same variables as b, which breaks SSA form until [Optimizer.Repair].
func CopyBlock(f *ir.Func, b *ir.Block) *ir.Block {
	clone := f.NewBlock(b.Name)
	for _, phi := range b.Phis {
		f.NewPhi(clone, phi.Dst)
	}
	clone.Instrs = f.CloneInstrs(b.Instrs)
	return clone
}

// CopyEdge adds an edge from one block to another that weighs the same and carries the same
// values as model, an edge to that block or to the block it is a copy of.
func CopyEdge(f *ir.Func, from, to *ir.Block, model ir.Edge) {
	f.AddEdge(from, to, model.Weight)
	copyPhiArgs(f, to, model)
}

// RedirectToCopy sends from's successor number i to a copy of its target, with the same values.
func RedirectToCopy(f *ir.Func, from *ir.Block, i int, clone *ir.Block) {
	copyPhiArgs(f, clone, from.Succs[i])
	f.RedirectEdge(from, i, clone)
}

func copyPhiArgs(f *ir.Func, to *ir.Block, model ir.Edge) {
	for i, phi := range to.Phis {
		f.AddArg(phi, model.Block.Phis[i].Args[model.Index])
	}
}
