// The loop tree, multi-entry loops included (Havlak 1997, with Ramalingam's fix).
//
// The outermost loops are the strongly connected components that have a cycle. A
// loop's header is its first node in depth-first order, and its inner loops are
// the components left when the header is taken away. That definition is quadratic
// to follow, so loopFinder works from the inside out instead.

package cfg

import "slices"

// Loop is a node of a LoopTree.
type Loop struct {
	Header   Node
	Parent   *Loop   // nil for the root
	Children []*Loop // in reverse postorder of their headers
	Depth    int32   // 0 for the root, 1 for an outermost loop
	Natural  bool    // entered only at its header, which therefore dominates it
	Index    int32   // its position in Loops; len(Loops()) for the root

	start, size int32 // its members are LoopTree.order[start:][:size]
	filled      int32 // how many of them are placed, during Compute
	children    int32
}

// LoopTree is the nesting of a graph's loops under a root that stands for the whole graph.
type LoopTree struct {
	storage  []Loop  // inner before outer, so the root is last
	pointers []*Loop // to each of storage, then the Children of all

	innermost []int32 // by node: an index into storage
	position  []int32 // by node: its index in order, or -1 if unreachable
	order     []Node
	backing   []int32

	finder loopFinder
}

// Root returns the loop of depth 0, whose members are all reachable nodes.
func (t *LoopTree) Root() *Loop { return &t.storage[len(t.storage)-1] }

// Loops returns every loop but the root, inner loops before those around them.
func (t *LoopTree) Loops() []*Loop {
	count := len(t.storage) - 1
	return t.pointers[:count:count]
}

// Of returns the innermost loop around n, or the root if there is none.
func (t *LoopTree) Of(n Node) *Loop { return &t.storage[t.innermost[n]] }

// Contains reports in constant time whether n is in l or in a loop nested in it.
func (t *LoopTree) Contains(l *Loop, n Node) bool {
	return uint32(t.position[n]-l.start) < uint32(l.size)
}

// Nodes returns the members of l, header first. The members of each nested loop
// stand together, and only edges to a header from within its loop run backwards.
func (t *LoopTree) Nodes(l *Loop) []Node {
	end := l.start + l.size
	return t.order[l.start:end:end]
}

// Reducible reports whether every loop is natural.
func (t *LoopTree) Reducible() bool {
	for _, l := range t.Loops() {
		if !l.Natural {
			return false
		}
	}
	return true
}

// Compute finds the loops of g in O(m log n) time.
func (t *LoopTree) Compute(g *Graph) {
	t.finder.run(g)
	carve(&t.backing, g.Len(), &t.innermost, &t.position, &t.order)
	t.makeLoops(g)
	t.placeNodes(g)
}

// makeLoops turns the finder's headers into Loops, and counts their members.
func (t *LoopTree) makeLoops(g *Graph) {
	d, found := g.depthFirst(), &t.finder
	count := int32(len(found.headers))
	t.storage = Zeroed(t.storage, int(count)+1)
	root := t.Root()
	*root = Loop{Header: g.Entry(), Natural: true, Index: count}
	fill(t.innermost, root.Index)
	for i, header := range found.headers {
		t.storage[i] = Loop{Header: d.preorder[header], Natural: found.outsider[header] >= header, Index: int32(i)}
		t.innermost[d.preorder[header]] = int32(i)
	}
	for v, n := range d.preorder {
		around := root
		if header := found.enclosing[v]; header != unvisited {
			around = t.Of(d.preorder[header])
		}
		if own := t.Of(n); own != root {
			own.Parent, own.Depth = around, around.Depth+1
			around.children++
		} else {
			t.innermost[n] = around.Index
		}
		t.Of(n).size++
	}

	t.pointers = Zeroed(t.pointers, 2*int(count))
	free := t.pointers[count:]
	for i := range t.storage {
		l := &t.storage[i]
		l.Children, free = free[:0:l.children], free[l.children:]
		if l != root {
			t.pointers[i] = l
			l.Parent.size += l.size
		}
	}
}

