package regalloc

// This file chooses which values are in registers at the start of a block.
//
// After a join those are the values that mostly arrive in registers, so that a reload falls on
// the colder edges. At a loop's header they are the values that the loop uses most, whether or not
// they arrive in registers, so that a reload falls before the loop.

import (
	"cmp"
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
)

type entryChooser struct {
	candidates []candidate
	loopFacts  []loopFacts // by the loop's index
	useWeights []float64   // by variable, while one loop is in hand; zero otherwise
	weighed    []ir.Value
}

// candidate is a wish, with what the predecessors that have been walked say about it.
type candidate struct {
	*wish
	name     ir.Value // what they all call it, or None if they differ
	share    float64  // how much of the time it arrives in a register
	saved    bool
	uses     float64 // their weight within the loop that the block heads
	priority float64
}

type loopFacts struct {
	height   int32 // of the nest inside it
	overfull bool
}

// maxStudiedHeight keeps the study of loops linear. A taller loop's header is an ordinary join.
const maxStudiedHeight = 5

func (s *splitter) surveyLoops() {
	loops := s.f.Loops()
	s.loopFacts, s.useWeights = ir.Zeroed(s.loopFacts, len(loops.Loops())+1), ir.Zeroed(s.useWeights, len(s.facts))
	for id, excess := range s.pressure.excess {
		if excess[s.class] > 0 {
			s.loopFacts[loops.Of(cfg.Node(id)).Index].overfull = true
		}
	}
	for _, loop := range loops.Loops() {
		inner, outer := s.loopFacts[loop.Index], &s.loopFacts[loop.Parent.Index]
		outer.height, outer.overfull = max(outer.height, inner.height+1), outer.overfull || inner.overfull
	}
}

func (s *splitter) chooseEntry(b *ir.Block) {
	if len(b.Preds) == 1 && len(b.Phis) == 0 {
		s.setResidents(s.blocks[b.Pred(0).ID].exit) // scanBlock drops those that are dead
		return
	}
	complete := s.gatherCandidates(b)
	loop := s.f.Loops().Of(b.ID)
	isHeader := loop.Depth > 0 && loop.Header == b.ID
	undisturbed := isHeader && loop.Natural && !s.loopFacts[loop.Index].overfull // nothing in it is evicted
	var chosen int
	if isHeader && s.loopFacts[loop.Index].height <= maxStudiedHeight {
		chosen = s.chooseForLoop(loop)
	} else {
		chosen = s.chooseForJoin()
	}
	for i, c := range s.candidates {
		facts := &s.facts[c.value]
		if c.phi != notPhi {
			facts.defBlock, facts.replaces, facts.inMemory = b.ID, c.value, i >= chosen
		}
		switch {
		case i >= chosen:
			if c.phi != notPhi || c.share > 0 {
				s.report(LeftInMemory, c.value, ir.None, nil)
			}
		case c.phi != notPhi:
			s.admit(resident{value: c.value, name: c.value})
		default:
			if c.name == ir.None || !complete && !undisturbed {
				c.name = s.addPhi(b, c.value)
			}
			// What is saved on the way into a natural loop stays saved all round it.
			saved := facts.remat || facts.inMemory || c.saved && (complete || isHeader && loop.Natural)
			s.admit(resident{value: c.value, name: c.name, saved: saved})
		}
	}
}

// gatherCandidates reports whether all of b's predecessors have been walked.
func (s *splitter) gatherCandidates(b *ir.Block) (complete bool) {
	s.candidates = s.candidates[:0]
	wishes := s.wishesOf(b.ID)
	for i := range wishes {
		s.candidates = append(s.candidates, candidate{wish: &wishes[i], saved: true})
	}
	complete, total := true, 0.0
	for i, pred := range b.Preds {
		if !s.blocks[pred.Block.ID].done {
			complete = false
			continue
		}
		weight := s.edgeWeight(pred)
		s.setResidents(s.blocks[pred.Block.ID].exit)
		for j := range s.candidates {
			s.noteArrival(&s.candidates[j], i, weight, total == 0)
		}
		total += weight
	}
	s.setResidents(nil)
	for i := range s.candidates {
		s.candidates[i].share /= total
	}
	return complete
}

func (s *splitter) noteArrival(c *candidate, edge int, weight float64, first bool) {
	v := c.value
	if c.phi != notPhi {
		if v = s.block.Phis[c.phi].Args[edge]; !v.IsVirtual() || s.facts[v].remat {
			c.share += weight // a constant goes to a register more easily than to memory
			return
		}
	}
	r := s.resident(v)
	if r == nil {
		c.name = ir.None
		return
	}
	c.share, c.saved = c.share+weight, c.saved && r.saved
	if first {
		c.name = r.name
	} else if c.name != r.name {
		c.name = ir.None
	}
}

// rank sorts the candidates by falling priority.
func (s *splitter) rank() {
	slices.SortFunc(s.candidates, func(a, b candidate) int {
		if a.priority != b.priority {
			return cmp.Compare(b.priority, a.priority)
		}
		return cmp.Or(int(a.distance-b.distance), int(a.value-b.value))
	})
}

