// Step 1: find the edges that could fall through. Empty blocks are looked through
// from the start, so that no decision is spent on a block that will be dropped.

package layout

import (
	"cmp"
	"slices"

	"example.com/minic/cfg"
)

// Edge is an edge that could fall through, with empty blocks skipped.
type Edge struct {
	From, To  cfg.Node
	Frequency float64
	// Its share of the frequency of its source, and of its target.
	FromShare, ToShare float64
	State              State

	found       int32 // how many edges were found before it, which breaks ties
	waiting     bool  // in the queue of its target
	nextWaiting int32
}

const noEdge = -1

// State says what has become of an edge.
type State uint8

// The states of an edge.
const (
	Open      State = iota // nothing is decided
	Connected              // it brought two traces together
	Interior               // its ends came into one trace by other edges
)

func (s State) String() string { return [...]string{"open", "connected", "interior"}[s] }

func (l *Layout) findEdges() {
	l.step = FindEdges
	reachable := l.function.Graph.ReversePostorder()
	for _, n := range reachable {
		l.resolveTarget(n)
	}
	for _, n := range reachable {
		if l.isKept(n) {
			l.listEdges(n)
		}
	}
	slices.SortFunc(l.edges, func(a, b Edge) int {
		if a.Frequency != b.Frequency {
			return cmp.Compare(b.Frequency, a.Frequency)
		}
		return cmp.Compare(a.found, b.found)
	})
	for i, e := range slices.Backward(l.edges) {
		out := &l.blocks[e.From].out
		*out = [2]int32{int32(i), out[0]}
	}
}

// absorbChains joins blocks that are the only way out of and into each other.
func (l *Layout) absorbChains() {
	for i := range l.edges {
		if e := &l.edges[i]; l.blocks[e.From].outCount == 1 && l.blocks[e.To].preds == 1 && e.To != l.entry {
			l.join(e, Absorb)
		}
	}
}

// edgesOut returns the indexes of the edges that could fall out of n, hotter first.
func (l *Layout) edgesOut(n cfg.Node) []int32 { return l.blocks[n].out[:l.blocks[n].outCount] }

// resolveTarget follows empty blocks from start to the first that is kept. The entry
// is always kept, and so is one block of a cycle of empty ones.
func (l *Layout) resolveTarget(start cfg.Node) {
	const onPath = cfg.None - 1
	g, end := l.function.Graph, start
	for l.blocks[end].target == cfg.None && l.function.Blocks[end].Empty && len(g.Succs(end)) == 1 && end != l.entry {
		l.blocks[end].target = onPath
		end = g.Succs(end)[0]
	}
	target := l.blocks[end].target
	if target == cfg.None || target == onPath {
		target = end
	}
	for n := start; l.blocks[n].target == onPath; n = g.Succs(n)[0] {
		l.blocks[n].target = target
	}
	l.blocks[end].target = target
}

func (l *Layout) listEdges(n cfg.Node) {
	succs := l.function.Graph.Succs(n)
	switch {
	case len(succs) == 0:
	case len(succs) > 2 || l.function.Blocks[n].JumpTable:
		for _, succ := range succs {
			l.blocks[l.Target(succ)].preds++
		}
	case len(succs) == 1 || l.Target(succs[0]) == l.Target(succs[1]):
		l.addEdge(n, l.Target(succs[0]), 1)
	default:
		l.addEdge(n, l.Target(succs[0]), l.function.Probability(n, 0))
		l.addEdge(n, l.Target(succs[1]), l.function.Probability(n, 1))
	}
}

func (l *Layout) addEdge(from, to cfg.Node, probability float64) {
	e := Edge{From: from, To: to, Frequency: l.frequency(from) * probability, FromShare: probability, ToShare: 1, found: int32(len(l.edges))}
	if e.Frequency < l.frequency(to) {
		e.ToShare = e.Frequency / l.frequency(to)
	}
	l.edges = append(l.edges, e)
	l.blocks[from].outCount++
	l.blocks[to].preds++
}

// join puts the trace of e's target just after e's source.
func (l *Layout) join(e *Edge, action Action) {
	l.insertAfter(e.From, e.To)
	e.State = Connected
	l.report(action, e, e.From)
}
