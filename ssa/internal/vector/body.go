package vector

// This file turns a loop's blocks into a graph without branches (if-conversion). Each block gets a
// predicate that says on which trips it runs, a phi where paths join becomes a blend, and an
// access to memory keeps its block's predicate as a mask.
//
//	if (a[i] > 0) t = b[i]; else t = 0;    =>    m = a[i] > 0;  t = blend m, (b[i] where m), 0
//
// An inner loop stays a loop, which all lanes run in step.

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/flow"
	"example.com/minic/ssa/internal/induction"
	"example.com/minic/ssa/internal/nest"
)

// A predicate says on which trips something happens. Its table has a bit for each combination
// of the loop's conditions, so that implication between predicates is one machine operation.
type predicate struct {
	table uint64
	mask  *node
}

const (
	maxConditions = 6 // their 64 combinations fill a table
	always        = ^uint64(0)
)

func (p predicate) implies(q predicate) bool { return p.table&^q.table == 0 }

// predicate returns the one with that table, and calls mask only if it is new.
func (p *loopPlan) predicate(table uint64, mask func() *node) predicate {
	if table == 0 || table == always {
		return predicate{table, p.constantMask(table == always)}
	}
	if p.masks[table] == nil {
		p.masks[table] = mask()
	}
	return predicate{table, p.masks[table]}
}

func (p *loopPlan) both(x, y predicate) predicate {
	return p.predicate(x.table&y.table, func() *node { return p.binary(ir.And, x.mask, y.mask) })
}

func (p *loopPlan) either(x, y predicate) predicate {
	return p.predicate(x.table|y.table, func() *node { return p.binary(ir.Or, x.mask, y.mask) })
}

func (p *loopPlan) not(x predicate) predicate {
	return p.predicate(^x.table, func() *node { return p.unary(ir.Not, x.mask) })
}

func (p *loopPlan) never() predicate { return p.predicate(0, nil) }

// condition returns the predicate of a branch's mask.
func (p *loopPlan) condition(m *node) predicate {
	switch {
	case m.is(0):
		return p.never()
	case m.op == ir.Not || m.is(-1):
		return p.not(p.condition(p.unary(ir.Not, m)))
	case !slices.Contains(p.conditions, m):
		p.conditions = append(p.conditions, m)
	}
	number, table := slices.Index(p.conditions, m), uint64(0)
	if number >= maxConditions {
		refuse(m.pos, "it has more than %d conditions", maxConditions)
	}
	for combination := range 1 << maxConditions {
		table |= uint64(combination>>number&1) << combination
	}
	return p.predicate(table, func() *node { return m })
}

// nodeOf returns the node of a value that the walk has passed.
func (p *loopPlan) nodeOf(v ir.Value) *node {
	if n := p.converted[v]; n != nil {
		return n
	}
	return p.outsideWithBounds(v)
}

// blocksInOrder lists the loop's blocks, each after those that lead to it within one trip.
func blocksInOrder(l *nest.Loop) []*ir.Block {
	var order, seen []*ir.Block
	var visit func(b *ir.Block)
	visit = func(b *ir.Block) {
		seen = append(seen, b)
		for _, e := range slices.Backward(b.Succs) {
			if l.Contains(e.Block) && !slices.Contains(seen, e.Block) {
				visit(e.Block)
			}
		}
		order = append(order, b)
	}
	visit(l.Header)
	slices.Reverse(order)
	return order
}

