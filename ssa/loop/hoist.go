package loop

// This file moves invariant loads, and the arithmetic that they and later passes need, to the
// preheader. A load qualifies if nothing in the loop may write its location, and if it cannot
// fault where the loop would not have.

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa"
	"example.com/minic/ssa/alias"
)

const maxWrites = 64 // in a loop with more, memory is left alone

// HoistInvariants moves what does not change out of each loop.
func (o *Optimizer) HoistInvariants(f *ir.Func) {
	loops := o.findLoops(f)
	if len(loops) == 0 {
		return
	}
	o.Analyze(f)
	hoistedLoad := false
	for i := range loops {
		l := &loops[i]
		o.findWrites(l)
		o.eachOwnBlock(l, func(b *ir.Block, certain bool) {
			// Hoisting from a path that is seldom taken would only cost a register.
			if f.Frequencies().Of(b.ID) < f.Frequencies().Of(l.preheader.ID) {
				return
			}
			b.Instrs = slices.DeleteFunc(b.Instrs, func(in *ir.Instr) bool {
				hoist := o.canHoist(l, in, certain)
				if hoist {
					o.insertAtEnd(l.preheader, in)
					hoistedLoad = hoistedLoad || in.Op == ir.Load
				}
				certain = certain && !o.mayStop(in)
				return hoist
			})
		})
	}
	if hoistedLoad { // which may be the same as one already in the preheader
		o.Changed()
	}
}

func (o *Optimizer) findWrites(l *loop) {
	o.writes = o.writes[:0]
	for _, id := range o.tree.Nodes(l.Loop) {
		for _, in := range o.f.Blocks[id].Instrs {
			if in.Op.Info().Has(ir.WritesMemory) {
				o.writes = append(o.writes, in)
			}
		}
	}
}

func (o *Optimizer) mayBeWritten(location alias.Location) bool {
	return len(o.writes) > maxWrites && !o.Alias.IsReadOnly(location.Base) ||
		slices.ContainsFunc(o.writes, func(write *ir.Instr) bool { return o.Alias.MayWrite(write, location) })
}

// eachOwnBlock visits the blocks of l that are in no inner loop, each after its dominators, and
// says whether the block is certain to start once the loop has.
func (o *Optimizer) eachOwnBlock(l *loop, visit func(b *ir.Block, certain bool)) {
	dominators, certain := o.f.Dominators(), true
	for _, id := range o.tree.Nodes(l.Loop) {
		b := o.f.Blocks[id]
		if o.tree.Of(id) != l.Loop {
			certain = false // an inner loop may never end
			continue
		}
		visit(b, certain && dominators.Dominates(id, l.latch.ID))
		leaves := slices.ContainsFunc(b.Succs, func(e ir.Edge) bool { return !o.contains(l, e.Block) })
		certain = certain && !leaves && !slices.ContainsFunc(b.Instrs, o.mayStop)
	}
}

// mayStop reports whether in could end the program or show progress, which a fault must not forestall.
func (o *Optimizer) mayStop(in *ir.Instr) bool {
	return in.Has(ir.Volatile) || in.Op.Info().Has(ir.IsCall) && !o.Alias.EffectsOf(in).Returns
}

// ranInGuard reports whether the same call was made just before the loop, with no write since,
// as for a test like i < strlen(s). Making it there once more can neither fault nor hang.
func (o *Optimizer) ranInGuard(l *loop, call *ir.Instr) bool {
	for b := l.preheader; ; b = b.Pred(0) {
		for _, in := range slices.Backward(b.Instrs) {
			if in.Op == ir.Call && slices.Equal(in.Args, call.Args) {
				return true
			}
			if o.Alias.MayChangeResult(in, call) {
				return false
			}
		}
		if b != l.preheader || len(b.Preds) != 1 {
			return false
		}
	}
}

func (o *Optimizer) canHoist(l *loop, in *ir.Instr, certain bool) bool {
	switch {
	case in.Dst == ir.None || in.Has(ir.Volatile) || !o.areInvariant(l, in.Args):
		return false
	case in.Op == ir.Load:
		location := alias.Accessed(in)
		return (certain || alias.InBounds(o.f, location)) && !o.mayBeWritten(location)
	case in.Op == ir.Call:
		effects := o.Alias.EffectsOf(in)
		if effects.Writes() || len(in.Aux.Signature.Results) != 1 || !(certain && effects.Returns || o.ranInGuard(l, in)) {
			return false
		}
		return len(o.writes) <= maxWrites && !slices.ContainsFunc(o.writes, func(write *ir.Instr) bool { return o.Alias.MayChangeResult(write, in) })
	}
	return ssa.CanSpeculate(o.f, in) || certain && in.Op >= ir.Div && in.Op <= ir.URem
}
