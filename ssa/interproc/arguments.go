// Package interproc holds the passes that look across calls. Each changes one function, and
// expects to meet the functions of a program callees first.
package interproc

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa"
)

// PropagateArguments sets each parameter that every call gives the same constant. It works
// with or without SSA form.
func PropagateArguments(o *ssa.Optimizer, f *ir.Func) {
	facts := &o.Program.Facts[f.Symbol.Index]
	if facts.Open {
		return
	}
	for i, c := range facts.Arguments {
		if c.Kind != ir.NotConst {
			old := f.Params[i]
			f.Params[i] = f.NewVarLike(old)
			f.Entry().Instrs = slices.Insert(f.Entry().Instrs, 0, f.NewInstr(ir.Copy, c.Type, f.Pos, old, f.Intern(c)))
			o.Changed()
		}
	}
}