// convertBody makes the graph of one trip.
func (p *loopPlan) convertBody() {
	edges := map[*ir.Block][]predicate{} // by successor
	p.lastStretch = firstStretch
	for _, b := range blocksInOrder(p.loop) {
		incoming := make([]predicate, len(b.Preds))
		p.runs = p.never()
		for i, e := range b.Preds {
			incoming[i] = p.never()
			if taken := edges[e.Block]; taken != nil {
				incoming[i] = taken[e.Index]
			}
			p.runs = p.either(p.runs, incoming[i])
		}
		inner, isHeader := p.loop.HeadedBy(b.ID)
		switch {
		case b == p.loop.Header:
			p.runs = p.not(p.never())
			p.enterLoop()
		case p.runs.table == 0:
			continue
		case isHeader:
			p.enterInnerLoop(inner)
		default:
			p.joinPaths(b, incoming)
		}
		p.skipped = p.skippedShare(b)
		for _, in := range b.Instrs[:len(b.Instrs)-1] {
			p.convertInstruction(in)
		}
		edges[b] = p.convertTerminator(b)
	}
	p.closePlaces()
	for _, c := range p.carried {
		if c.phi != nil && c.stretch == firstStretch {
			c.nextValue = p.loop.Next(c.phi)
			c.next = p.nodeOf(c.nextValue)
		}
	}
}

// skippedShare returns on how many trips of its own loop b does not run.
func (p *loopPlan) skippedShare(b *ir.Block) float64 {
	if p.runs.table == always {
		return 0
	}
	frequencies := p.f.Frequencies()
	return max(0, 1-frequencies.Of(b.ID)/frequencies.Of(p.loop.Tree.Of(b.ID).Header))
}

func (p *loopPlan) joinPaths(b *ir.Block, incoming []predicate) {
	for _, phi := range b.Phis {
		var joined *node
		for i, path := range slices.Backward(incoming) {
			switch {
			case path.table == 0:
			case joined == nil:
				joined = p.nodeOf(phi.Args[i])
			default:
				joined = p.blend(p.simplestMask(path), p.nodeOf(phi.Args[i]), joined)
			}
		}
		p.converted[phi.Dst] = joined
	}
}

// simplestMask returns a mask that agrees with path on the trips on which the current block runs.
// That is often one condition, without those of the enclosing branches.
func (p *loopPlan) simplestMask(path predicate) *node {
	for _, m := range p.conditions {
		switch table := p.condition(m).table; path.table {
		case table & p.runs.table:
			return m
		case ^table & p.runs.table:
			return p.unary(ir.Not, m)
		}
	}
	return path.mask
}

func (p *loopPlan) convertInstruction(in *ir.Instr) {
	p.pos = in.Pos
	switch {
	case in.Op == ir.Nop:
	case in.Op == ir.Load:
		p.converted[in.Dst] = p.convertLoad(in)
	case in.Op == ir.Store:
		p.convertStore(in)
	case in.Op == ir.MemCopy:
		p.convertCopy(in)
	default:
		args := make([]*node, len(in.Args))
		for i, arg := range in.Args {
			args[i] = p.nodeOf(arg)
		}
		p.converted[in.Dst] = p.instruction(in, args)
	}
}

// convertTerminator returns the predicate of each of b's edges.
func (p *loopPlan) convertTerminator(b *ir.Block) []predicate {
	end := b.Terminator()
	p.pos = end.Pos
	edges := slices.Repeat([]predicate{p.never()}, len(b.Succs))
	switch inner := p.innerLoop(); {
	case inner != nil && b == inner.Latch:
		p.leaveInnerLoop(inner)
		edges[flow.Other(inner.BackEdge())] = p.runs
	case b == p.loop.Latch:
	case end.Op == ir.Jump:
		edges[0] = p.runs
	case end.Op == ir.Branch:
		taken := p.branchCondition(b, p.mask(end.Cond, p.nodeOf(end.Args[0]), p.nodeOf(end.Args[1])))
		edges[0], edges[1] = p.both(p.runs, taken), p.both(p.runs, p.not(taken))
	default:
		unmatched, x := p.runs, p.nodeOf(end.Args[0])
		for _, c := range end.Aux.Cases {
			matches := p.condition(p.mask(ir.Eq, x, p.constant(x.typ, c.Value)))
			edges[c.Succ] = p.either(edges[c.Succ], p.both(unmatched, matches))
			unmatched = p.both(unmatched, p.not(matches))
		}
		edges[0] = p.either(edges[0], unmatched)
	}
	return edges
}

