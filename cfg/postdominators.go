// Post-dominators: the dominators of the graph with its edges turned round.

package cfg

import "slices"

// ComputePost finds the post-dominators of g. The common exit follows every node
// without successors. So that all nodes reach it, it also follows one node of each
// endless loop: the last, in depth-first order, of a component with no way out.
func (t *DomTree) ComputePost(g *Graph) {
	exit := Node(g.Len())
	t.reversed.Reset(g.Len()+1, exit)
	for _, n := range g.Preorder() {
		succs := g.Succs(n)
		if len(succs) == 0 {
			t.reversed.AddEdge(exit, n)
		}
		for _, succ := range succs {
			t.reversed.AddEdge(succ, n)
		}
	}
	if len(t.reversed.Preorder()) <= len(g.Preorder()) {
		for _, n := range endlessLoopEnds(g) {
			t.reversed.AddEdge(exit, n)
		}
	}
	t.Compute(&t.reversed)
	t.exit = exit
}

// endlessLoopEnds returns the last node of each reachable cycle with no way out.
func endlessLoopEnds(g *Graph) (ends []Node) {
	finished := make([]bool, g.Len())
	leavesComponent := func(n Node) bool {
		return slices.ContainsFunc(g.Succs(n), func(succ Node) bool { return finished[succ] })
	}
	for component := range SCCs(g, g.Entry()) {
		if component.HasLoop && !slices.ContainsFunc(component.Nodes, leavesComponent) {
			ends = append(ends, component.Nodes[len(component.Nodes)-1])
		}
		for _, n := range component.Nodes {
			finished[n] = true
		}
	}
	return ends
}
