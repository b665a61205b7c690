// Dominators and frontiers as explicit sets, the way a textbook first defines
// them. Both can be quadratic in size, so both have a limit.

package cfg

import (
	"errors"
	"fmt"
	"slices"
)

// ErrTooLarge is wrapped by the error of an analysis that refuses a graph because
// its cost is quadratic, or worse, by nature.
var ErrTooLarge = errors.New("too large")

const (
	// MaxSetNodes is the most nodes that DominatorSets and NaturalLoops accept.
	MaxSetNodes = 5000
	// MaxFrontierEntries is the most members that Frontiers lists, over all nodes.
	MaxFrontierEntries = 5_000_000
)

// CheckSize returns an error that wraps ErrTooLarge if g has more than limit nodes.
func CheckSize(g *Graph, limit int, analysis string) error {
	if g.Len() > limit {
		return fmt.Errorf("the graph is %w for %s: %d nodes, and the limit is %d", ErrTooLarge, analysis, g.Len(), limit)
	}
	return nil
}

// DominatorSets returns the set of dominators of each node, empty if it is
// unreachable. It iterates dom(n) = {n} ∪ ⋂ dom(pred) in reverse postorder, which
// takes quadratic space, and refuses more than MaxSetNodes nodes.
func DominatorSets(g *Graph) ([]BitSet, error) {
	if err := CheckSize(g, MaxSetNodes, "dominator sets"); err != nil {
		return nil, err
	}
	problem := NewProblem(Forward, Intersection, g.Len(), g.Len())
	for _, n := range g.Preorder() {
		problem.Gen[n].Add(n)
	}
	return problem.Solve(g, nil).Out, nil
}

// ComputeIterative gives the same tree as Compute, from DominatorSets.
func (t *DomTree) ComputeIterative(g *Graph) error {
	sets, err := DominatorSets(g)
	if err != nil {
		return err
	}
	// The dominators of a node lie on its path in the search tree, so the
	// immediate one is the strict dominator with the highest number.
	d := g.depthFirst()
	idom := make([]int32, len(d.preorder))
	for w, n := range d.preorder {
		for dominator := range sets[n].All() {
			if dominator != n {
				idom[w] = max(idom[w], d.number[dominator])
			}
		}
	}
	t.build(g, idom)
	return nil
}

// Frontiers returns the dominance frontier of each node, in rising order; given a
// post-dominator tree, the nodes that each is control dependent on. The result may
// be quadratic in size, so it gives up past MaxFrontierEntries, where
// IteratedFrontier has no limit.
func Frontiers(g *Graph, dom *DomTree) ([][]Node, error) {
	frontiers, entries := make([][]Node, g.Len()), 0
	if dom.exit != None {
		g = dom.reversed
	}
	// A join is in the frontier of each node from a predecessor up to, but not
	// including, its immediate dominator.
	for join := range Node(len(frontiers)) {
		for _, n := range g.Preds(join) {
			for ; n != None && n != dom.exit && dom.Reachable(n) && n != dom.Idom(join); n = dom.Idom(n) {
				if last := len(frontiers[n]) - 1; last >= 0 && frontiers[n][last] == join {
					break // an earlier predecessor has been up from here
				}
				frontiers[n] = append(frontiers[n], join)
				entries++
			}
		}
		if entries > MaxFrontierEntries {
			return nil, fmt.Errorf("the graph is %w for dominance frontiers: they have over %d members", ErrTooLarge, MaxFrontierEntries)
		}
	}
	return frontiers, nil
}

// BackEdges returns the edges whose target dominates their source, parallel ones
// once, ordered by source and then target.
func BackEdges(g *Graph, dom *DomTree) []Edge {
	var edges []Edge
	for from := range Node(g.Len()) {
		for _, to := range slices.Compact(slices.Sorted(slices.Values(g.Succs(from)))) {
			if dom.Dominates(to, from) {
				edges = append(edges, Edge{from, to})
			}
		}
	}
	return edges
}

// NaturalLoops returns, for each target of back edges, that header followed by the
// nodes that reach one of those edges without passing it. In a reducible graph
// these are the loops of LoopTree, which should be preferred: listing each loop in
// full is quadratic, so this refuses more than MaxSetNodes nodes.
func NaturalLoops(g *Graph, dom *DomTree) ([][]Node, error) {
	if err := CheckSize(g, MaxSetNodes, "listing natural loops"); err != nil {
		return nil, err
	}
	var loops [][]Node
	var members SparseSet
	for _, header := range g.ReversePostorder() {
		if !slices.ContainsFunc(g.Preds(header), func(pred Node) bool { return dom.Dominates(header, pred) }) {
			continue
		}
		members.Reset(g.Len())
		members.Add(header)
		for i := 0; i < members.Len(); i++ {
			for _, pred := range g.Preds(members.Members()[i]) {
				if dom.Dominates(header, pred) {
					members.Add(pred)
				}
			}
		}
		loop := slices.Clone(members.Members())
		slices.Sort(loop[1:])
		loops = append(loops, loop)
	}
	return loops, nil
}
