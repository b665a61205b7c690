package code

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
