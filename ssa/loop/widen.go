package loop

// Widening gives a 32-bit counter that indexes memory a 64-bit twin, so that it need not be
// extended on each trip. The old values become truncations that are known to lose nothing,
// which value numbering then sees through.
//
//	i = phi 0, j                 I = phi 0, J;  i = truncate I
//	x = extend i          =>     x = I
//	j = i + 1                    J = I + 1;     j = truncate J

import (
	"slices"

	"example.com/minic/ir"
)

// WidenCounters widens the counters that cannot wrap.
func (o *Optimizer) WidenCounters(f *ir.Func) {
	loops := o.findLoops(f)
	if len(loops) == 0 {
		return
	}
	o.Index(f)
	o.marks = ir.Zeroed(o.marks, f.NumVars())
	for _, b := range f.Blocks {
		for _, in := range b.Instrs {
			if in.Op == ir.Extend && in.Type.Size() == 4 {
				o.markIndex(in.Args[0], maxLinearDepth/2)
			}
		}
	}
	for i := range loops {
		l := &loops[i]
		for _, phi := range l.header.Phis {
			if c, ok := o.counterOf(l, phi.Dst); ok && phi.Type == ir.I32 && o.marks[phi.Dst] {
				o.widen(l, c)
			}
		}
		l.header.Phis = slices.DeleteFunc(l.header.Phis, func(in *ir.Instr) bool { return in.Op != ir.Phi })
	}
}

// markIndex marks v and its operands as parts of an index.
func (o *Optimizer) markIndex(v ir.Value, depth int) {
	def := o.Defs.Instr(v)
	if def == nil || int(v) >= len(o.marks) {
		return
	}
	o.marks[v] = true
	if depth > 0 && def.Has(ir.NoWrap) {
		for _, arg := range def.Args {
			o.markIndex(arg, depth-1)
		}
	}
}

func (o *Optimizer) widen(l *loop, c counter) {
	f, as, fits := o.f, ir.I32, ir.NoWrap
	switch {
	case c.increment.Has(ir.NoWrap):
	case c.increment.Has(ir.FitsUnsigned):
		as, fits = ir.U32, ir.FitsUnsigned
	default:
		return
	}
	pos := c.increment.Pos
	extend := func(v ir.Value) ir.Value {
		if n, ok := f.IntValue(v); ok {
			return f.Int(ir.I64, as.Wrap(n))
		}
		o.markIndex(v, maxLinearDepth/2)
		in := f.NewInstr(ir.Extend, as, pos, f.NewVar(ir.I64, ""), v)
		o.insertAtEnd(l.preheader, in)
		return in.Dst
	}
	wide := f.NewVar(ir.I64, f.Name(c.phi.Dst))
	increment := f.NewInstr(ir.Add, ir.I64, pos, f.NewVarLike(wide), wide, extend(c.step))
	increment.Flags = ir.NoWrap
	o.addPhi(l, wide, extend(l.initial(c.phi)), increment.Dst)

	b := f.Blocks[o.Defs.Block(c.increment.Dst)]
	b.Instrs = slices.Insert(b.Instrs, slices.Index(b.Instrs, c.increment), increment)
	o.Defs.Set(increment, b.ID)
	truncate := func(narrow *ir.Instr, from ir.Value) {
		narrow.Op, narrow.Type, narrow.Flags, narrow.Pos = ir.Truncate, ir.I64, fits, pos
		f.SetArgs(narrow, from)
	}
	truncate(c.increment, increment.Dst)
	truncate(c.phi, wide)
	l.header.Instrs = slices.Insert(l.header.Instrs, 0, c.phi)
	o.Changed()
}
