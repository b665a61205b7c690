package code

// This file says what the allocator knows of a machine's own instructions. A tied one overwrites its first argument.

import "example.com/minic/ir"

// Target is what the allocator must ask about a machine's own instructions. Everything else
// it learns from ir.Machine and the opcode table. An abstract machine needs no Target.
type Target interface {
	// Rematerializable reports whether a copy of def, which has no variable arguments, may be
	// placed anywhere to compute its value again. Such an instruction leaves the flags alone.
	Rematerializable(f *ir.Func, def *ir.Instr) bool
	// AbsorbsCopy reports whether in, which is tied, has a three-address form that makes a copy
	// just before it free.
	AbsorbsCopy(f *ir.Func, in *ir.Instr) bool
	// FoldReload tries to make in read v, one of its arguments, straight from the stack slot at
	// the constant address slot. If it reports true, in no longer mentions v, and slot is among
	// its arguments. If it reports false, in is unchanged.
	FoldReload(f *ir.Func, in *ir.Instr, v, slot ir.Value) bool
	// FoldUpdate tries to make in, a tied instruction whose Dst and first argument both live in
	// slot, work on the slot in place. If it reports true, in has no Dst.
	FoldUpdate(f *ir.Func, in *ir.Instr, slot ir.Value) bool
}

// HasOpenTie reports whether in must write the register of an argument that is not its Dst.
func (c *Code) HasOpenTie(in *ir.Instr) bool {
	return in.Op >= ir.FirstMachineOp && in.Dst != ir.None && c.F.Info(in).Has(ir.Tied) && in.Dst != in.Args[0]
}

// CanSwap reports whether in's first two arguments are variables that may be exchanged.
func (c *Code) CanSwap(in *ir.Instr) bool {
	return in.Form == 0 && c.F.Info(in).Has(ir.Commutative) && len(in.Args) >= 2 && in.Args[0].IsVar() && in.Args[1].IsVar()
}

// HeldArgs returns the arguments that hold their registers until in has written its result, because
// the copy that an open tie may need would destroy them. The list is valid until the next call.
func (c *Code) HeldArgs(in *ir.Instr) []ir.Value {
	if c.held = c.held[:0]; c.HasOpenTie(in) {
		for i, arg := range in.Args {
			if arg != in.Args[0] && arg.IsVar() && (i > 1 || !c.CanSwap(in)) {
				c.held = append(c.held, arg)
			}
		}
	}
	return c.held
}

// AbsorbsCopy reports whether in is tied, but needs no copy if the tie is not met.
func (c *Code) AbsorbsCopy(in *ir.Instr) bool {
	return c.Target != nil && c.F.Info(in).Has(ir.Tied) && c.Target.AbsorbsCopy(c.F, in)
}
