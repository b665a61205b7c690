package vector

// This file estimates how long code takes: as long as the processor needs to start all its instructions, or as
// its longest chain from one trip to the next, whichever is more. Both are counted in issue slots. The scalar side
// is priced from the graph, and the vector side from the very instructions that the rewrite would add.
//
//	h = h * 31 + a[i]        4 slots of work, but 4 cycles of chain, in which many more slots pass

import (
	"math"
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/induction"
)

const (
	// assumedTrips weighs a loop against the code before and after it.
	assumedTrips = 512
	// assumedInnerTrips weighs an inner loop against the rest of a trip.
	assumedInnerTrips = 32
)

// Issue slots that depend little on the processor.
const (
	loopOverhead    = 2
	scalarStore     = 2
	scalarBranch    = 3  // with its share of mispredictions
	narrowStoreLane = 2  // for each lane of a conditional store that the machine cannot mask
	stalledLoad     = 48 // a load that takes parts of several recent stores must wait for them to reach the cache
)

// scalarSlots returns what one node costs in scalar code.
func (p *plan) scalarSlots(n *node) int {
	switch {
	case n.stretch == beforeLoop && !n.varies, n.op == ir.Phi, n.op == ir.Build, n.op == ir.Truncate, n.op == ir.Not && n.bounds == bounds{-1, 0}:
		return 0
	case n.op == ir.Extend && n.args[0].op == ir.Load:
		return 0
	case n.op == ir.Store:
		return scalarStore + scalarBranch*btoi(n.access.mask != nil)
	case n.op == ir.Blend && n.typ.IsFloat():
		return scalarBranch
	case n.typ.IsFloat() && n.op != ir.Load:
		return max(p.Target.VectorCost(n.op, n.typ.Vector(2)), 1)
	case n.op >= ir.Div && n.op <= ir.URem:
		return p.Target.IssueWidth // by a multiplication and shifts
	case n.op == ir.Abs || n.op >= ir.Min && n.op <= ir.UMax:
		return 2
	}
	return 1
}

// slotsByStretch returns what the scalar code of the roots costs, but for the addresses that its accesses step.
func (p *plan) slotsByStretch(roots []*node) []int {
	slots, seen := make([]int, p.lastStretch+1), make([]bool, len(p.nodes))
	var visit func(n *node)
	visit = func(n *node) {
		if seen[n.id] {
			return
		}
		seen[n.id] = true
		share := n.share
		if n.op == ir.Sqrt || n.op == ir.Div {
			share *= n.share * n.share // programs put a test before these to avoid them
		}
		slots[n.stretch] += int(math.Round(share * float64(p.scalarSlots(n))))
		for _, arg := range n.valueArgs() {
			visit(arg)
		}
	}
	for _, root := range roots {
		visit(root)
	}
	return slots
}

func (p *loopPlan) scalarTime(roots []*node) int {
	slots := p.slotsByStretch(roots)
	slots[firstStretch] *= p.copies
	for _, c := range p.carried {
		if c.kind == reduced {
			slots[firstStretch] += len(c.reduction.terms)
		}
	}
	return p.timeOf(slots, func(stretch int) int { return p.longestChain(stretch, 1, false) })
}

func (p *loopPlan) vectorTime(w *writer) int {
	w.removeUnused()
	slots := make([]int, len(w.stretches))
	for i := range slots {
		slots[i] = p.slotsOf(&w.stretches[i])
	}
	for _, d := range p.dependences {
		isRecent := d.distance > 0 && d.distance < 2*w.trips && d.before.isStore() && !d.after.isStore()
		if isRecent && (d.distance%w.lanesOf(d.after.size()) != 0 || !w.isContiguous(d.after)) && !d.after.inScalars {
			slots[d.after.stretch] += stalledLoad
		}
	}
	rounds, isKnown := p.allTrips.asConstant()
	if !isKnown {
		rounds = assumedTrips
	}
	finish := p.slotsOf(&w.finish)
	if p.selection != nil {
		finish *= 2 // its steps wait for each other
	}
	outside := (slots[beforeLoop] + finish) / max(1, int(min(rounds, assumedTrips))*w.copies/w.trips)
	return outside + p.timeOf(slots, func(stretch int) int { return p.longestChain(stretch, w.trips, true) })
}

// timeOf returns the time of one trip, given the slots of each stretch and the chains round each loop.
func (p *loopPlan) timeOf(slots []int, chain func(stretch int) int) int {
	time := loopOverhead
	for stretch := firstStretch; stretch < len(slots); stretch++ {
		if !isInnerLoop(stretch) {
			time += slots[stretch]
			continue
		}
		trips, isKnown := p.inner[stretch/2-1].trips.asConstant()
		if !isKnown || trips > assumedInnerTrips {
			trips = assumedInnerTrips
		}
		time += int(trips) * max(slots[stretch]+loopOverhead, chain(stretch))
	}
	return max(time, chain(firstStretch))
}

