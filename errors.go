package minic

// This file gives each failure one of three forms, by whose fault it is: the input's, the caller's or minic's.

import (
	"errors"
	"fmt"
	"runtime/debug"

	"example.com/minic/amd64"
	"example.com/minic/frontend/diag"
	"example.com/minic/ir"
)

// UsageError says that the options or the list of inputs make no sense.
type UsageError struct{ Message string }

func (e *UsageError) Error() string { return e.Message }

func usageErrorf(format string, args ...any) error { return &UsageError{fmt.Sprintf(format, args...)} }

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
	file := c.Sources.File(pos.File)
	return diag.At(severity, file.Name, file.Text, int(pos.Line), int(pos.Column), fmt.Sprintf(format, args...))
}

func (c *compilation) errorAt(pos ir.Pos, format string, args ...any) diag.List {
	return diag.List{c.diagnostic(diag.Error, pos, format, args...)}
}
