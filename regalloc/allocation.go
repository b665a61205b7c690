package regalloc

import "example.com/minic/ir"

// Allocation says where each variable of a function lives. It is valid until its Allocator is
// used again.
type Allocation struct {
	Stats Stats

	homes []ir.Value // by variable: its register as an operand, or None
}

// Stats counts what allocation has cost.
type Stats struct {
	// Spills and Reloads count writes and reads of spill slots, the folded ones included.
	Spills, Reloads Count
	// Moves counts the copies that are left between two different registers, but for those that
	// the next instruction absorbs.
	Moves Count
	// MovesBefore counts the copies between variables that the code asked for: its own, one for
	// each phi argument, and one for each tied instruction that does not work in place.
	MovesBefore Count
	// Rounds is the most times that a class was coloured, and Slots the number of spill slots.
	Rounds, Slots int
}

// Count is a number of instructions.
type Count struct {
	Plain int
	// Weighted counts each as often as it is expected to run in one call of the function or,
	// with a profile, as often as it ran in all.
	Weighted float64
}

func (c *Count) add(weight float64) {
	c.Plain++
	c.Weighted += weight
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
