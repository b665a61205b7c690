// The iterative solver for gen/kill problems on bit sets. Liveness, reaching
// definitions, available expressions and dominator sets are all instances.

package cfg

import "slices"

// Direction says which way facts flow.
type Direction uint8

// The directions of flow.
const (
	Forward  Direction = iota // out = gen ∪ (in − kill), and in joins the predecessors' out
	Backward                  // in = gen ∪ (out − kill), and out joins the successors' in
)

// Meet says how the facts of several paths are joined.
type Meet uint8

// The ways of joining paths.
const (
	Union        Meet = iota // a fact holds if it does on some path: the least solution
	Intersection             // a fact holds if it does on every path: the greatest solution
)

// Problem is a dataflow problem over the facts 0..Facts-1.
type Problem struct {
	Direction Direction
	Meet      Meet
	Facts     int
	Gen, Kill []BitSet // by node
	// Boundary flows into the entry of a forward problem, along with any edges to
	// it, or into each node without successors of a backward one.
	Boundary BitSet
}

// NewProblem returns a problem whose sets are all empty, for the caller to fill.
func NewProblem(direction Direction, meet Meet, nodes, facts int) *Problem {
	return &Problem{direction, meet, facts, NewBitSets(nodes, facts), NewBitSets(nodes, facts), NewBitSet(facts)}
}

// Solution holds the facts before and after each node. Unreachable nodes have none.
type Solution struct {
	In, Out []BitSet
}

// NewSolution returns a solution with no facts at any node.
func (p *Problem) NewSolution() Solution {
	return Solution{NewBitSets(len(p.Gen), p.Facts), NewBitSets(len(p.Gen), p.Facts)}
}

// RoundObserver is told the sets after each round, counting from 1, and the nodes
// at which one changed. The last round changes none. It must copy what it keeps.
type RoundObserver func(round int, sets Solution, changed []Node)

// Solve iterates to the fixed point, in reverse postorder for a forward problem and
// in postorder for a backward one. The observer may be nil. It takes nodes × facts
// bits for each round; see Liveness for functions where that is too much.
func (p *Problem) Solve(g *Graph, observe RoundObserver) Solution {
	solution := p.NewSolution()
	order, joined, transferred := g.ReversePostorder(), solution.In, solution.Out
	if p.Direction == Backward {
		order, joined, transferred = slices.Clone(order), solution.Out, solution.In
		slices.Reverse(order)
	}
	for _, n := range order {
		p.Start(joined[n])
		p.Start(transferred[n])
	}

	facts := NewBitSet(p.Facts)
	var changed []Node
	for round := 1; round == 1 || len(changed) > 0; round++ {
		changed = changed[:0]
		for _, n := range order {
			p.joinSources(g, n, transferred, facts)
			same := facts.Equal(joined[n])
			copy(joined[n], facts)
			facts.Subtract(p.Kill[n])
			facts.Union(p.Gen[n])
			if !same || !facts.Equal(transferred[n]) {
				changed = append(changed, n)
			}
			copy(transferred[n], facts)
		}
		if observe != nil {
			observe(round, solution, changed)
		}
	}
	return solution
}

// joinSources sets facts to the meet of all that flows into n.
func (p *Problem) joinSources(g *Graph, n Node, transferred []BitSet, facts BitSet) {
	sources, atBoundary := g.Preds(n), n == g.Entry()
	if p.Direction == Backward {
		sources = g.Succs(n)
		atBoundary = len(sources) == 0
	}
	p.Start(facts)
	if atBoundary {
		p.Join(facts, p.Boundary)
	}
	for _, source := range sources {
		if g.Reachable(source) {
			p.Join(facts, transferred[source])
		}
	}
}

// Start sets facts to the meet of no paths: nothing for Union, everything for Intersection.
func (p *Problem) Start(facts BitSet) {
	facts.Clear()
	if p.Meet == Intersection {
		facts.Fill(p.Facts)
	}
}

// Join sets facts to their meet with other.
func (p *Problem) Join(facts, other BitSet) {
	if p.Meet == Intersection {
		facts.Intersect(other)
	} else {
		facts.Union(other)
	}
}