// placeNodes lists nodes in reverse postorder, reserving room for a whole loop at its header.
func (t *LoopTree) placeNodes(g *Graph) {
	fill(t.position, -1)
	for _, n := range g.ReversePostorder() {
		l := t.Of(n)
		if parent := l.Parent; parent != nil && n == l.Header {
			parent.Children = append(parent.Children, l)
			l.start = parent.start + parent.filled
			parent.filled += l.size
		}
		t.position[n] = l.start + l.filled
		t.order[t.position[n]] = n
		l.filled++
	}
}

// loopFinder visits nodes in falling depth-first number, by which it names them.
// The loop of a header is whatever reaches it from within its search subtree. Once
// found, a loop collapses into its header, by union-find.
//
// An edge can be part of a loop only if the header is above both its ends. So it
// waits at their lowest common ancestor, and only then joins the predecessor list
// of whatever its target has collapsed into. Each edge is thus followed once.
type loopFinder struct {
	headers   []int32 // inner before outer
	enclosing []int32 // the header of the innermost loop around a node, other than its own

	// outsider[h] is the lowest-numbered common ancestor of the ends of any edge into
	// h's loop that does not go to h. If it is above h, the loop has a second entry.
	outsider []int32
	entering []int32 // the same, for edges to the node itself

	collapsed       []int32 // union-find links
	waiting, active []int32 // heads of lists in edges
	edges           []listedEdge
	stack           []int32
	backing         []int32
}

// listedEdge is an element of a linked list. Index 0 ends a list.
type listedEdge struct{ from, to, next int32 }

func (f *loopFinder) run(g *Graph) {
	d := g.depthFirst()
	carve(&f.backing, len(d.preorder), &f.headers, &f.enclosing, &f.outsider, &f.entering,
		&f.collapsed, &f.waiting, &f.active, &f.stack)
	f.headers = f.headers[:0]
	for v := range int32(len(d.preorder)) {
		f.enclosing[v], f.outsider[v], f.entering[v], f.collapsed[v] = unvisited, v, v, v
	}
	f.listEdges(g, d)
	for v := int32(len(d.preorder)) - 1; v >= 0; v-- {
		for next := f.waiting[v]; next != 0; {
			index, edge := next, &f.edges[next]
			target := f.find(edge.to)
			next, edge.next, f.active[target] = edge.next, f.active[target], index
		}
		// The edges into v that are active this early are just the retreating ones.
		if f.active[v] != 0 {
			f.collapseLoop(v)
		}
	}
}

// listEdges makes each edge wait at the lowest common ancestor of its ends.
func (f *loopFinder) listEdges(g *Graph, d *depthFirst) {
	f.edges = Zeroed(f.edges, len(g.edges)+1)[:1]
	path := f.stack[:0] // from the entry to the node in hand, so in rising order
	for from := range int32(len(d.preorder)) {
		for len(path) > 0 && path[len(path)-1] != d.parent[from] {
			pop(&path)
		}
		path = append(path, from)
		for _, succ := range g.Succs(d.preorder[from]) {
			to, ancestor := d.number[succ], from
			if to < from {
				after, _ := slices.BinarySearch(path, to+1)
				ancestor = path[after-1]
			}
			f.entering[to] = min(f.entering[to], ancestor)
			f.edges = append(f.edges, listedEdge{from, to, f.waiting[ancestor]})
			f.waiting[ancestor] = int32(len(f.edges) - 1)
		}
	}
}

// collapseLoop walks active edges backwards from header and absorbs all it meets.
func (f *loopFinder) collapseLoop(header int32) {
	f.headers = append(f.headers, header)
	stack := append(f.stack[:0], header)
	for len(stack) > 0 {
		v := pop(&stack)
		for e := f.active[v]; e != 0; e = f.edges[e].next {
			if member := f.find(f.edges[e].from); member != header {
				f.collapsed[member], f.enclosing[member] = header, header
				f.outsider[header] = min(f.outsider[header], f.outsider[member], f.entering[member])
				stack = append(stack, member)
			}
		}
		f.active[v] = 0
	}
}

// find returns what v has collapsed into, halving the path on the way.
func (f *loopFinder) find(v int32) int32 {
	for f.collapsed[v] != v {
		f.collapsed[v] = f.collapsed[f.collapsed[v]]
		v = f.collapsed[v]
	}
	return v
}
