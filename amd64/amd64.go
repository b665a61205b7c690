package amd64

import (
	"example.com/minic/amd64/emit"
	"example.com/minic/amd64/isa"
	"example.com/minic/amd64/isel"
	"example.com/minic/ir"
)

// CPU is a level of the x86-64 architecture.
type CPU = isa.CPU

const (
	V1 = isa.V1 // the baseline, with SSE2
	V3 = isa.V3 // adds AVX2, BMI1 and BMI2
)

// StartSymbol names the function that an executable's entry point calls, with the initial stack pointer.
const StartSymbol = "__start"

// Options are the choices that all stages of one compilation must share.
type Options struct {
	CPU CPU
	// PIC makes position-independent code, which Object and Assembly need and Executable refuses.
	PIC bool
	// RepeatTails makes the code a little faster and larger, by replacing some jumps with a copy
	// of the few instructions that they go to.
	RepeatTails bool
	// Debug adds DWARF line tables and call-frame information to the output.
	Debug bool
	// Directory is what debuggers take the names of source files to be relative to.
	Directory string
	// Listing keeps what Code.Listing needs.
	Listing bool
}

// VectorSupport returns the size in bytes of the widest vectors, and a predicate that says
// whether an operation can be selected when the lanes of its Type are as given. Vectors of 16
// bytes always work too. A Compare, Select or conversion must keep the size of the lanes.
func VectorSupport(cpu CPU) (width int, supports func(op ir.Op, t ir.Type) bool) {
	return isel.VectorWidth(cpu), isel.SupportsVector
}

// Selector selects instructions for one function after another. The zero value is ready to use.
type Selector struct{ selector isel.Selector }

// Select replaces f's generic instructions, among which is no Switch, with x86-64's.
// If clobbers is not nil, it gives Code.Clobbers of the callees that are finished.
func (s *Selector) Select(f *ir.Func, options Options, clobbers func(*ir.Symbol) (ir.RegSet, bool)) {
	s.selector.Select(f, isel.Config{CPU: options.CPU, PIC: options.PIC, Clobbers: clobbers})
}

// Code is a finished function.
type Code = emit.Code

// Line is an instruction or a label in a Code's listing.
type Line = emit.Line

// LimitError says that a program is larger than x86-64's 32-bit displacements allow.
type LimitError = emit.LimitError

// Encoder encodes one function after another. The zero value is ready to use.
type Encoder struct{ emitter emit.Emitter }

// Encode returns the code of f, whose operands are machine registers and whose blocks are in
// their final order. If aligned is not nil, it says which of them start hot loops.
func (e *Encoder) Encode(f *ir.Func, aligned []bool, options Options) (*Code, error) {
	keep := options.Listing || options.Debug || options.PIC
	return e.emitter.Emit(f, aligned, emit.Config{CPU: options.CPU, PIC: options.PIC, RepeatTails: options.RepeatTails, KeepInsts: keep})
}

// InvertBranch exchanges the successors of b, which ends in a conditional jump, and negates the condition.
func InvertBranch(f *ir.Func, b *ir.Block) {
	jump := b.Terminator()
	jump.Cond = ir.Cond(isa.ConditionOf(jump).Negated())
	f.SwapSuccs(b, 0, 1)
}
