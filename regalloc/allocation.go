package regalloc

import (
	"slices"

	"example.com/minic/ir"
)

// Allocation says where each variable of a function lives. It is valid until its Allocator is
// used again.
type Allocation struct {
	Stats Stats

	homes []ir.Value // by variable: its register as an operand, or None
}

// Reg returns the register of v. A machine register is its own. It reports false for a
// constant, and for a variable that was spilled or does not occur.
func (a *Allocation) Reg(v ir.Value) (ir.Reg, bool) {
	if uint(v) >= uint(len(a.homes)) || a.homes[v] == ir.None {
		return 0, false
	}
	return a.homes[v].Reg(), true
}

// Apply rewrites every variable of f to its register, and deletes the moves that then do nothing.
func (a *Allocation) Apply(f *ir.Func) {
	for _, b := range f.Blocks {
		b.Instrs = slices.DeleteFunc(b.Instrs, func(in *ir.Instr) bool {
			rename(in, a.homes)
			return in.Op == ir.Copy && in.Dst == in.Args[0]
		})
	}
}

// rename replaces each variable of in that has an entry in names.
func rename(in *ir.Instr, names []ir.Value) {
	if name := names[in.Dst]; name != ir.None {
		in.Dst = name
	}
	for i, arg := range in.Args {
		if arg.IsVirtual() && names[arg] != ir.None {
			in.Args[i] = names[arg]
		}
	}
}
