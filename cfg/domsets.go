// Dominators as explicit sets, the way a textbook first defines them.

package cfg

import "slices"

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
	// The dominators of a node lie in a line, so the immediate one is the deepest but itself.
	t.build(g, func(n Node) Node {
		sets[n].Remove(n)
		return slices.MaxFunc(slices.Collect(sets[n].All()), func(a, b Node) int { return int(t.depth[a] - t.depth[b]) })
	})
	return nil
}
