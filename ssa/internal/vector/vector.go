// Package vector makes code do several things at once, in the lanes of vectors. In goes a function in
// SSA form. Out comes one in which loops have a vector copy in front, which does most of their trips:
//
//	for (i = 0; i < n; i++)          if (n >= 8 && the processor has vectors && a and b are apart)
//	    a[i] = b[i] + 1;       =>        for (; n - i >= 8; i += 8) a[i:8] = b[i:8] + 1;
//	                                 for (; i < n; i++) a[i] = b[i] + 1;
//
// The results are the same bit for bit, so no floating sum changes its order. Each loop goes through three steps:
//
//	what is legal   shape.go, body.go, places.go, trips.go, forward.go, carried.go,
//	                dependence.go, nests.go, split.go, schedule.go, guards.go
//	what it costs   bounds.go, narrow.go, idioms.go, reroll.go, cost.go, time.go
//	the rewrite     lanes.go, resize.go, memory.go, reduce.go, trip.go, rewrite.go
//
// They work on a graph of what one trip computes (graph.go, choices.go). In seeds.go and straight.go the lanes
// of that graph are like statements of straight-line code instead of trips.
package vector

import (
	"fmt"
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/induction"
	"example.com/minic/ssa/internal/nest"
	"example.com/minic/ssa/internal/pass"
)

// Optimizer runs the passes that make vectors.
type Optimizer struct {
	*pass.Context
	pool pool
}

// A plan is what is known of some code that is to be done in lanes.
type plan struct {
	*pass.Context
	graph

	guards            []guard // what must hold at run time, in the order of testing
	lastStretch       int
	backward          bool // the last lane does the first trip, as suits accesses that go down
	narrowest, widest int  // of the lanes, in bytes
	copies            int  // the lanes that one trip takes; see reroll.go
	leastTrips        int  // with fewer lanes, some vector would be too small

	checks     []code // the code of each guard, and then the invariants that vector code needs
	invariants map[scalarKey]ir.Value
}

// A loopPlan is the plan for the trips of a loop.
type loopPlan struct {
	plan
	loop     *nest.Loop
	analysis induction.Analysis
	inner    []*innerLoop

	// The state of the walk over the body.
	converted  map[ir.Value]*node
	runs       predicate // of the current block
	conditions []*node
	masks      map[uint64]*node
	position   int

	places      []*place
	references  []*reference
	stores      []*access
	families    []*family
	dependences []dependence
	carried     []*carried
	selection   *selection
	maySplit    bool
	split       *split // which must be made first
	// keepsDistance says that accesses which might overlap are guarded to be apart in both directions, and so may go in any order.
	keepsDistance bool

	knownTrips     int64 // or 0
	allTrips       *node // those that vector loops may do
	impliedByTrips *node // a guard that holds if there are two or more of them, or nil
	checksOverlap  bool
	leavesLastTrip bool        // to the scalar loop
	leaving        []*ir.Instr // what must be computed if the scalar loop does not run
	mayFinish      bool        // nothing after the loop needs the scalar one to have run
	writers        []*writer
	speedUp        float64
}

// A refusal says why code is left alone. It is thrown, since it can arise at any depth of the walk.
type refusal struct {
	pos    ir.Pos
	format string
	args   []any
}

func refuse(pos ir.Pos, format string, args ...any) { panic(&refusal{pos, format, args}) }

func (r *refusal) String() string { return fmt.Sprintf(r.format, r.args...) }

func attempt(steps func()) (why *refusal) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case *refusal:
			why = thrown
		default:
			panic(thrown)
		}
	}()
	steps()
	return nil
}

func (o *Optimizer) newPlan(f *ir.Func) plan {
	return plan{Context: o.Context, graph: o.pool.newGraph(f), copies: 1, leastTrips: 2, invariants: map[scalarKey]ir.Value{}}
}

// Vectorize gives a vector copy to each loop where that is legal and pays. Of a loop and those inside it, the one that gains more gets it.
func (o *Optimizer) Vectorize(f *ir.Func) {
	if o.Target.VectorSize == 0 {
		return
	}
	loops := o.FindLoops(f)
	chosen, refusals := o.planLoops(f, loops, true)
	if slices.ContainsFunc(chosen, func(p *loopPlan) bool { return p.split != nil }) {
		for _, p := range chosen {
			if p.split != nil {
				p.splitRange()
			}
		}
		o.Repair(f)
		loops = o.FindLoops(f)
		chosen, refusals = o.planLoops(f, loops, false)
	}
	o.report(f, loops, chosen, refusals)
	for _, p := range chosen {
		p.rewrite()
	}
	if chosen != nil {
		o.Repair(f)
	}
}

// planLoops returns the plans that are legal and pay, and for each loop that has none the reason.
func (o *Optimizer) planLoops(f *ir.Func, loops []nest.Loop, maySplit bool) (chosen []*loopPlan, refusals []*refusal) {
	o.pool.release(poolMark{})
	refusals = make([]*refusal, len(loops))
	for i := range loops {
		refusals[i] = checkShape(&loops[i])
		if refusals[i] != nil {
			continue
		}
		o.Analyze(f)
		before := o.pool.used
		p := &loopPlan{plan: o.newPlan(f), loop: &loops[i], maySplit: maySplit}
		isInside := func(other *loopPlan) bool { return other.loop.Node.Parent == p.loop.Node }
		refusals[i] = attempt(func() {
			p.checkLegality()
			p.weigh()
			if slices.ContainsFunc(chosen, func(other *loopPlan) bool { return isInside(other) && other.speedUp >= p.speedUp }) {
				refuse(ir.Pos{}, "the loop inside it gains more")
			}
			chosen = append(slices.DeleteFunc(chosen, isInside), p)
		})
		if refusals[i] != nil {
			o.pool.release(before)
		}
	}
	return chosen, refusals
}

// checkLegality makes the graph, and finds what its lanes must not do out of order.
func (p *loopPlan) checkLegality() {
	p.analysis = induction.Analysis{Loop: p.loop, AlsoInvariant: p.isInvariant, SameAs: p.sameAs, Thorough: true, Speculate: true}
	p.converted = takeMap(&p.pool.converted, &p.pool.used.converted)
	p.masks = map[uint64]*node{}
	p.findKnownTrips()
	p.convertBody()
	p.countTrips()
	if len(p.inner) == 0 {
		p.forwardStores()
		p.forwardWinners()
	}
	p.classifyCarried()
	p.findFamilies()
	p.findDependences()
	p.groupAccesses()
	p.reroll()
}

func (o *Optimizer) report(f *ir.Func, loops []nest.Loop, chosen []*loopPlan, refusals []*refusal) {
	if !o.WantsRemarks(f) {
		return
	}
	for i := range loops {
		l := &loops[i]
		pos := l.Latch.Terminator().Pos
		own := slices.IndexFunc(chosen, func(p *loopPlan) bool { return p.loop == l })
		switch {
		case own >= 0:
			o.Remark(f, pos, "loop vectorised: %s", chosen[own].summary())
		case slices.ContainsFunc(chosen, func(p *loopPlan) bool { return p.loop.Node == l.Node.Parent }):
			o.Remark(f, pos, "loop vectorised with the one around it, whose trips run it side by side")
		case refusals[i].pos.IsKnown() && refusals[i].pos.Line != pos.Line:
			o.Remark(f, pos, "loop not vectorised: %s (line %d)", refusals[i], refusals[i].pos.Line)
		default:
			o.Remark(f, pos, "loop not vectorised: %s", refusals[i])
		}
	}
}
