package ssa

import (
	"example.com/minic/ir"
)

// Optimizer runs passes.
type Optimizer struct {
	Program *Program
}

// Construct puts f into SSA form.
func (o *Optimizer) Construct(f *ir.Func) { f.IntoSSA() }
