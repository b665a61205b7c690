package ssa

// Dead code removal marks what has an effect, then all that it needs, and sweeps up the rest.
// Unlike counting uses, that also finds values that only feed each other round a loop.

import (
	"slices"

	"example.com/minic/ir"
)

// RemoveDeadCode deletes the instructions whose results no effect depends on.
func (o *Optimizer) RemoveDeadCode(f *ir.Func) {
	o.Defs.Compute(f)
	o.marks = ir.Zeroed(o.marks, f.NumVars())
	live, work := o.marks, o.values[:0]
	need := func(in *ir.Instr) {
		for _, arg := range in.Args {
			if arg.IsVar() && !live[arg] {
				live[arg] = true
				work = append(work, arg)
			}
		}
	}
	live[ir.None] = true
	for _, b := range f.Blocks {
		for _, in := range b.Instrs {
			if in.Dst == ir.None || o.hasEffect(f, in) {
				live[in.Dst] = true
				need(in)
			}
		}
	}
	for len(work) > 0 {
		def := o.Defs.Instr(work[len(work)-1])
		if work = work[:len(work)-1]; def != nil {
			need(def)
		}
	}
	o.values = work
	isDead := func(in *ir.Instr) bool { return !live[in.Dst] || in.Op == ir.Nop }
	for _, b := range f.Blocks {
		b.Phis, b.Instrs = slices.DeleteFunc(b.Phis, isDead), slices.DeleteFunc(b.Instrs, isDead)
	}
}

func (o *Optimizer) hasEffect(f *ir.Func, in *ir.Instr) bool {
	if in.Op == ir.Call {
		effects := o.Program.Memory.Effects(f.Callee(in))
		return effects.Writes() || !effects.Returns || len(in.Aux.Signature.Results) > 1
	}
	return in.Op.Info().Has(ir.WritesMemory) || in.Has(ir.Volatile)
}
