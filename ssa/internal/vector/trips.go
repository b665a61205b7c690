package vector

// This file counts a loop's trips, and decides whether vector loops may do them all or must leave
// the last to the scalar loop.

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/induction"
	"example.com/minic/ssa/internal/pass"
)

func (p *loopPlan) findKnownTrips() {
	plain := induction.Analysis{Loop: p.loop}
	count, isCounted := plain.TripCount()
	span, isConstant := count.Span.Int()
	isWhole := count.Exact || isCounted && (span+1)%count.Step == 0 && p.endsOnEquality()
	if isCounted && isConstant && isWhole && span >= 0 && span < limitsOf(ir.I32).most {
		p.knownTrips = span/count.Step + 1
	}
}

func (p *loopPlan) endsOnEquality() bool {
	cond := p.loop.Latch.Terminator().Cond
	return cond == ir.Eq || cond == ir.Ne
}

// tripsAfterFirst returns how often a loop goes round again, and requires what that count rests on.
func (p *loopPlan) tripsAfterFirst(count induction.TripCount) *node {
	span := p.valueOf(count.Span)
	if !span.bounds.isNonNegative() || span.op != ir.Nop {
		p.require(p.mask(count.Cond, p.valueOf(count.Low), p.valueOf(count.High)), "it makes only one trip")
	}
	if count.Step == 1 {
		return span
	}
	return p.binaryInt(ir.UDiv, span, count.Step)
}

// requireTrips guards that the loop makes enough trips. If their count is a difference that cannot wrap,
// a signed test of it also does the work of the guard that the count rests on.
func (p *loopPlan) requireTrips(least int) {
	wanted := p.constant(ir.I64, int64(least))
	if i := slices.IndexFunc(p.guards, func(g guard) bool { return g.mask == p.impliedByTrips }); i >= 0 {
		later := slices.Clone(p.guards[i+1:])
		p.guards = p.guards[:i]
		p.require(p.mask(ir.Ge, p.allTrips, wanted), tooFewTrips)
		p.guards = append(p.guards, later...)
		return
	}
	p.require(p.mask(ir.UGe, p.allTrips, wanted), tooFewTrips)
}

// staysInOrder reports whether the count's Span is negative whenever its Low and High fail their test.
func (p *loopPlan) staysInOrder(count induction.TripCount) bool {
	ends := p.valueOf(count.Low).bounds.union(p.valueOf(count.High).bounds)
	return count.Step == 1 && ends.within(bounds{-1 << 61, 1 << 61}) && (ends.isNonNegative() || !count.Cond.IsUnsigned())
}

func (p *loopPlan) countTrips() {
	p.pos = p.loop.Latch.Terminator().Pos
	count, isCounted := p.analysis.TripCount()
	if !isCounted {
		count, isCounted = p.analysis.TripsUntilMeeting(p.loop)
	}
	if !isCounted {
		refuse(p.pos, "its number of trips is not known when it starts; end it by comparing a counter with a bound")
	}
	earlier := len(p.guards)
	p.allTrips = p.tripsAfterFirst(count)
	if len(p.guards) == earlier+1 && p.staysInOrder(count) {
		p.impliedByTrips = p.guards[earlier].mask
	}
	if !count.Exact && p.endsOnEquality() { // the counter must land on its bound
		beyond := p.binaryInt(ir.URem, p.binaryInt(ir.Add, p.valueOf(count.Span), 1), count.Step)
		p.require(p.mask(ir.Eq, beyond, p.constant(ir.I64, 0)), "its counter steps over its bound")
		count.Exact = true
	}
	p.mayFinish = count.Exact && !p.leavesLastTrip && p.findLeavingValues()
	if p.mayFinish {
		p.allTrips = p.binaryInt(ir.Add, p.allTrips, 1)
	}
}

// findLeavingValues lists the values that code after the loop uses, and reports whether they all follow from
// the values that the phis would have on one more trip.
func (p *loopPlan) findLeavingValues() bool {
	usesInside := emptied(&p.pool.usesInside)
	for _, in := range p.loop.All {
		for _, arg := range in.Args {
			usesInside[arg]++
		}
	}
	for _, in := range p.loop.All {
		if in.Dst != ir.None && usesInside[in.Dst] != p.Defs.Uses(in.Dst) && !p.addLeaving(in.Dst, induction.MaxDepth/2) {
			return false
		}
	}
	return true
}

func (p *loopPlan) addLeaving(v ir.Value, depth int) bool {
	def := p.Defs.Instr(v)
	if p.loop.IsInvariant(v) || slices.Contains(p.leaving, def) {
		return true
	}
	if p.carrierOf(v) == nil {
		isComputable := depth > 0 && pass.CanSpeculate(p.f, def)
		if !isComputable || slices.ContainsFunc(def.Args, func(arg ir.Value) bool { return !p.addLeaving(arg, depth-1) }) {
			return false
		}
	}
	p.leaving = append(p.leaving, def)
	return true
}

// carrierOf returns the phi of the header whose next value is v, or the counter that is v, or nil.
func (p *loopPlan) carrierOf(v ir.Value) *carried {
	for _, c := range p.carried {
		if c.phi != nil && c.stretch == firstStretch && (c.phi.Dst == v && c.kind == counted || c.nextValue == v) {
			return c
		}
	}
	return nil
}
