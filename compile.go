package minic

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"example.com/minic/amd64"
	"example.com/minic/frontend"
	"example.com/minic/frontend/diag"
	"example.com/minic/ir"
	"example.com/minic/ssa"
)

// Result is what a compilation made.
type Result struct {
	Output   []byte
	Warnings diag.List
	// Module is the linked program after the last pass that ran.
	Module *ir.Module
	// Codes is the machine code of each of the module's functions, in order.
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

// InternalError is a fault in minic itself.
type InternalError struct {
	Pass, Function string
	Cause          error
	Stack          []byte // if it was a panic
}

func (e *InternalError) Error() string {
	if e.Function == "" {
		return fmt.Sprintf("internal error in pass %s: %v", e.Pass, e.Cause)
	}
	return fmt.Sprintf("internal error in pass %s, function %s: %v", e.Pass, e.Function, e.Cause)
}

func (e *InternalError) Unwrap() error { return e.Cause }

// Compile makes one program of the inputs. If they are wrong the error is a [diag.List], with
// any warnings among the errors; if the options are, a [*UsageError]; if minic is, an [*InternalError].
func Compile(options Options, inputs ...Input) (*Result, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	options.complete()
	c := &compilation{Options: options, inputs: inputs}
	c.result.Stats.Functions = []FuncStats{} // a list in JSON even if empty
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

	sources *ir.Sources
	units   []*frontend.Unit // of the MiniC inputs
	fromIR  []*ir.Func       // the functions of the other inputs
	library *library
	module  *ir.Module
	program *ssa.Program // of the latest stage
	workers []*worker

	// What the back end leaves for each function, by Symbol.Index.
	codes     []*amd64.Code
	funcStats []FuncStats
}

// guard runs one pass, on f or on the whole program, and gives any failure its proper form.
func (c *compilation) guard(pass string, f *ir.Func, run func() error) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			cause, isError := thrown.(error)
			if !isError {
				cause = fmt.Errorf("%v", thrown)
			}
			err = &InternalError{Cause: cause, Stack: debug.Stack()}
		}
		if err == nil {
			return
		}
		if limit, ok := errors.AsType[*amd64.LimitError](err); ok {
			err = c.errorAt(limit.Pos, "%s", limit.Message)
		} else if internal, ok := errors.AsType[*InternalError](err); ok && internal.Pass == "" {
			if internal.Pass = pass; f != nil {
				internal.Function = f.Symbol.Name
			}
		}
	}()
	return run()
}

// internal marks an error, if there is one, as minic's own fault.
func internal(err error) error {
	if err == nil {
		return nil
	}
	return &InternalError{Cause: err}
}

func (c *compilation) diagnostic(severity diag.Severity, pos ir.Pos, format string, args ...any) diag.Diagnostic {
	file := c.sources.File(pos.File)
	return diag.At(severity, file.Name, file.Text, int(pos.Line), int(pos.Column), fmt.Sprintf(format, args...))
}

func (c *compilation) errorAt(pos ir.Pos, format string, args ...any) diag.List {
	return diag.List{c.diagnostic(diag.Error, pos, format, args...)}
}
