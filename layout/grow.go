// Step 2: grow traces, hottest edge first, and rotate the loops that close.
//
// A loop whose trace ends in a plain jump runs two jumps a trip. Rotated, it runs one:
//
//	test: if !c goto done            goto test
//	body: ...                  body: ...
//	      goto test            test: if c goto body
//	done:                      done:

package layout

import "example.com/minic/cfg"

const (
	// jumpCost is the price of running an unconditional jump, beyond that of not
	// falling through, which is 1.
	jumpCost = 0.5
	// rotationWindow is how many blocks back from its last branch a trace is searched
	// for a better one to end in. Without a bound, nested loops would be quadratic.
	rotationWindow = 32
)

func (l *Layout) growTraces() {
	l.step = Grow
	for i := range int32(len(l.edges)) {
		l.tryEdge(i)
		for len(l.rotated) > 0 {
			last := len(l.rotated) - 1
			trace := l.rotated[last]
			l.rotated = l.rotated[:last]
			l.retryEnds(trace, i)
		}
	}
}

func (l *Layout) tryEdge(i int32) {
	switch e := &l.edges[i]; {
	case e.State != Open:
	case !l.isTail(e.From):
		l.report(PassOver, e, e.From)
	case l.sameTrace(e.From, e.To):
		l.closeLoop(e)
	case l.isOpenHead(e.To):
		l.join(e, Join)
	default:
		l.wait(i)
		l.report(PassOver, e, e.To)
	}
}

// wait queues an edge at its target, in case a rotation makes that a head.
func (l *Layout) wait(i int32) {
	e := &l.edges[i]
	if e.waiting {
		return
	}
	target := &l.blocks[e.To]
	if target.firstWaiting == noEdge {
		target.firstWaiting = i
	} else {
		l.edges[target.lastWaiting].nextWaiting = i
	}
	target.lastWaiting, e.nextWaiting, e.waiting = i, noEdge, true
}

// retryEnds gives another chance to the edges, up to current, that were passed over
// at the ends a rotation has made. C2 rescans all edges instead, which is quadratic.
func (l *Layout) retryEnds(trace ends, current int32) {
	for _, i := range l.edgesOut(trace.tail) {
		if i <= current {
			l.tryEdge(i)
		}
	}
	for head := &l.blocks[trace.head]; head.firstWaiting != noEdge && l.isOpenHead(trace.head); {
		i := head.firstWaiting
		head.firstWaiting, l.edges[i].waiting = l.edges[i].nextWaiting, false
		l.tryEdge(i)
	}
}

// closeLoop handles an edge from the tail of a trace back into it.
func (l *Layout) closeLoop(e *Edge) {
	e.State = Interior
	newTail := cfg.None
	if l.isOpenHead(e.To) && l.blocks[e.From].outCount == 1 {
		newTail = l.bestTail(e)
	}
	if newTail == cfg.None {
		l.blocks[e.To].aligned = true
		l.report(CloseLoop, e, e.To)
		return
	}
	trace := l.rotateAfter(newTail)
	e.State = Connected
	l.edgeTo(newTail, trace.head).State = Interior
	l.blocks[trace.head].aligned = true
	l.rotated = append(l.rotated, trace)
	l.report(Rotate, e, trace.head)
}

// bestTail returns the conditional branch at which to end the loop that closing
// closes, or cfg.None if every rotation would cost more than it saves.
func (l *Layout) bestTail(closing *Edge) cfg.Node {
	n := closing.From
	for n != cfg.None && l.blocks[n].outCount != 2 {
		n = l.blocks[n].prev
	}
	best, bestCost := cfg.None, closing.Frequency*(1+jumpCost)
	for seen := 0; n != cfg.None && seen < rotationWindow; n, seen = l.blocks[n].prev, seen+1 {
		if l.blocks[n].outCount != 2 {
			continue
		}
		// On a tie the later branch wins, but any rotation beats none.
		if cost := l.costOfCut(n); cost < bestCost || best == cfg.None && cost == bestCost {
			best, bestCost = n, cost
		}
	}
	return best
}

// costOfCut estimates what ending a trace at a branch adds to the jumps taken. The
// edge that stayed in the trace is now taken. The other either gains a fall-through
// or needs a jump of its own.
func (l *Layout) costOfCut(branch cfg.Node) (cost float64) {
	for _, i := range l.edgesOut(branch) {
		switch e := &l.edges[i]; {
		case e.To == l.blocks[branch].next:
			cost += e.Frequency
		case l.isOpenHead(e.To) && !l.sameTrace(branch, e.To):
			cost -= e.Frequency
		default:
			cost += e.Frequency * jumpCost
		}
	}
	return cost
}

// edgeTo returns the edge between two blocks, or nil if none could fall through.
func (l *Layout) edgeTo(from, to cfg.Node) *Edge {
	for _, i := range l.edgesOut(from) {
		if l.edges[i].To == to {
			return &l.edges[i]
		}
	}
	return nil
}