// longestChain returns the slots that pass, in the loop that starts with that stretch, while one
// trip waits for the last. A chain that is done a lane at a time is as many times longer.
func (p *loopPlan) longestChain(stretch, trips int, hasBlends bool) (longest int) {
	for _, c := range p.carried {
		if c.stretch == stretch && c.inScalars {
			longest = max(longest, trips*p.latency(c.node, c.next, hasBlends))
		} else if c.stretch == stretch && c.kind == lanewise {
			longest = max(longest, p.latency(c.node, c.next, hasBlends))
		}
	}
	for _, pl := range p.places {
		if pl.stretch == stretch && isInnerLoop(stretch) && pl.load != nil && pl.store != nil {
			if _, strides := p.withoutTrips(pl.form); strides[stretch/2].Equal(induction.Form{}) {
				longest = max(longest, p.latency(pl.load.node, pl.store.args[valueArg], hasBlends))
			}
		}
	}
	return longest * p.Target.IssueWidth
}

// latency returns the cycles of the longest path from one node to another. Scalar code branches round a choice of floats.
func (p *plan) latency(from, to *node, hasBlends bool) int {
	ready := map[*node]int{from: 0}
	p.walk([]*node{to}, func(n *node) {
		for _, arg := range n.args {
			start, isOnPath := ready[arg]
			if !isOnPath || n == from {
				continue
			}
			cycles := p.Target.Cost(n.op, n.typ)
			if n.op == ir.Blend && n.typ.IsFloat() {
				cycles = 3 * btoi(hasBlends)
			}
			ready[n] = max(ready[n], start+cycles)
		}
	})
	return ready[to]
}

// slotsOf prices instructions that a writer has made.
func (p *plan) slotsOf(c *code) (slots int) {
	isLoaded := map[ir.Value]bool{}
	for _, in := range c.instrs {
		if in.Op == ir.Load {
			isLoaded[in.Dst] = true
		}
		switch t := in.Type; {
		case in.Op == ir.Build: // a lane goes in from memory almost for the price of its load
			for _, lane := range in.Args {
				if isLoaded[lane] {
					slots++
				} else if lane.IsVar() {
					slots += p.Target.VectorCost(in.Op, t) / t.Lanes()
				}
			}
		case in.Op == ir.Copy || in.Op == ir.Bitcast || in.Op == ir.Truncate:
		case in.Op == ir.Shuffle:
			slots += p.shuffleSlots(in)
		case in.Op == ir.MaskedStore && p.Target.VectorCost(in.Op, t) == 0:
			slots += narrowStoreLane * t.Lanes()
		case in.Op == ir.MaskedStore: // often no lane is set, or all are
			slots += p.Target.VectorCost(in.Op, t) * 2 / 3
		case t.IsVector():
			slots += p.Target.VectorCost(in.Op, t)
		case in.Op == ir.Store:
			slots += scalarStore
		case t.IsFloat() && in.Op != ir.Load:
			slots += max(p.Target.VectorCost(in.Op, t.Vector(2)), 1)
		default:
			slots++
		}
	}
	return slots
}

// shuffleSlots takes the start of a vector to be free, and a blend to be cheap.
func (p *plan) shuffleSlots(in *ir.Instr) int {
	isStart, isBlend := true, true
	for i, arg := range in.Args[2:] {
		lane, _ := p.f.IntValue(arg)
		isStart = isStart && (lane == anyLane || int(lane) == i && i < in.Type.Lanes())
		isBlend = isBlend && (lane == anyLane || int(lane)%in.Type.Lanes() == i%in.Type.Lanes())
	}
	switch {
	case isStart:
		return 0
	case isBlend:
		return 1
	}
	return p.Target.VectorCost(in.Op, in.Type)
}

// removeUnused drops the instructions whose results nothing came to need.
func (w *writer) removeUnused() {
	used := make([]bool, w.f.NumVars())
	use := func(args ...ir.Value) {
		for _, arg := range args {
			used[max(arg, ir.None)] = true
		}
	}
	lists := []*code{&w.finish}
	for i := range slices.Backward(w.stretches) {
		lists = append(lists, &w.stretches[i])
	}
	for _, c := range lists {
		use(c.again.x, c.again.y)
		for _, in := range slices.Backward(c.instrs) {
			if in.Op != ir.Copy && in.Dst != ir.None && !used[in.Dst] {
				in.Delete()
			}
			use(in.Args...)
		}
		c.instrs = slices.DeleteFunc(c.instrs, func(in *ir.Instr) bool { return in.Op == ir.Nop })
	}
}
