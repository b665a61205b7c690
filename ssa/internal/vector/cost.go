package vector

// This file chooses how many trips share vectors, and decides by the prices of time.go whether that pays.

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/alias"
	"example.com/minic/ssa/internal/induction"
)

const (
	maxTrips = 64 // in one trip of a vector loop
	// Several vectors for each value hide latency and the loop's own overhead, but take registers.
	usualParts, mostParts = 2, 4
	maxSelectionTrips     = 8  // its lanes are compared one by one at the end
	smallBody             = 32 // nodes; a larger one has work enough with one part
	shortArray            = 12 // elements

	// leastSpeedUp is what the model must promise, since the guards, the trips left over and the code's size are not in it.
	leastSpeedUp = 1.25
)

// Reasons to refuse a loop that are found in several places.
const (
	tooFewTrips  = "it makes too few trips"
	tooScattered = "it would not pay, since the elements that it takes are not next to each other in memory"
)

// weigh writes the vector loops, and refuses them unless they pay.
func (p *loopPlan) weigh() {
	p.pos = p.loop.Latch.Terminator().Pos
	p.keepsDistance = p.keepsDistance || p.order(maxTrips) != nil
	if obstacle := p.order(2); obstacle != nil {
		refuse(obstacle.pos, "each trip reads or overwrites what the one before has just stored")
	}
	roots := p.results()
	p.boundRecurrences(roots)
	scalarTime := p.scalarTime(roots)
	p.sizeLanes(roots, p.needResults)
	trips := p.chooseTrips()
	// No vector loop is quicker than its longest chain. Most that fail do so here, before any code is written.
	p.speedUp = float64(trips*scalarTime) / float64(max(p.longestChain(firstStretch, trips, true), 1))
	if p.speedUp < leastSpeedUp {
		p.explainLoss()
	}
	counts := []int{trips}
	if rest := p.tripsForRest(trips); rest >= p.leastTrips {
		counts = append(counts, rest)
	}
	p.requireTrips(counts[len(counts)-1])
	p.requireVectors()
	p.guardDependences(trips)
	p.guardIndices()
	p.writeGuards()
	for _, c := range p.carried {
		c.resume = p.f.NewVar(c.typ, "")
	}
	for i, count := range counts {
		w := p.writeLoop(count)
		speedUp := float64(count*scalarTime) / float64(p.vectorTime(w))
		if i == 0 {
			p.speedUp = speedUp
		}
		if speedUp >= p.wantedSpeedUp() {
			p.writers = append(p.writers, w)
		} else if i == 0 {
			p.explainLoss()
		}
	}
}

// wantedSpeedUp asks more of a loop that moves lanes one at a time, for which the model is least sure.
func (p *loopPlan) wantedSpeedUp() float64 {
	if len(p.inner) == 0 && slices.ContainsFunc(p.nodes, func(n *node) bool { return n.inScalars }) {
		return leastSpeedUp * leastSpeedUp
	}
	return leastSpeedUp
}

func (p *loopPlan) explainLoss() {
	for _, c := range p.carried {
		if c.inScalars && c.typ.IsFloat() {
			refuse(ir.Pos{}, "each trip needs %s from the one before, and floating arithmetic must keep its order; "+
				"several sums of your own, added at the end, would not wait for each other", p.describe(c))
		} else if c.inScalars {
			refuse(ir.Pos{}, "each trip needs %s from the one before", p.describe(c))
		}
	}
	for _, r := range p.references {
		if r.access != nil && r.inScalars {
			refuse(r.pos, tooScattered)
		}
	}
	refuse(ir.Pos{}, "it would not pay: about %.1f times the speed", p.speedUp)
}

func (p *loopPlan) summary() string {
	text := fmt.Sprintf("%d trips at once, for about %.0f times the speed", p.writers[0].trips/p.copies, p.speedUp)
	if p.checksOverlap {
		text += ", if a test at run time finds no overlap; restrict pointers need none"
	}
	return text
}

