package regalloc

// This file says what an observer is told. None of it is worked out when there is none.

import (
	"example.com/minic/ir"
	"example.com/minic/regalloc/color"
	"example.com/minic/regalloc/internal/edit"
)

// Observer is told what the allocator decides, as it happens. For one function the calls are:
// any number of Split; then, for each class that has variables, one or more rounds of Round,
// many Step, Colored and, if anything was spilled, many Rewrite.
//
// An Observer hears more if it is also a [PressureObserver], a [ScanObserver] or a [CopyObserver].
type Observer interface {
	// Split reports a decision that lowers the pressure before the graph is built.
	Split(Edit)
	// Round reports the graph that is about to be coloured.
	Round(*Round)
	// Step is color.Options.Observe. Linear scan and outside allocators take no such steps.
	Step(color.Step, *color.Colorer)
	// Colored reports the colour of each node of the round, or color.Spilled.
	Colored(colors []int)
	// Rewrite reports a change made to the code for a spilled variable.
	Rewrite(Edit)
}

// PressureObserver is told the pressure at every instruction of f, in the order of the code, just
// before splitting starts to lower it. It is not called for a function that is not split.
type PressureObserver interface {
	Pressure(f *ir.Func, points []Pressure)
}

// ScanObserver is told the steps of linear scan, between Round and Colored.
type ScanObserver interface {
	Scan(ScanStep)
}

// CopyObserver is told how SSA form is left, edge by edge, after the last round. The block that
// the edge leads to still has its phis.
type CopyObserver interface {
	ParallelCopy(f *ir.Func, edge *ParallelCopy)
}

// The marks on the scale of a Candidate's Distance.
const (
	// LoopExitDistance is added for each loop that is left on the way to the next use.
	LoopExitDistance = edit.LoopExitDistance
	// UnwantedDistance or more means that the next use is where the value is to be in memory anyway.
	UnwantedDistance = edit.UnwantedDistance
)

type (
	// Edit is one decision about where a value is kept.
	Edit = edit.Edit
	// Candidate is a value that an Edit could have evicted.
	Candidate = edit.Candidate
	// Pressure is the values of one class that want a register at one instruction.
	Pressure = edit.Pressure
)
