// The dominator tree and its queries. Node a dominates b if every path from the
// entry to b passes through a. The algorithms only supply immediate dominators;
// the tree is built from those in one way.

package cfg

import "slices"

// DomTree is a dominator or post-dominator tree over the reachable nodes of a graph.
//
// A post-dominator tree hangs from a common exit that is no node of the graph.
// Queries hide it: where it would be the answer, the answer is None.
type DomTree struct {
	root Node
	exit Node // the common exit, or None in a dominator tree
	tree ancestry

	// The subtree of n is preorder[first[n]:][:size[n]]. Unreachable nodes have size 0.
	preorder    []Node
	first, size []int32
	backing     []int32

	work     semidominators
	reversed *Graph // for ComputePost
}

// Compute finds the dominators of g with Semi-NCA, in O(m log n) time.
func (t *DomTree) Compute(g *Graph) { t.build(g, t.work.semiNCA(g)) }

// ComputeLengauerTarjan gives the same tree as Compute by the simple version of
// Lengauer and Tarjan's algorithm, also in O(m log n) time.
func (t *DomTree) ComputeLengauerTarjan(g *Graph) { t.build(g, t.work.lengauerTarjan(g)) }

// ComputePost finds the post-dominators of g. The common exit follows every node
// without successors. So that all nodes reach it, it also follows one node of each
// endless loop: the last, in depth-first order, of a component with no way out.
func (t *DomTree) ComputePost(g *Graph) {
	if t.reversed == nil {
		t.reversed = new(Graph)
	}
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
	t.Compute(t.reversed)
	t.exit = exit
}

// endlessLoopEnds returns the last node of each reachable cycle with no way out.
func endlessLoopEnds(g *Graph) (ends []Node) {
	finished := make([]bool, g.Len())
	for component := range SCCs(g, g.Entry()) {
		endless := component.HasLoop
		for _, n := range component.Nodes {
			endless = endless && !slices.ContainsFunc(g.Succs(n), func(succ Node) bool { return finished[succ] })
		}
		for _, n := range component.Nodes {
			finished[n] = true
		}
		if endless {
			ends = append(ends, component.Nodes[len(component.Nodes)-1])
		}
	}
	return ends
}

// build makes the tree from immediate dominators given by depth-first number.
func (t *DomTree) build(g *Graph, idom []int32) {
	d := g.depthFirst()
	carve(&t.backing, g.Len(), &t.tree.parent, &t.tree.depth, &t.tree.jump, &t.preorder, &t.first, &t.size)
	fill(t.tree.parent, None)
	t.preorder = t.preorder[:len(d.preorder)]
	t.root, t.exit = g.Entry(), None
	if len(d.preorder) == 0 {
		return
	}
	t.tree.jump[t.root] = t.root
	for w := 1; w < len(idom); w++ {
		t.tree.attach(d.preorder[w], d.preorder[idom[w]])
	}

	// Postorder meets children before parents and siblings last to first. Until the
	// final pass, first[n] counts the nodes from n to the end of its parent's subtree.
	for _, n := range slices.Backward(d.reversePostorder[1:]) {
		parent := t.tree.parent[n]
		t.size[n]++
		t.size[parent] += t.size[n]
		t.first[n] = t.size[parent]
	}
	t.size[t.root]++
	t.preorder[0] = t.root
	for _, n := range d.reversePostorder[1:] {
		parent := t.tree.parent[n]
		t.first[n] = t.first[parent] + t.size[parent] - t.first[n]
		t.preorder[t.first[n]] = n
	}
}

// visible hides the common exit.
func (t *DomTree) visible(n Node) Node {
	if n == t.exit {
		return None
	}
	return n
}

// Reachable reports whether n is in the tree, that is, reachable from the entry.
func (t *DomTree) Reachable(n Node) bool { return t.size[n] > 0 }

// Idom returns the immediate dominator of n, or None for the entry and unreachable nodes.
func (t *DomTree) Idom(n Node) Node { return t.visible(t.tree.parent[n]) }

// Depth returns the number of strict dominators of n, counting the common exit.
func (t *DomTree) Depth(n Node) int32 { return t.tree.depth[n] }

// Dominates reports in constant time whether a dominates b. A reachable node
// dominates itself; an unreachable one neither dominates nor is dominated.
func (t *DomTree) Dominates(a, b Node) bool {
	return uint32(t.first[b]-t.first[a]) < uint32(t.size[a]) && t.size[b] > 0
}

// Preorder returns the reachable nodes, each followed by all that it dominates.
// The children of a node come in reverse postorder.
func (t *DomTree) Preorder() []Node {
	if t.exit != None {
		return t.preorder[1:]
	}
	return t.preorder
}

// Subtree returns n and all that it dominates, as a part of Preorder.
func (t *DomTree) Subtree(n Node) []Node {
	end := t.first[n] + t.size[n]
	return t.preorder[t.first[n]:end:end]
}

// CommonAncestor returns the nearest node that dominates both a and b, in O(log n)
// time. An argument that is None or unreachable is ignored: the other is returned.
func (t *DomTree) CommonAncestor(a, b Node) Node {
	if a == None || !t.Reachable(a) {
		return b
	}
	if b == None || !t.Reachable(b) {
		return a
	}
	for !t.Dominates(a, b) {
		if t.Dominates(t.tree.jump[a], b) {
			a = t.tree.parent[a]
		} else {
			a = t.tree.jump[a]
		}
	}
	return t.visible(a)
}