// branchCondition returns the predicate of b's first edge. An invariant test that may skip an inner
// loop is made once, before the loop, so that the vector code can take for granted that it is entered.
func (p *loopPlan) branchCondition(b *ir.Block, m *node) predicate {
	if m.stretch != beforeLoop || p.runs.table != always {
		return p.condition(m)
	}
	for i, e := range b.Succs {
		for _, inner := range p.loop.Node.Children {
			if len(e.Block.Preds) == 1 && p.f.Dominators().Dominates(e.Block.ID, inner.Header) {
				wanted := [...]*node{m, p.unary(ir.Not, m)}[i]
				p.trustLoadsIn(wanted)
				p.require(wanted, "an inner loop is never entered")
				return p.condition(p.constantMask(i == 0))
			}
		}
	}
	return p.condition(m)
}

// enterLoop makes the nodes of the header's phis.
func (p *loopPlan) enterLoop() {
	for _, phi := range p.loop.Header.Phis {
		c := p.carry(phi, p.nodeOf(p.loop.Initial(phi)))
		if counter, isCounter := induction.CounterOf(p.loop, phi.Dst); isCounter {
			c.kind, c.step = counted, p.nodeOf(counter.Step)
			c.laneStep = c.step
			p.boundCounter(c)
		}
	}
}

// An innerLoop is a loop inside the one whose trips share vectors.
type innerLoop struct {
	nest.Loop
	stretch int
	trips   *node
	cond    ir.Cond // it goes round again if x cond y
	x, y    *node
}

// innerLoop returns the one that the walk is in, or nil.
func (p *loopPlan) innerLoop() *innerLoop {
	if !isInnerLoop(p.lastStretch) {
		return nil
	}
	return p.inner[len(p.inner)-1]
}

func (p *loopPlan) enterInnerLoop(l nest.Loop) {
	if p.runs.table != always {
		refuse(l.Latch.Terminator().Pos, "an inner loop runs on some trips only")
	}
	p.nextStretch()
	p.inner = append(p.inner, &innerLoop{Loop: l, stretch: p.lastStretch})
	for _, phi := range l.Header.Phis {
		c := p.carry(phi, p.nodeOf(l.Initial(phi)))
		c.kind = lanewise
		counter, isCounter := induction.CounterOf(&l, phi.Dst)
		if !isCounter || p.converted[counter.Step] != nil && p.converted[counter.Step].varies {
			continue
		}
		if _, stride, isLinear := p.analysis.Recurrence(p.analysis.Of(l.Initial(phi))); isLinear {
			c.kind, c.step, c.laneStep = counted, p.nodeOf(counter.Step), p.narrowedTo(phi.Type, p.valueOf(stride))
			c.varies = !c.laneStep.is(0)
		}
	}
}

func (p *loopPlan) leaveInnerLoop(l *innerLoop) {
	test := l.Latch.Terminator()
	inside := induction.Analysis{Loop: &l.Loop, AlsoInvariant: p.isInvariant}
	count, isCounted := inside.TripCount()
	isUniform := func() bool { return p.analysis.IsInvariant(count.Low) && p.analysis.IsInvariant(count.High) }
	if !isCounted || !count.Exact || !isUniform() {
		count, isCounted = p.analysis.TripsUntilMeeting(&l.Loop)
	}
	if !isCounted || !isUniform() {
		refuse(test.Pos, "an inner loop's number of trips is unknown, or differs from one trip of this loop to the next")
	}
	l.trips = p.binaryInt(ir.Add, p.tripsAfterFirst(count), 1)
	l.cond, l.x, l.y = flow.EdgeCond(test, l.BackEdge()), p.nodeOf(test.Args[0]), p.nodeOf(test.Args[1])
	for _, c := range p.carried {
		if c.stretch == l.stretch {
			c.next = p.nodeOf(l.Next(c.phi))
		}
	}
	p.nextStretch()
}

func (p *loopPlan) nextStretch() {
	p.closePlaces()
	p.lastStretch++
}
