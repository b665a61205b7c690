package loop

// Rotation copies a loop's opening test into its preheader, which leaves the original at the
// bottom. The body is then known to run once the loop is entered, so loads can be hoisted from it.
//
//	top: if i >= n goto end              if i >= n goto end
//	     body; goto top          =>      top: body; if i < n goto top

import (
	"example.com/minic/ir"
	"example.com/minic/ssa"
	"example.com/minic/ssa/fold"
)

const maxRotatedHeader = 16

// Rotate moves the test of each while loop to its end.
func (o *Optimizer) Rotate(f *ir.Func) {
	rotated := false
	loops := o.findLoops(f)
	if len(loops) == 0 {
		return
	}
	o.Index(f)
	for i := range loops {
		l := &loops[i]
		stay, testsAtTop := o.headerTest(l)
		testsAtBottom := len(l.latch.Succs) > 1 && !o.contains(l, l.latch.Succ(1-min(l.backEdge(), 1)))
		if !testsAtTop || l.latch == l.header || len(l.header.Instrs) > maxRotatedHeader || testsAtBottom {
			continue
		}
		o.markSafeIncrement(l, stay)
		guard := ssa.CopyBlock(f, l.header)
		guard.Name = ""
		for _, e := range l.header.Succs {
			ssa.CopyEdge(f, guard, e.Block, e)
		}
		ssa.RedirectToCopy(f, l.preheader, 0, guard)
		rotated = true
	}
	if rotated {
		o.repair()
	}
}

// headerTest reports whether the header ends in a branch out of the loop, and which successor stays in.
func (o *Optimizer) headerTest(l *loop) (stay int, ok bool) {
	if l.header.Terminator().Op != ir.Branch {
		return 0, false
	}
	first, second := o.contains(l, l.header.Succ(0)), o.contains(l, l.header.Succ(1))
	if second {
		stay = 1
	}
	return stay, first != second
}

// markSafeIncrement records, while the test is still above it, that adding one to a counter
// which is less than something cannot wrap.
func (o *Optimizer) markSafeIncrement(l *loop, stay int) {
	test := l.header.Terminator()
	cond := fold.EdgeCond(test, stay)
	for _, tested := range test.Args {
		if c, ok := o.counterOf(l, tested); ok && o.f.IsInt(c.step, 1) && o.Defs.Block(c.increment.Dst) != l.header.ID {
			switch cond {
			case ir.Lt:
				c.increment.Flags |= ir.NoWrap
			case ir.ULt:
				c.increment.Flags |= ir.FitsUnsigned
			}
		}
		cond = cond.Swapped()
	}
}
