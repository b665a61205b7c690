// Package pass holds what all passes share: what is known of the whole [Program], and a
// [Context] with the analyses of the function at hand.
package pass

import (
	"fmt"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/alias"
	"example.com/minic/ssa/internal/fold"
	"example.com/minic/ssa/internal/memory"
	"example.com/minic/ssa/internal/nest"
)

// Context serves the passes of one goroutine, on one function after another.
type Context struct {
	Program *Program
	Target  *ir.Target
	// OnRemark, if not nil, is told why a pass did or did not do something.
	OnRemark func(f *ir.Func, pos ir.Pos, text string)

	// Services for the pass that is running, which asks for those it needs.
	Defs    ir.Defs        // see Index
	Alias   alias.Analysis // see Analyze
	Memory  memory.SSA     // see AnalyzeMemory
	Emitter fold.Emitter

	// Untidy says that a pass has left work for the simplifier.
	Untidy bool

	forest            nest.Forest
	indexed, analyzed snapshot // what Defs and Alias describe
}

// Changed says that the function has been changed: the simplifier has work to do, and the analyses
// are stale. A pass need not call it if it has only made variables, or kept Defs up to date.
func (c *Context) Changed() {
	c.Untidy = true
	c.indexed, c.analyzed = snapshot{}, snapshot{}
}

// Repair ends a pass that has copied code, assigned a variable again or cut blocks off.
func (c *Context) Repair(f *ir.Func) {
	f.RemoveUnreachable()
	f.IntoSSA()
	c.Changed()
}

// A snapshot tells whether an analysis is of the code at hand.
type snapshot struct {
	program *Program
	f       *ir.Func
	vars    int
}

// Index brings Defs up to date.
func (c *Context) Index(f *ir.Func) {
	now := snapshot{c.Program, f, f.NumVars()}
	if c.indexed != now {
		c.Defs.Compute(f)
		c.indexed = now
	}
}

// Analyze brings Defs and Alias up to date.
func (c *Context) Analyze(f *ir.Func) {
	c.Index(f)
	if c.analyzed != c.indexed {
		c.Alias.Compute(f, &c.Defs, &c.Program.Summaries)
		c.analyzed = c.indexed
	}
}

// AnalyzeMemory brings Defs, Alias and Memory up to date.
func (c *Context) AnalyzeMemory(f *ir.Func) {
	c.Analyze(f)
	c.Memory.Compute(f, &c.Alias)
}

// FindLoops lists f's loops in normal form, inner ones first. If there are any, it brings Defs up to date.
func (c *Context) FindLoops(f *ir.Func) []nest.Loop {
	if !HasLoopsToChange(f) {
		return nil
	}
	loops := c.forest.Find(f, &c.Defs)
	c.Index(f)
	return loops
}

// HasLoopsToChange leaves out huge functions and the library, which is compiled for every program
// and whose loops are tuned as written.
func HasLoopsToChange(f *ir.Func) bool {
	return len(f.Blocks) > 1 && !f.Symbol.Library && !IsHuge(f) && len(f.Loops().Loops()) > 0
}

// Write returns the emitter, ready to make instructions for b just as they are asked for.
func (c *Context) Write(f *ir.Func, b *ir.Block, pos ir.Pos) *fold.Emitter {
	c.Emitter.EnterVerbatim(f, &c.Defs, b)
	c.Emitter.Pos = pos
	return &c.Emitter
}

// WantsRemarks reports whether anybody listens to remarks about f. A pass asks before it spends time on one.
func (c *Context) WantsRemarks(f *ir.Func) bool { return c.OnRemark != nil && !f.Symbol.Library }

// Remark tells the programmer what was done with the code at pos, or why not and what to change.
func (c *Context) Remark(f *ir.Func, pos ir.Pos, format string, args ...any) {
	if c.WantsRemarks(f) {
		c.OnRemark(f, pos, fmt.Sprintf(format, args...))
	}
}

// Past hugeBlocks a function's IR no longer fits a cache, so each walk over it is slow.
const hugeBlocks = 20_000

// IsHuge reports whether f is too large for the passes that change a few blocks and then have
// all of it repaired and simplified again.
func IsHuge(f *ir.Func) bool { return len(f.Blocks) > hugeBlocks }

// hotCount is how often a profile must have seen a block run for it to be worth much more code.
const hotCount = 1_000_000

// IsHot reports whether a profile shows that b runs very often.
func IsHot(f *ir.Func, b *ir.Block) bool {
	return f.Profiled && f.Calls*f.Frequencies().Of(b.ID) >= hotCount
}

// CanSpeculate reports whether in may run where the program would not have run it.
func CanSpeculate(f *ir.Func, in *ir.Instr) bool {
	if in.Type.IsVector() {
		return false // the processor may lack it
	}
	switch in.Op {
	case ir.Div, ir.UDiv, ir.Rem, ir.URem:
		divisor, isInt := f.IntValue(in.Args[1])
		return in.Type.Lane().IsFloat() || isInt && divisor != 0 && divisor != -1
	}
	return in.Op.Info().IsPure()
}

// CanAlwaysRead reports whether the place of a Load or Store may be read where the program would not have touched it.
func CanAlwaysRead(f *ir.Func, access *ir.Instr) bool {
	return !access.Type.IsVector() && alias.InBounds(f, alias.Accessed(access))
}
