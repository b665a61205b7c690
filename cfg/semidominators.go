// The two fast ways to immediate dominators. Both name nodes by depth-first
// number and start from semidominators (Lengauer and Tarjan 1979): semi(w) is the
// lowest-numbered node with a path to w whose inner nodes are all numbered above w.

package cfg

// semidominators holds the working arrays, all indexed by depth-first number.
type semidominators struct {
	semi []int32
	idom []int32

	// The search tree below the node in hand, with compressed paths. label[v] is
	// the node of least semidominator from v up to, but not including, ancestor[v].
	ancestor, label []int32
	path            []int32

	spare   [2][]int32 // each algorithm has its own use for these
	backing []int32
}

func (s *semidominators) reset(d *depthFirst) {
	carve(&s.backing, len(d.preorder), &s.semi, &s.idom, &s.ancestor, &s.label, &s.path, &s.spare[0], &s.spare[1])
	copy(s.ancestor, d.parent)
	for v := range s.label {
		s.label[v] = int32(v)
	}
}

// find sets semi[w]. All higher numbers must have been done.
func (s *semidominators) find(g *Graph, d *depthFirst, w int32) {
	lowest := d.parent[w]
	for _, pred := range g.Preds(d.preorder[w]) {
		switch v := d.number[pred]; {
		case v > w:
			lowest = min(lowest, s.semi[s.eval(v, w)])
		case v != unvisited:
			lowest = min(lowest, v)
		}
	}
	s.semi[w] = lowest
}

// eval returns the node of least semidominator among v and those of its
// ancestors that are numbered above limit, and compresses the path it walked.
func (s *semidominators) eval(v, limit int32) int32 {
	path := s.path[:0]
	for ; s.ancestor[v] > limit; v = s.ancestor[v] {
		path = append(path, v)
	}
	for len(path) > 0 {
		below := pop(&path)
		if s.semi[s.label[v]] < s.semi[s.label[below]] {
			s.label[below] = s.label[v]
		}
		s.ancestor[below] = s.ancestor[v]
		v = below
	}
	return s.label[v]
}

// semiNCA returns immediate dominators by number. The immediate dominator of w is
// the nearest common ancestor of semi(w) and w's parent in the tree built so far.
// Climbing to it step by step is quadratic at worst, so we use jump pointers.
func (s *semidominators) semiNCA(g *Graph) []int32 {
	d := g.depthFirst()
	s.reset(d)
	count := int32(len(d.preorder))
	for w := count - 1; w > 0; w-- {
		s.find(g, d, w)
	}
	tree := ancestry{parent: s.idom, depth: s.spare[0], jump: s.spare[1]}
	for w := int32(1); w < count; w++ {
		v := d.parent[w]
		for v > s.semi[w] {
			if tree.jump[v] > s.semi[w] {
				v = tree.jump[v]
			} else {
				v = tree.parent[v]
			}
		}
		tree.attach(w, v)
	}
	return s.idom
}

// lengauerTarjan returns immediate dominators by number. Let u have the least
// semidominator on the tree path from w up to, but not including, semi(w). Then
// idom(w) is semi(w) if semi(u) is no lower, and idom(u) otherwise.
func (s *semidominators) lengauerTarjan(g *Graph) []int32 {
	d := g.depthFirst()
	s.reset(d)
	// bucket[v] lists the nodes whose semidominator is v; 0, the entry, ends a list.
	bucket, next := s.spare[0], s.spare[1]
	count := int32(len(d.preorder))
	for v := count - 1; v >= 0; v-- {
		for w := bucket[v]; w != 0; w = next[w] {
			s.idom[w] = v
			if u := s.eval(w, v); s.semi[u] < v {
				s.idom[w] = u // stands for idom(u), which is not known yet
			}
		}
		if v > 0 {
			s.find(g, d, v)
			next[v], bucket[s.semi[v]] = bucket[s.semi[v]], v
		}
	}
	for w := int32(1); w < count; w++ {
		if s.idom[w] != s.semi[w] {
			s.idom[w] = s.idom[s.idom[w]]
		}
	}
	return s.idom
}

// ancestry is a tree that grows at its leaves and finds any ancestor in O(log n)
// steps. Besides its parent, each node has one jump pointer, whose lengths follow
// the skew-binary numbers. The root has depth 0 and jumps to itself.
type ancestry struct {
	parent, depth, jump []int32
}

func (a *ancestry) attach(leaf, parent int32) {
	a.parent[leaf], a.depth[leaf], a.jump[leaf] = parent, a.depth[parent]+1, parent
	once := a.jump[parent]
	twice := a.jump[once]
	if a.depth[parent]-a.depth[once] == a.depth[once]-a.depth[twice] {
		a.jump[leaf] = twice
	}
}
