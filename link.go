package minic

// This file is the pass that makes a whole program of the inputs and the library.

import (
	"slices"
	"strings"

	"example.com/minic/frontend"
	"example.com/minic/frontend/diag"
	"example.com/minic/ir"
	"example.com/minic/runtime"
)

func (c *compilation) link() error {
	if !c.isRelocatable() {
		if err := c.addLibrary(); err != nil {
			return err
		}
	}
	for _, sym := range c.module.Symbols {
		switch c.Output {
		case Executable:
			sym.Private = sym.IsDefined() && (sym.Name != runtime.Entry || sym.Private)
		case Inspection:
			sym.Private = sym.Library || sym.Private && sym.Func == nil
		}
	}
	c.module.RemoveUnreached(func(sym *ir.Symbol) bool { return sym.IsDefined() && !sym.Private })
	return nil
}

func (c *compilation) addLibrary() error {
	errs := c.requestUndefined()
	if main := c.module.Lookup("main"); c.Output == Executable && (main == nil || main.Func == nil || main.Private) {
		errs = append(errs, diag.At(diag.Error, c.inputs[0].Name, "", 0, 0, "the program has no function 'main'"))
	}
	if len(errs) > 0 && c.Output == Executable {
		return errs
	}
	formatsFloats := slices.ContainsFunc(c.module.Funcs(), passesFloatsToFormat)
	if formatsFloats && c.module.Lookup(runtime.FloatFormatter) == nil {
		c.library.request(runtime.FloatFormatter)
	}
	if c.ExplainCrashes {
		c.library.request(runtime.CrashExplainer)
	}
	if err := c.library.linkInto(c.module); err != nil {
		return err
	}
	if formatter := c.module.Lookup(runtime.FloatFormatter); formatter != nil && !formatter.IsDefined() {
		c.deleteCalls(formatter)
	}
	if c.Instrument != "" {
		c.writeProfileAtExit()
	}
	if c.ExplainCrashes {
		callFirst(c.module.Lookup(runtime.Entry).Func, c.module.Lookup(runtime.CrashExplainer))
	}
	return c.conformIR()
}

// callFirst makes f start by calling a function that takes and returns nothing.
func callFirst(f *ir.Func, callee *ir.Symbol) {
	entry := f.Entry()
	f.SetInstrs(entry, append([]*ir.Instr{newCall(f, callee, entry.Instrs[0].Pos)}, entry.Instrs...))
}

func newCall(f *ir.Func, callee *ir.Symbol, pos ir.Pos) *ir.Instr {
	call := f.NewInstr(ir.Call, ir.Void, pos, ir.None, f.Address(callee, 0))
	call.Aux = &ir.Aux{Signature: callee.Func.Signature}
	return call
}

// requestUndefined asks the library for each name that the inputs use and do not define. It
// returns an error for each one that the library lacks too.
func (c *compilation) requestUndefined() (errs diag.List) {
	asked := make([]bool, len(c.module.Symbols))
	for _, sym := range c.module.Symbols {
		sym.EachReference(func(used *ir.Symbol, pos ir.Pos) {
			if used.IsDefined() || asked[used.Index] {
				return
			}
			if asked[used.Index] = true; c.library.request(used.Name) {
				return
			}
			described := frontend.Undefined(used.Name, c.units)
			if described == nil {
				described = c.errorAt(pos, "%s is defined neither in the program nor in the library", used)
			}
			errs = append(errs, described...)
		})
	}
	return errs
}

// passesFloatsToFormat reports whether a floating value from f could reach a printf conversion.
// IR text need not mark a call of the library as variadic, so there the callee's name counts.
func passesFloatsToFormat(f *ir.Func) bool {
	for _, b := range f.Blocks {
		for _, in := range b.Instrs {
			if in.Op != ir.Call || !slices.ContainsFunc(in.Aux.Signature.Params, holdsFloat) {
				continue
			}
			if callee := f.Callee(in); in.Aux.Signature.Variadic || callee != nil && strings.HasSuffix(callee.Name, "printf") {
				return true
			}
		}
	}
	return false
}

func holdsFloat(p ir.Param) bool {
	isFloat := func(field ir.Field) bool { return field.Type.IsFloat() }
	return p.Type.IsFloat() || p.Aggregate != nil && slices.ContainsFunc(p.Aggregate.Fields, isFloat)
}

// deleteCalls removes the library's calls of a function that returns nothing.
func (c *compilation) deleteCalls(callee *ir.Symbol) {
	for _, f := range c.module.Funcs() {
		if !f.Symbol.Library {
			continue
		}
		for _, b := range f.Blocks {
			b.Instrs = slices.DeleteFunc(b.Instrs, func(in *ir.Instr) bool { return in.Op == ir.Call && f.Callee(in) == callee })
		}
	}
}
