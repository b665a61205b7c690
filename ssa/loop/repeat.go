package loop

// Partial unrolling repeats the body of a one-block loop. It pays where variables hand their
// values on to each other, as in b = a; a = new: within the longer body those copies are only
// a change of name. The repeats keep their tests unless the number of trips is a known multiple.

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa"
)

const (
	maxRepeats      = 4
	maxRepeatedSize = 180
	maxCountedTrips = 256
)

// Repeat unrolls in part the loops whose phis form chains.
func (o *Optimizer) Repeat(f *ir.Func) {
	loops := o.findLoops(f)
	if !slices.ContainsFunc(loops, isSimple) {
		return
	}
	o.Index(f)
	changed := false
	for i := range loops {
		l := &loops[i]
		if !isSimple(*l) || len(l.latch.Succs) != 2 {
			continue
		}
		copies := 0
		for _, phi := range l.header.Phis {
			if next := l.next(phi); o.Defs.Match(next, ir.Phi) != nil && !o.isInvariant(l, next) {
				copies++
			}
		}
		repeats := min(copies+1, maxRepeats, maxRepeatedSize/l.size)
		if copies < 2 || repeats < 2 || o.hasCalls(l) {
			continue
		}
		trips := o.countTrips(l, maxCountedTrips)
		o.repeat(l, repeats, trips > 0 && trips%repeats == 0)
		changed = true
	}
	if changed {
		o.repair()
	}
}

// repeat puts copies of the loop's block after it, the last of which goes back to the original.
func (o *Optimizer) repeat(l *loop, repeats int, exact bool) {
	back, chain := l.backEdge(), []*ir.Block{l.header}
	for range repeats - 1 {
		chain = append(chain, o.copyLoop(l))
	}
	for i, b := range chain {
		ssa.RedirectToCopy(o.f, b, back, chain[(i+1)%repeats])
	}
	if exact {
		for _, b := range chain[:repeats-1] {
			ssa.KeepOnlySucc(o.f, b, back)
		}
		chain[repeats-1].Succs[back].Weight /= float32(repeats)
	}
}
