package regalloc

// This file leaves SSA form, after colouring. The phis of a block are a parallel copy on each of
// its edges. Where an argument has its phi's register there is nothing to copy, and the two become
// one variable. An edge that still has work gets a block of its own, unless it is a plain jump.

import "example.com/minic/ir"

type resolver struct {
	sequencer
	merged unionFind // of variables
}

func (r *resolver) leaveSSA(c *code) {
	r.reset(c)
	r.merged.reset(len(c.vars))
	hadPhis := false
	for _, b := range c.f.Blocks {
		if len(b.Phis) > 0 {
			for i := range b.Preds {
				r.resolveEdge(b, i)
			}
			b.Phis, hadPhis = nil, true
		}
	}
	if hadPhis {
		r.renameMerged()
	}
	c.f.InSSA = false
}

func (r *resolver) resolveEdge(b *ir.Block, i int) {
	pred := b.Preds[i]
	r.begin(pred.Block.Terminator().Pos)
	for _, phi := range b.Phis {
		to, from := phiTarget(phi), phi.Args[i]
		if to.IsVirtual() && from.IsVirtual() && r.homes[to] == r.homes[from] && r.f.Type(to) == r.f.Type(from) {
			r.merged.union(int32(to), int32(from))
		}
		r.add(transfer{to, from, phi.Type})
	}
	if len(r.transfers) == 0 {
		return
	}
	for _, v := range r.live.In(b.ID) {
		r.keep(ir.Value(v))
	}
	r.sequence()
	block := pred.Block
	if block.Terminator().Op != ir.Jump {
		block = r.f.SplitEdge(block, int(pred.Index))
	}
	for _, in := range r.instrs {
		r.f.InsertAtEnd(block, in)
	}
	r.instrs = r.instrs[:0]
}

func (r *resolver) renameMerged() {
	for _, b := range r.f.Blocks {
		for _, in := range b.Instrs {
			if r.merged.hasParent(int32(in.Dst)) {
				root := ir.Value(r.merged.find(int32(in.Dst)))
				r.f.InheritName(root, in.Dst)
				in.Dst = root
			}
			for i, arg := range in.Args {
				if r.merged.hasParent(int32(arg)) {
					in.Args[i] = ir.Value(r.merged.find(int32(arg)))
				}
			}
		}
	}
}