// chooseForJoin moves the chosen candidates to the front, and returns how many they are.
func (s *splitter) chooseForJoin() int {
	const half, soon = 0.499, 16
	chosen, limit := 0, int(s.limit(s.class, 0))
	for i, c := range s.candidates {
		if c.share > half || c.share > 0 && c.distance < soon && !s.facts[c.value].remat {
			c.priority = c.share
			s.candidates[i] = s.candidates[chosen]
			s.candidates[chosen] = c
			chosen++
		}
	}
	if chosen > limit {
		s.rank()
	}
	return min(chosen, limit)
}

// chooseForLoop is chooseForJoin for a header. It leaves values out, the least used first, for as
// long as that is cheaper than evicting one more wherever the loop is overfull.
func (s *splitter) chooseForLoop(loop *cfg.Loop) int {
	var evictions evictionWeights
	if s.loopFacts[loop.Index].overfull {
		s.weighEvictions(loop, &evictions)
	}
	limit, headerWeight := int(s.limit(s.class, 0)), s.weights[loop.Header]
	s.weighCandidates(loop, &evictions, limit)
	// Estimates of trip counts are low, so what happens outside the loop is discounted.
	outside := headerWeight / s.f.Frequencies().TripCount(loop) / 4
	for i := range s.candidates {
		c := &s.candidates[i]
		c.priority = max(c.uses, outside)
		switch {
		case c.staysInMemory():
			c.priority = 0
		case c.phi != notPhi:
			c.priority *= 2 // it would be stored as well as loaded
		case s.facts[c.value].remat:
			c.priority /= 2
		}
	}
	if len(s.candidates) > limit || evictions.atLeast(1) > 0 || slices.ContainsFunc(s.candidates, candidate.staysInMemory) {
		s.rank()
	}
	chosen, stale := len(s.candidates), false
	for ; chosen > 0; chosen-- {
		c := s.candidates[chosen-1]
		reloads := min(max(c.uses, outside), headerWeight)
		if chosen <= limit && c.priority > 0 && evictions.atLeast(len(s.candidates)-chosen+1) < 0.9*reloads {
			break
		}
		stale = stale || !c.passesThrough()
		c.distance, c.leftOut = far, true
	}
	if stale {
		s.sweep(s.f.Loops().Nodes(loop)[1:])
	}
	return chosen
}

// passesThrough reports whether the loop that c is a candidate for has no use for it.
func (c candidate) passesThrough() bool { return c.distance >= loopExitDistance }

func (c candidate) staysInMemory() bool { return c.passesThrough() && c.share < 0.5 }

// evictionWeights has for each n how often a loop comes to a place that is overfull by n or more.
type evictionWeights [ir.MaxRegs + 1]float64

func (e *evictionWeights) atLeast(n int) float64 { return e[min(n, ir.MaxRegs)] }

func (s *splitter) weighEvictions(loop *cfg.Loop, evictions *evictionWeights) {
	loops, frequencies := s.f.Loops(), s.f.Frequencies()
	for _, id := range loops.Nodes(loop) {
		if excess := s.pressure.excess[id][s.class]; excess > 0 {
			weight := s.weights[id]
			for inner := loops.Of(id); inner != loop; inner = inner.Parent {
				weight /= frequencies.TripCount(inner) // the eviction would be made before it
			}
			evictions[min(excess, ir.MaxRegs)] += weight
		}
	}
	for n := ir.MaxRegs - 1; n > 0; n-- {
		evictions[n] += evictions[n+1]
	}
}

// weighCandidates finds how much the loop uses each. It need not look if those it uses all fit.
func (s *splitter) weighCandidates(loop *cfg.Loop, evictions *evictionWeights, limit int) {
	used := 0
	for i := range s.candidates {
		if c := &s.candidates[i]; !c.passesThrough() {
			c.uses = s.weights[loop.Header]
			used++
		}
	}
	if used <= limit && evictions.atLeast(len(s.candidates)-used+1) == 0 {
		return
	}
	for _, id := range slices.Backward(s.f.Loops().Nodes(loop)) {
		s.weighUses(s.f.Blocks[id], id == loop.Header)
	}
	for i := range s.candidates {
		s.candidates[i].uses = s.useWeights[s.candidates[i].value]
	}
	for _, v := range s.weighed {
		s.useWeights[v] = 0
	}
	s.weighed = s.weighed[:0]
}

// weighUses adds b's uses to s.useWeights. A phi inside the loop passes its own on to its arguments.
func (s *splitter) weighUses(b *ir.Block, isHeader bool) {
	add := func(v ir.Value, weight float64) {
		if v.IsVirtual() {
			if s.useWeights[v] == 0 {
				s.weighed = append(s.weighed, v)
			}
			s.useWeights[v] += weight
		}
	}
	for _, in := range b.Instrs {
		for _, arg := range in.Args {
			add(arg, s.weights[b.ID])
		}
	}
	if isHeader || len(b.Phis) == 0 {
		return
	}
	for i, pred := range b.Preds {
		share := min(1, s.edgeWeight(pred)/s.weights[b.ID])
		if s.f.Loops().Of(b.ID).Header == b.ID {
			share = 1 // however seldom an inner loop is entered, its phis begin with this value
		}
		for _, phi := range b.Phis {
			add(phi.Args[i], share*s.useWeights[phi.Dst])
		}
	}
}