// sizeLanes picks the idioms, the nodes that are done a lane at a time, and the lanes of the others.
func (p *plan) sizeLanes(roots []*node, needResults func()) {
	p.walk(roots, p.useIdiom)
	p.walk(roots, func(n *node) {
		p.limitLanes(n)
		if n.varies && !n.inScalars && !p.canVectorize(n) {
			n.inScalars = true
			p.limitLanes(n)
		}
	})
	needResults()
	for _, n := range p.nodes {
		if n.lanes.needed == 0 || n.inScalars || n.isCounter() {
			continue
		}
		const smallestVector = 4
		p.narrowest, p.widest = min(cmp.Or(p.narrowest, n.lanes.size), n.lanes.size), max(p.widest, n.lanes.size)
		p.leastTrips = max(p.leastTrips, smallestVector/n.lanes.size)
		if n.access != nil && n.access.mask != nil {
			p.leastTrips = max(p.leastTrips, halfRegister/n.lanes.size)
		}
	}
	if p.widest == 0 {
		refuse(ir.Pos{}, "it has no work that vectors can do")
	}
}

func (p *loopPlan) needResults() {
	for _, store := range p.stores {
		p.need(store.node, store.size())
	}
	for _, c := range p.carried {
		switch {
		case c.kind == reduced:
			p.sizeTerms(c.reduction)
		case c.kind != counted:
			p.limitLanes(c.node)
			p.needWhole(c.node)
			p.need(c.initial, c.lanes.size)
			p.need(c.next, c.lanes.size)
		}
	}
}

// chooseTrips fills a register with the narrowest values, within what the widest, the loop's length and its dependences allow.
func (p *loopPlan) chooseTrips() int {
	inRegister, parts := p.Target.VectorSize/p.widest, usualParts
	varying, innerPhis := 0, 0
	for _, n := range p.nodes {
		if n.lanes.needed > 0 {
			varying += 1 + 2*btoi(n.inScalars)
			innerPhis += btoi(n.op == ir.Phi && isInnerLoop(n.stretch))
		}
	}
	interleaves := slices.ContainsFunc(p.references, func(r *reference) bool { return r.access != nil && len(r.group) > 2 })
	scatters := slices.ContainsFunc(p.references, func(r *reference) bool { return r.access != nil && r.inScalars })
	switch {
	case varying > smallBody || p.selection != nil || p.copies > 1 || interleaves:
		parts = 1
	case len(p.inner) > 0 && innerPhis <= 2 && !scatters:
		parts = mostParts // each lane's sum waits for itself, so only other lanes can keep the processor busy
	}
	trips := min(max(parts*inRegister, p.Target.VectorSize/p.narrowest), mostParts*inRegister, maxTrips)
	if p.selection != nil {
		trips = min(trips, maxSelectionTrips)
	}
	trips = max(trips, p.leastTrips)
	known, isKnown := p.allTrips.asConstant()
	if !isKnown && p.f.Profiled {
		known, isKnown = int64(p.f.Frequencies().TripCount(p.loop.Node)), true
	}
	if !isKnown && p.walksShortArray() {
		refuse(ir.Pos{}, tooFewTrips)
	}
	for isKnown && int64(trips) > known {
		trips /= 2
	}
	if trips < p.leastTrips {
		refuse(ir.Pos{}, tooFewTrips)
	}
	for obstacle := p.order(trips); obstacle != nil; obstacle = p.order(trips) {
		trips /= 2
		if trips < p.leastTrips {
			refuse(obstacle.pos, "each trip reads or overwrites what one just before has stored")
		}
	}
	return trips
}

// walksShortArray reports whether every trip steps through an array that is too short to repay the guards.
func (p *loopPlan) walksShortArray() bool {
	return slices.ContainsFunc(p.places, func(pl *place) bool {
		start, step := pl.form.Split(induction.Trip(p.loop))
		stride, isConstant := step.Int()
		return isConstant && p.either(pl.read, pl.written).table == always && slices.ContainsFunc(start.Terms, func(t induction.Term) bool {
			size := alias.ObjectSize(p.f, t.Atoms()[0].Value)
			return size > 0 && size < shortArray*max(stride, -stride)
		})
	})
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// tripsForRest returns the trips of a second, smaller vector loop for what the first leaves over, or 0 if there is to be none.
func (p *loopPlan) tripsForRest(trips int) int {
	const worthASecond = 16
	if known, isKnown := p.allTrips.asConstant(); isKnown {
		rest := uint(known % int64(trips))
		if rest < worthASecond/4 {
			return 0
		}
		return 1 << (bits.Len(rest) - 1)
	}
	if trips < worthASecond {
		return 0
	}
	return max(trips/4, min(p.leastTrips, trips/2))
}
