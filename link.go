package minic

// This file is the pass that makes a whole program of the inputs and the library.

import (
	"example.com/minic/frontend"
	"example.com/minic/frontend/diag"
	"example.com/minic/internal/library"
	"example.com/minic/internal/profile"
	"example.com/minic/ir"
	"example.com/minic/runtime"
)

func (c *compilation) link() error {
	if !c.isRelocatable() {
		if err := c.addLibrary(); err != nil {
			return err
		}
	}
	if err := c.conformIR(); err != nil {
		return err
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
	if c.ExplainCrashes {
		c.library.Request(runtime.CrashExplainer)
	}
	if err := c.library.LinkInto(c.module); err != nil {
		return err
	}
	if c.Instrument != "" {
		library.CallAtExit(c.module, profile.Writer)
	}
	if c.ExplainCrashes {
		library.CallAtStart(c.module, runtime.CrashExplainer)
	}
	return nil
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
			if asked[used.Index] = true; !used.Private && c.library.Request(used.Name) {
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
