package ssa

// Dead code removal marks what has an effect, then all that it needs, and sweeps up the rest.
// Unlike counting uses, that also finds values that only feed each other round a loop.

import (
	"slices"

	"example.com/minic/ir"
)

// removeDeadCode deletes the instructions whose results no effect depends on, and counts the
// uses that remain. It needs the definitions in Defs.
func (o *Optimizer) removeDeadCode(f *ir.Func) {
	o.uses = ir.Zeroed(o.uses, f.NumVars())
	// Going backwards meets most uses before their definitions; the rest wait in o.instrs.
	o.instrs = o.instrs[:0]
	for _, b := range slices.Backward(f.Blocks) {
		for _, list := range [...][]*ir.Instr{b.Instrs, b.Phis} {
			for _, in := range slices.Backward(list) {
				if o.uses[in.Dst] == 0 && in.Dst != ir.None && (in.Op < ir.Load || !o.hasEffect(f, in)) {
					o.uses[in.Dst] = passedOver
					continue
				}
				o.uses[in.Dst] = max(o.uses[in.Dst], 1)
				o.needArgs(in)
			}
		}
	}
	for i := 0; i < len(o.instrs); i++ {
		o.needArgs(o.instrs[i])
	}
	for _, b := range f.Blocks {
		b.Phis, b.Instrs = keepUsed(b.Phis, o.uses), keepUsed(b.Instrs, o.uses)
	}
}

// passedOver is the count of a variable that had no use when its definition was met.
const passedOver = -1

func (o *Optimizer) needArgs(in *ir.Instr) {
	for _, arg := range in.Args {
		switch {
		case !arg.IsVar():
		case o.uses[arg] == passedOver:
			o.uses[arg], o.instrs = 1, append(o.instrs, o.Defs.Instr(arg))
		default:
			o.uses[arg]++
		}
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
