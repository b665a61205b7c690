package ssa

// This file copies blocks for the passes that duplicate code. A copy defines the same variables
// as its original, which breaks SSA form until the pass ends with Func.IntoSSA.

import "example.com/minic/ir"

// CopyBlock returns a block with b's instructions, its phis without arguments, and no edges.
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
