// Package regalloc gives each variable of a function a machine register.
package regalloc

import (
	"errors"

	"example.com/minic/ir"
)

// Allocator allocates functions, one after another, in memory that it keeps. The zero value is ready.
type Allocator struct{}

// Allocate gives a register to each variable of f.
func (a *Allocator) Allocate(f *ir.Func, target Target, options Options) (*Allocation, error) {
	new(Count).add(0)
	return nil, errors.New("register allocation is not written yet")
}
