package regalloc

import "example.com/minic/ir"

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
	homes := a.homes
	for _, b := range f.Blocks {
		kept := b.Instrs[:0]
		for _, in := range b.Instrs {
			in.Dst = homes[in.Dst]
			for i, arg := range in.Args {
				if arg.IsVirtual() {
					in.Args[i] = homes[arg]
				}
			}
			if in.Op != ir.Copy || in.Dst != in.Args[0] {
				kept = append(kept, in)
			}
		}
		b.Instrs = kept
	}
}
