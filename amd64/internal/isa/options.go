package isa

import "example.com/minic/ir"

// CPU is a level of the x86-64 architecture.
type CPU uint8

const (
	V1 CPU = iota // the baseline, with SSE2
	V3            // adds AVX2, BMI1, BMI2, POPCNT and LZCNT
)

// Options are the choices that all stages of one compilation must share.
type Options struct {
	CPU CPU
	// PIC makes position-independent code, which objects and assembly text need and executables refuse.
	PIC bool
	// RepeatTails makes the code a little faster and larger, by replacing some jumps with a copy
	// of the few instructions that they go to.
	RepeatTails bool
	// Debug adds DWARF to the output: line tables, call-frame information and, in ELF files, the
	// descriptions of variables and types that the module has.
	Debug bool
	// Directory is what debuggers take the names of source files to be relative to.
	Directory string
	// Protector makes functions check, before they return, that no buffer of theirs has overrun.
	Protector Protector
	// ProbeEveryPage touches each page by which the stack grows, as -fstack-clash-protection asks.
	ProbeEveryPage bool
	// Verify checks that the finished code of each function keeps to its part of the stack.
	Verify bool
	// Strip leaves the symbol table out of an executable.
	Strip bool
	// Listing keeps the instructions of finished code, as Debug does too. Assembly text needs them.
	Listing bool
}

// Protector describes the defence against stack smashing. The zero value is none.
type Protector struct {
	Level Protection
	// Guard is the variable that holds the secret word, or nil for the C library's, at %fs:40.
	Guard *ir.Symbol
	// Failed is the function to call when a frame's copy of it has changed. It does not return.
	Failed *ir.Symbol
}

// Protection says which functions are protected. Those of the built-in library never are.
type Protection uint8

const (
	ProtectNone    Protection = iota
	ProtectBuffers            // those with alloca, or 8 bytes or more of one variable in memory
	ProtectStrong             // those with alloca, or any variable in memory
	ProtectAll
)
