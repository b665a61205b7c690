package amd64

import (
	"example.com/minic/amd64/isa"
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
	// Debug adds DWARF line tables and call-frame information to the output.
	Debug bool
	// Listing keeps what Code.Listing needs.
	Listing bool
}

// Machine describes the registers and opcodes at that level. The result is shared and read-only.
func Machine(cpu CPU) *ir.Machine { return isa.Machine(cpu) }
