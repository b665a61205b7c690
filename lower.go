package minic

// This file is the first pass: it turns the inputs, concurrently, into one module.

import (
	"cmp"
	"errors"
	"sync"

	"example.com/minic/frontend"
	"example.com/minic/frontend/diag"
	"example.com/minic/ir"
	"example.com/minic/ir/parser"
	"example.com/minic/runtime"
)

// lowered is what became of one input.
type lowered struct {
	module   *ir.Module
	unit     *frontend.Unit // if it was MiniC
	included []string
	err      error
}

func (c *compilation) lower() error {
	for _, input := range c.inputs {
		if input.Module != nil && !c.adoptFiles(input.Module.Sources) {
			return usageErrorf("the modules of one program must have the same Sources")
		}
	}
	if c.Output == Executable {
		for _, input := range c.inputs {
			c.library.Anticipate(input.Text)
		}
	}
	parts := make([]lowered, len(c.inputs))
	var group sync.WaitGroup
	turns := make(chan struct{}, c.Threads)
	for i, input := range c.inputs {
		part := &parts[i]
		group.Go(func() {
			turns <- struct{}{}
			part.err = c.guard("lower", nil, func() error { return c.lowerInput(input, part) })
			<-turns
		})
	}
	group.Wait()
	if err := c.collect(parts); err != nil {
		return err
	}
	if err := c.join(parts); err != nil {
		return err
	}
	return c.admitIR()
}

// adoptFiles copies a module's files, so that those of this compilation never get into the caller's
// Sources. It reports whether each has kept its number, by which the module's positions know it.
func (c *compilation) adoptFiles(sources *ir.Sources) bool {
	for id := ir.FileID(1); sources != nil && sources.File(id) != (ir.File{}); id++ {
		file := sources.File(id)
		if c.Sources.Add(file.Name, file.Text) != id || c.Sources.File(id) != file {
			return false
		}
	}
	return true
}

func (c *compilation) lowerInput(input Input, part *lowered) (err error) {
	switch {
	case input.isMiniC():
		part.unit, err = frontend.Compile(input.Name, input.Text, frontend.Options{
			Sources: c.Sources, SystemHeaders: runtime.Headers(), HeaderOf: headerOf,
			IncludeDirs: c.IncludeDirs, Defines: c.Defines,
			NoWarnings: c.NoWarnings, PedanticErrors: c.PedanticErrors, KeepUnused: c.Output == Inspection,
			DescribeVariables: c.Debug && c.Level == O0,
			ReadFile: func(path string) (string, error) {
				text, err := c.ReadFile(path)
				if err == nil {
					part.included = append(part.included, path)
				}
				return text, err
			},
		})
		if err == nil {
			part.module = part.unit.Module
		}
	case input.Module == nil:
		part.module, err = parser.ParseWith(c.Sources, input.Name, input.Text)
	default:
		if err = input.Module.Verify(); err == nil {
			part.module = input.Module.Clone()
			part.module.Sources = c.Sources
			err = checkCalls(part.module)
		}
	}
	if fault, ok := errors.AsType[*ir.Error](err); ok {
		list := c.errorAt(fault.Pos, "%s", fault.Message)
		list[0].File = cmp.Or(list[0].File, input.Name) // a builder need give no positions
		return list
	}
	return err
}

func headerOf(name string) string {
	header, _ := runtime.HeaderOf(name)
	return header
}

// collect gathers the messages of all inputs, in order.
func (c *compilation) collect(parts []lowered) error {
	var messages diag.List
	failed := false
	for _, part := range parts {
		list, isList := errors.AsType[diag.List](part.err)
		switch {
		case isList:
			messages, failed = append(messages, list...), true
		case part.err != nil:
			return part.err
		case part.unit != nil:
			messages, c.units = append(messages, part.unit.Warnings...), append(c.units, part.unit)
		default:
			c.fromIR = append(c.fromIR, part.module.Funcs()...)
		}
		c.result.Included = append(c.result.Included, part.included...)
	}
	if failed {
		return messages
	}
	c.result.Warnings = messages
	return nil
}

func (c *compilation) join(parts []lowered) error {
	errs := frontend.Conflicts(c.units)
	if len(errs) > 0 {
		return errs
	}
	c.module = parts[0].module
	for _, part := range parts[1:] {
		for _, conflict := range c.module.Link(part.module) {
			d := c.diagnostic(diag.Error, conflict.Second, "redefinition of '%s'", conflict.Name)
			d.Notes = append(d.Notes, c.diagnostic(diag.Note, conflict.First, "the first definition is here"))
			errs = append(errs, d)
		}
	}
	if len(errs) > 0 {
		return errs
	}
	return nil
}
