package loop

// Full unrolling replaces a short inner loop whose trips can be counted by that many copies of
// its body. The counter is then a constant in each, so tables fold and small arrays can leave memory.

import (
	"example.com/minic/ir"
	"example.com/minic/ssa"
)

const (
	maxUnrolledTrips = 16
	maxUnrolledSize  = 200
	hotUnrolling     = 4 // times as much, for a loop of one block that a profile shows to be hot
	// A function may grow by this many instructions, and by its own size.
	unrollingAllowance = 600
)

// Unroll removes the loops that run a few times, from the inside out.
func (o *Optimizer) Unroll(f *ir.Func) {
	budget := unrollingAllowance + f.NumInstrs()
	for o.unrollInnermost(f, &budget) {
		o.Simplify(f)
	}
}

// unrollInnermost reports whether it has exposed a loop whose trips can be counted too.
func (o *Optimizer) unrollInnermost(f *ir.Func, budget *int) (again bool) {
	loops := o.findLoops(f)
	if len(loops) == 0 {
		return false
	}
	o.Index(f)
	o.marks = ir.Zeroed(o.marks, len(o.tree.Loops())+1)
	var chosen []func()
	for i := range loops {
		l := &loops[i]
		generosity := 1
		if l.header == l.latch && ssa.IsHot(f, l.header) {
			generosity = hotUnrolling
		}
		trips := o.countTrips(l, generosity*maxUnrolledTrips)
		if trips == 0 || o.hasCalls(l) {
			continue
		}
		if len(l.Children) > 0 {
			again = again || len(l.Children) == 1 && o.marks[l.Children[0].Index]
		} else if (trips-1)*l.size <= generosity*min(maxUnrolledSize, *budget) {
			*budget -= (trips - 1) * l.size / generosity
			o.marks[l.Index] = true
			chosen = append(chosen, func() { o.unroll(l, trips) })
		}
	}
	for _, unroll := range chosen {
		unroll()
	}
	if len(chosen) > 0 {
		o.repair()
	}
	return again
}

func (o *Optimizer) hasCalls(l *loop) bool {
	for _, id := range o.tree.Nodes(l.Loop) {
		for _, in := range o.f.Blocks[id].Instrs {
			if in.Op.Info().Has(ir.IsCall) {
				return true
			}
		}
	}
	return false
}

// countTrips runs the loop's test and returns how often the header is reached, unless another
// exit comes first. It returns 0 if that is unknown or over limit.
func (o *Optimizer) countTrips(l *loop, limit int) int {
	test, ok := o.exitTestOf(l)
	if !ok {
		return 0
	}
	t, first, bound := test.phi.Type, o.f.Const(l.initial(test.phi)), o.f.Const(test.bound)
	if first.Kind == ir.NotConst || first.Kind != bound.Kind || first.Symbol != bound.Symbol || first.Slot != bound.Slot {
		return 0
	}
	if first.IsAddress() { // both are offsets into one object, which lies far from the ends of memory
		first.Bits, bound.Bits = first.Bits+1<<40, bound.Bits+1<<40
	}
	for trips, value := 1, first.Bits; trips <= limit; trips, value = trips+1, value+test.stepBy {
		if !test.cond.Holds(t, t.Wrap(value+test.offset), bound.Bits) {
			return trips
		}
	}
	return 0
}

// unroll peels off all trips but the last, which the original blocks then run.
func (o *Optimizer) unroll(l *loop, trips int) {
	back, from := l.backEdge(), l.preheader
	for range trips - 1 {
		ssa.RedirectToCopy(o.f, from, 0, o.copyLoop(l))
		from = o.clones[l.latch.ID]
		ssa.RedirectToCopy(o.f, from, back, l.header)
		ssa.KeepOnlySucc(o.f, from, back)
	}
	ssa.KeepOnlySucc(o.f, l.latch, 1-back)
}
