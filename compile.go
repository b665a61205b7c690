package minic

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/minic/amd64"
	"example.com/minic/frontend"
	"example.com/minic/frontend/diag"
	"example.com/minic/internal/library"
	"example.com/minic/ir"
	"example.com/minic/ssa"
)

// Result is what a compilation made.
type Result struct {
	Output   []byte
	Warnings diag.List
	// Module is the linked program after the last pass that ran.
	Module *ir.Module
	// Codes is the machine code of each of the module's functions, in order. For Assembly and Inspection each keeps its Insts.
	Codes []*amd64.Code
	// Included lists the files that were read besides the inputs.
	Included []string
	Stats    Stats
}

// Funcs returns the functions that came from the inputs, without the library's.
func (r *Result) Funcs() []*ir.Func {
	return slices.DeleteFunc(r.Module.Funcs(), func(f *ir.Func) bool { return f.Symbol.Library })
}

// FuncsNamed returns the function of that name, which may be the library's, or Funcs if name is empty.
func (r *Result) FuncsNamed(name string) ([]*ir.Func, error) {
	funcs := r.Funcs()
	if name == "" {
		return funcs, nil
	}
	if sym := r.Module.Lookup(name); sym != nil && sym.Func != nil {
		return []*ir.Func{sym.Func}, nil
	}
	const mostListed = 30
	var names []string
	for _, f := range funcs[:min(len(funcs), mostListed)] {
		names = append(names, f.Symbol.Name)
	}
	if len(funcs) > mostListed {
		names = append(names, "...")
	}
	return nil, fmt.Errorf("there is no function %q; the program has: %s", name, strings.Join(names, ", "))
}

// Compile makes one program of the inputs. If they are wrong the error is a [diag.List], with
// any warnings among the errors; if the options are, a [*UsageError]; if minic is, an [*InternalError].
func Compile(options Options, inputs ...Input) (*Result, error) {
	if len(inputs) == 0 {
		return nil, usageErrorf("there is no input")
	}
	if err := options.check(); err != nil {
		return nil, err
	}
	options.complete()
	c := &compilation{Options: options, inputs: inputs}
	c.result.Stats.Functions = []FuncStats{} // a list in JSON even if empty
	c.library = &library.Loader{Sources: c.Sources, Guard: func(compile func() error) error {
		return c.guard("link", nil, func() error { return internal(compile()) })
	}}
	defer c.library.Wait()
	if err := c.run(); err != nil {
		if list, ok := errors.AsType[diag.List](err); ok {
			return nil, append(c.result.Warnings, list...)
		}
		return nil, err
	}
	c.result.Module = c.module
	return &c.result, nil
}

// A compilation is the state that passes share.
type compilation struct {
	Options
	inputs []Input
	result Result

	units   []*frontend.Unit // of the MiniC inputs
	fromIR  []*ir.Func       // the functions of the other inputs
	library *library.Loader
	module  *ir.Module
	program *ssa.Program // of the latest stage
	workers []*worker

	// What the back end leaves for each function, by Symbol.Index.
	codes     []*amd64.Code
	funcStats []FuncStats
}
