package loop

// Unswitching takes an invariant branch out of an inner loop, by making a copy of the loop for
// each way that it can go.

import (
	"example.com/minic/ir"
	"example.com/minic/ssa"
)

const maxUnswitchedSize = 80

// Unswitch removes one invariant branch from each small innermost loop that has one, unless it is
// short enough to be unrolled instead.
func (o *Optimizer) Unswitch(f *ir.Func) {
	loops := o.findLoops(f)
	if len(loops) == 0 {
		return
	}
	o.Index(f)
	changed := false
	for i := range loops {
		l := &loops[i]
		if len(l.Children) > 0 || l.size > maxUnswitchedSize || o.hasCalls(l) || o.countTrips(l, maxUnrolledTrips) > 0 {
			continue
		}
		for _, id := range o.tree.Nodes(l.Loop) {
			if b := f.Blocks[id]; b.Terminator().Op == ir.Branch && o.areInvariant(l, b.Terminator().Args) {
				o.unswitch(l, b)
				changed = true
				break
			}
		}
	}
	if changed {
		o.repair()
	}
}

func (o *Optimizer) unswitch(l *loop, b *ir.Block) {
	f, header := o.f, o.copyLoop(l)
	l.preheader.Instrs[len(l.preheader.Instrs)-1] = f.CloneInstr(b.Terminator())
	ssa.CopyEdge(f, l.preheader, header, l.preheader.Succs[0])
	for i := range 2 {
		l.preheader.Succs[i].Weight = b.Succs[i].Weight
	}
	ssa.KeepOnlySucc(f, o.clones[b.ID], 1)
	ssa.KeepOnlySucc(f, b, 0)
}
