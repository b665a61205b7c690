// Package loop holds the passes over loops. In goes a function in SSA form, and out comes one
// that [ssa.Optimizer.Simplify] should tidy. Only natural loops are changed, inner ones first.
package loop

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
	"example.com/minic/ssa"
)

// Optimizer runs the loop passes, reusing their buffers.
type Optimizer struct {
	*ssa.Optimizer
	Vectors VectorSupport

	f      *ir.Func
	tree   *cfg.LoopTree // from the start of the pass, so it does not know newer blocks
	known  int           // the number of blocks that tree knows
	loops  []loop
	clones []*ir.Block // by block
	marks  []bool
	memory []access
	writes []*ir.Instr
	instrs []*ir.Instr
	ranks  []int32
}

// A loop is a natural loop in normal form: its header has one edge from a preheader, which
// leads nowhere else, and one from a latch.
type loop struct {
	*cfg.Loop
	header, preheader, latch *ir.Block
	size                     int // instructions, with those of inner loops
}

// Larger or deeper nests are left alone, which bounds how often a pass can look at a block.
const (
	maxLoopSize = 1500
	maxHeight   = 6
)

// findLoops brings f's loops into normal form and lists those worth working on.
func (o *Optimizer) findLoops(f *ir.Func) []loop {
	o.f, o.loops = f, o.loops[:0]
	if len(f.Blocks) == 1 || len(f.Loops().Loops()) == 0 {
		return nil
	}
	o.tree, o.known = f.Loops(), len(f.Blocks)
	for _, l := range o.tree.Loops() {
		if l.Natural {
			o.normalize(l)
		}
	}
	o.tree, o.known = f.Loops(), len(f.Blocks)
	all := o.tree.Loops()
	measures := make([]struct{ size, height int }, len(all)+1)
	for _, b := range f.Blocks {
		measures[o.tree.Of(b.ID).Index].size += len(b.Instrs)
	}
	for _, l := range all {
		own, parent := measures[l.Index], &measures[l.Parent.Index]
		parent.size, parent.height = parent.size+own.size, max(parent.height, own.height+1)
		if !l.Natural || own.size > maxLoopSize || own.height >= maxHeight {
			continue
		}
		header := f.Blocks[l.Header]
		preheader, latch := header.Pred(0), header.Pred(1)
		if o.tree.Contains(l, preheader.ID) {
			preheader, latch = latch, preheader
		}
		o.loops = append(o.loops, loop{l, header, preheader, latch, own.size})
	}
	return o.loops
}

func (o *Optimizer) normalize(l *cfg.Loop) {
	header := o.f.Blocks[l.Header]
	entries, backEdges := make([]ir.Edge, 0, 4), make([]ir.Edge, 0, 4)
	for _, e := range header.Preds {
		if o.tree.Contains(l, e.Block.ID) {
			backEdges = append(backEdges, e)
		} else {
			entries = append(entries, e)
		}
	}
	if e := entries[0]; len(entries) == 1 && len(e.Block.Succs) > 1 {
		o.f.SplitEdge(e.Block, int(e.Index))
	}
	o.funnel(header, entries)
	o.funnel(header, backEdges)
}

// funnel leads several of the edges into header through one new block.
func (o *Optimizer) funnel(header *ir.Block, edges []ir.Edge) {
	if len(edges) < 2 {
		return
	}
	f := o.f
	merge := f.NewBlock("")
	for _, phi := range header.Phis {
		f.NewPhi(merge, f.NewVarLike(phi.Dst))
	}
	for _, e := range edges {
		ssa.RedirectToCopy(f, e.Block, int(e.Index), merge)
	}
	f.Append(merge, f.NewInstr(ir.Jump, ir.Void, header.Instrs[0].Pos, ir.None))
	f.AddEdge(merge, header, 0)
	for i, phi := range header.Phis {
		f.AddArg(phi, merge.Phis[i].Dst)
	}
}

func (o *Optimizer) contains(l *loop, b *ir.Block) bool {
	return int(b.ID) < o.known && o.tree.Contains(l.Loop, b.ID)
}

// isInvariant reports whether v is defined outside l. It needs Defs.
func (o *Optimizer) isInvariant(l *loop, v ir.Value) bool {
	return !v.IsVar() || !o.contains(l, o.f.Blocks[o.Defs.Block(v)])
}

func (o *Optimizer) areInvariant(l *loop, values []ir.Value) bool {
	return !slices.ContainsFunc(values, func(v ir.Value) bool { return !o.isInvariant(l, v) })
}

// entry returns the index, among the header's predecessors, of the preheader.
func (l *loop) entry() int { return int(l.preheader.Succs[0].Index) }

// initial returns the value of one of the header's phis on the first trip.
func (l *loop) initial(phi *ir.Instr) ir.Value { return phi.Args[l.entry()] }

// next returns the value that one of the header's phis takes on the following trip.
func (l *loop) next(phi *ir.Instr) ir.Value { return phi.Args[1-l.entry()] }

// backEdge returns the index, among the latch's successors, of the header.
func (l *loop) backEdge() int { return int(l.header.Preds[1-l.entry()].Index) }

// addPhi gives the header a new phi.
func (o *Optimizer) addPhi(l *loop, dst, initial, next ir.Value) {
	phi := o.f.NewPhi(l.header, dst)
	phi.Args[l.entry()], phi.Args[1-l.entry()] = initial, next
	o.Defs.Set(phi, l.header.ID)
}

// insertAtEnd adds in to b before its terminator, and keeps Defs up to date.
func (o *Optimizer) insertAtEnd(b *ir.Block, in *ir.Instr) {
	o.f.InsertAtEnd(b, in)
	if in.Dst != ir.None {
		o.Defs.Set(in, b.ID)
	}
}

// flush moves what the emitter has made to the end of b.
func (o *Optimizer) flush(b *ir.Block) {
	for _, in := range o.Emitter.Out {
		o.f.InsertAtEnd(b, in)
	}
	o.Emitter.Out = o.Emitter.Out[:0]
}

// copyLoop duplicates l's blocks, with the same exits, and returns the copy's header, which
// nothing enters yet. o.clones maps each block to its copy.
func (o *Optimizer) copyLoop(l *loop) *ir.Block {
	if len(o.clones) < o.known {
		o.clones = make([]*ir.Block, 2*o.known)
	}
	nodes := o.tree.Nodes(l.Loop)
	for _, id := range nodes {
		o.clones[id] = ssa.CopyBlock(o.f, o.f.Blocks[id])
	}
	for _, id := range nodes {
		for _, e := range o.f.Blocks[id].Succs {
			to := e.Block
			if o.contains(l, to) {
				to = o.clones[to.ID]
			}
			ssa.CopyEdge(o.f, o.clones[id], to, e)
		}
	}
	return o.clones[l.Header]
}

// repair ends a pass that has copied code or assigned a variable again.
func (o *Optimizer) repair() {
	o.f.RemoveUnreachable()
	o.f.IntoSSA()
	o.Changed()
}
