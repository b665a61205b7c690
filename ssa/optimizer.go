package ssa

import (
	"example.com/minic/ir"
	"example.com/minic/ssa/alias"
	"example.com/minic/ssa/fold"
)

// Optimizer runs passes on one function after another, reusing their buffers. It serves one
// goroutine. Set Program before the first pass.
type Optimizer struct {
	Program *Program
	// Untidy says that a pass has left work for Simplify.
	Untidy bool

	// Services for the pass that is running, which computes those it needs.
	Defs    ir.Defs
	Alias   alias.Analysis
	Emitter fold.Emitter

	substitutes substitution
	gvn         numbering
	sccp        propagation
	sroa        scalarizer
	gcm         motion
	marks       []bool
	values      []ir.Value
	instrs      []*ir.Instr
	blocks      []*ir.Block
}

// Construct puts f into SSA form.
func (o *Optimizer) Construct(f *ir.Func) {
	f.IntoSSA()
	o.Begin(fold.Early)
}

// Begin lets Simplify use the rules of a phase, and gives it work to do.
func (o *Optimizer) Begin(phase fold.Phase) { o.Emitter.Phase, o.Untidy = phase, true }

// Simplify numbers values, removes dead code and cleans up the flow graph, unless nothing
// has changed since it last did.
func (o *Optimizer) Simplify(f *ir.Func) {
	if o.Untidy {
		o.NumberValues(f)
		o.RemoveDeadCode(f)
		o.CleanUp(f)
		o.Untidy = false
	}
}

// Analyze computes Defs and Alias.
func (o *Optimizer) Analyze(f *ir.Func) {
	o.Defs.Compute(f)
	o.Alias.Compute(f, &o.Defs, &o.Program.Memory)
}

// Summarize records f's effects on memory, for its callers.
func (o *Optimizer) Summarize(f *ir.Func) {
	o.Analyze(f)
	o.Alias.Summarize()
}

// CanSpeculate reports whether in may run where the program would not have run it.
func CanSpeculate(f *ir.Func, in *ir.Instr) bool {
	switch in.Op {
	case ir.Div, ir.UDiv, ir.Rem, ir.URem:
		divisor, isInt := f.IntValue(in.Args[1])
		return in.Type.Lane().IsFloat() || isInt && divisor != 0 && divisor != -1
	}
	return in.Op.Info().IsPure()
}

// A substitution says which value replaces a variable, if any does.
type substitution []ir.Value

func (s *substitution) reset(f *ir.Func) { *s = ir.Zeroed(*s, f.NumVars()) }

func (s substitution) of(v ir.Value) ir.Value {
	for uint(v) < uint(len(s)) && s[v] != ir.None {
		v = s[v]
	}
	return v
}

func (s substitution) apply(in *ir.Instr) {
	for i, arg := range in.Args {
		in.Args[i] = s.of(arg)
	}
}

func (s substitution) applyEverywhere(f *ir.Func) {
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			s.apply(phi)
		}
		for _, in := range b.Instrs {
			s.apply(in)
		}
	}
}
