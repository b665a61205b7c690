package loop

// Loop-invariant code motion moves loads, calls that only read, and the arithmetic that they and
// later passes need, to the preheader. A load qualifies if nothing in the loop may write its
// location, and if it cannot fault where the loop would not have.
//
//	                                  k = load @scale
//	top: k = load @scale              top: store p, k
//	     store p, k            =>          if … goto top
//	     if … goto top

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/alias"
	"example.com/minic/ssa/internal/pass"
)

// HoistInvariants moves what does not change out of each loop.
func (o *Optimizer) HoistInvariants(f *ir.Func) {
	loops := o.findLoops(f)
	if len(loops) == 0 {
		return
	}
	o.AnalyzeMemory(f)
	for _, l := range loops {
		for b, certain := range l.ownBlocks {
			// Hoisting from a path that is seldom taken would only cost a register.
			if l.frequency(b) >= l.frequency(l.Preheader) {
				l.hoistFrom(b, certain)
			}
		}
	}
}

// hoistFrom takes what it can from b, which is certain to start or not.
func (l *loop) hoistFrom(b *ir.Block, certain bool) {
	kept := b.Instrs[:0]
	for _, in := range b.Instrs {
		if l.canHoist(in, certain) {
			l.hoist(in)
		} else {
			kept = append(kept, in)
		}
		certain = certain && !l.mayStop(in)
	}
	b.Instrs = kept
}

func (l *loop) hoist(in *ir.Instr) {
	l.Func.InsertAtEnd(l.Preheader, in)
	l.Defs.Set(in, l.Preheader.ID)
	if in.Op == ir.Load { // which may be the same as one already in the preheader
		l.Changed()
	}
}

func (l *loop) canHoist(in *ir.Instr, certain bool) bool {
	switch {
	case in.Dst == ir.None || in.Has(ir.Volatile) || !l.AreInvariant(in.Args):
		return false
	case in.Op == ir.Load:
		cell := alias.Accessed(in)
		cannotFault := certain || pass.CanAlwaysRead(l.Func, in)
		return cannotFault && !l.Memory.MayChange(cell, l.Memory.AtEnd(l.Preheader), l.Memory.AtStart(l.Header))
	case in.Op == ir.Call:
		return l.canHoistCall(in, certain)
	}
	isDivision := in.Op >= ir.Div && in.Op <= ir.URem
	return pass.CanSpeculate(l.Func, in) || certain && isDivision
}

func (l *loop) canHoistCall(call *ir.Instr, certain bool) bool {
	effects := l.Alias.EffectsOf(call)
	onlyReads := !effects.Writes() && len(call.Aux.Signature.Results) == 1
	changes := func(write *ir.Instr) bool { return l.Alias.MayChangeResult(write, call) }
	return onlyReads && (certain && effects.Returns || l.ranInGuard(call)) && !l.anyWrite(changes)
}

// ranInGuard reports whether the same call was made just before the loop, with no write since,
// as for a test like i < strlen(s). Making it there once more can neither fault nor hang.
func (l *loop) ranInGuard(call *ir.Instr) bool {
	before := []*ir.Block{l.Preheader}
	if len(l.Preheader.Preds) == 1 {
		before = append(before, l.Preheader.Pred(0))
	}
	for _, b := range before {
		for _, in := range slices.Backward(b.Instrs) {
			if in.Op == ir.Call && slices.Equal(in.Args, call.Args) {
				return true
			}
			if l.Alias.MayChangeResult(in, call) {
				return false
			}
		}
	}
	return false
}
