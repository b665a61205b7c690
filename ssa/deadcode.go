package ssa

// Dead code removal marks what has an effect, then all that it needs, and sweeps up the rest.
// Unlike counting uses, that also finds values that only feed each other round a loop.

import "example.com/minic/ir"

// removeDeadCode deletes the instructions whose results no effect depends on, and counts the
// uses that remain. It needs the definitions in Defs.
func (o *Optimizer) removeDeadCode(f *ir.Func) {
	o.uses = ir.Zeroed(o.uses, f.NumVars())
	uses, work := o.uses, o.instrs[:0]
	for _, b := range f.Blocks {
		for _, in := range b.Instrs {
			if in.Dst == ir.None || in.Op >= ir.Load && o.hasEffect(f, in) {
				uses[in.Dst]++
				work = append(work, in)
			}
		}
	}
	for len(work) > 0 {
		in := work[len(work)-1]
		work = work[:len(work)-1]
		for _, arg := range in.Args {
			if arg.IsVar() {
				if uses[arg]++; uses[arg] == 1 && o.Defs.Instr(arg) != nil {
					work = append(work, o.Defs.Instr(arg))
				}
			}
		}
	}
	o.instrs = work
	for _, b := range f.Blocks {
		b.Phis, b.Instrs = keepUsed(b.Phis, uses), keepUsed(b.Instrs, uses)
	}
}

func keepUsed(list []*ir.Instr, uses []int32) []*ir.Instr {
	kept := list[:0]
	for _, in := range list {
		if uses[in.Dst] > 0 {
			kept = append(kept, in)
		}
	}
	return kept
}

func (o *Optimizer) hasEffect(f *ir.Func, in *ir.Instr) bool {
	if in.Op == ir.Call {
		effects := o.Program.Memory.Effects(f.Callee(in))
		return effects.Writes() || !effects.Returns || len(in.Aux.Signature.Results) > 1
	}
	return in.Op.Info().Has(ir.WritesMemory) || in.Has(ir.Volatile)
}
