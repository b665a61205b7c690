package loop

// Partial unrolling repeats the body of a one-block loop. It pays where variables hand their
// values on to each other, as in b = a; a = new: within the longer body those copies are only
// a change of name. The repeats keep their tests unless the number of trips is a known multiple.

import (
	"example.com/minic/ir"
	"example.com/minic/ssa"
)

const (
	maxRepeats      = 4
	maxRepeatedSize = 180
	maxCountedTrips = 256
)

// Repeat unrolls in part the loops whose phis form chains.
func (o *Optimizer) Repeat(f *ir.Func) { o.transform(f, o.Index, (*loop).repeat) }

// repeat puts copies of the loop's block after it, the last of which goes back to the original.
func (l *loop) repeat() bool {
	handedOn := 0
	for _, phi := range l.header.Phis {
		if next := l.next(phi); l.Defs.Match(next, ir.Phi) != nil && !l.isInvariant(next) {
			handedOn++
		}
	}
	repeats := min(handedOn+1, maxRepeats, maxRepeatedSize/l.size)
	if handedOn < 2 || repeats < 2 || !isSimple(*l) || len(l.latch.Succs) != 2 || l.hasCalls() {
		return false
	}
	trips, back, chain := l.countTrips(maxCountedTrips), l.backEdge(), []*ir.Block{l.header}
	for range repeats - 1 {
		chain = append(chain, l.duplicate())
	}
	for i, b := range chain {
		ssa.RedirectToCopy(l.f, b, back, chain[(i+1)%repeats])
	}
	if trips > 0 && trips%repeats == 0 {
		for _, b := range chain[:repeats-1] {
			ssa.KeepOnlySucc(l.f, b, back)
		}
		chain[repeats-1].Succs[back].Weight /= float32(repeats)
	}
	return true
}
