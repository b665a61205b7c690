// Dominance frontiers. The frontier of n is where its dominance ends: the nodes
// that n does not strictly dominate although it dominates a predecessor of theirs.

package cfg

// IteratedFrontier finds where definitions meet, which is where SSA needs phis.
//
// It follows Sreedhar and Gao (1995) and stores no frontiers, which can be
// quadratic in size. The frontier of n is the set of targets, no deeper in the
// dominator tree than n, of the edges out of n's subtree. If the deepest nodes go
// first, no subtree has to be walked twice.
type IteratedFrontier struct {
	// Marks are by node, and count as set when they equal stamp.
	stamp                    uint32
	queued, walked, inResult []uint32
	backing                  []uint32
	queue                    depthQueue
	result                   []Node
}

// Compute returns the iterated dominance frontier of defs, in no particular order.
// The result is valid until the next call. The time taken is about proportional
// to the part of the graph that defs and the result dominate. Given a
// post-dominator tree, it returns the nodes that defs are control dependent on,
// directly or not.
//
// For pruned SSA, liveIn holds the blocks that a variable is live into; nil prunes nothing.
// Only the part of the frontier among them is returned, in time about proportional to the
// live range. The walk need not enter a block where the variable is dead: a value that
// leaves that subtree alive was defined inside it, and is followed from there.
func (f *IteratedFrontier) Compute(g *Graph, dom *DomTree, defs []Node, liveIn *SparseSet) []Node {
	if dom.exit != None {
		g = dom.reversed
	}
	f.stamp++
	if len(f.queued) < g.Len() || f.stamp == 0 {
		carve(&f.backing, g.Len(), &f.queued, &f.walked, &f.inResult)
		f.stamp = 1
	}
	f.result = f.result[:0]
	for _, n := range defs {
		f.enqueue(dom, n)
	}
	for len(f.queue) > 0 {
		f.walkSubtree(g, dom, f.queue.pop(), liveIn)
	}
	return f.result
}

func (f *IteratedFrontier) enqueue(dom *DomTree, n Node) {
	if f.queued[n] != f.stamp && dom.Reachable(n) {
		f.queued[n] = f.stamp
		f.queue.push(n, dom.Depth(n))
	}
}

func (f *IteratedFrontier) walkSubtree(g *Graph, dom *DomTree, root Node, liveIn *SparseSet) {
	if root == g.Entry() && len(g.Preds(root)) == 0 {
		return // the whole graph would be walked to find nothing
	}
	subtree, depth := dom.Subtree(root), dom.Depth(root)
	for i := 0; i < len(subtree); {
		n := subtree[i]
		if f.walked[n] == f.stamp || n != root && isPruned(n, liveIn) {
			i += int(dom.size[n])
			continue
		}
		i++
		for _, succ := range g.Succs(n) {
			if dom.Depth(succ) <= depth && f.inResult[succ] != f.stamp && !isPruned(succ, liveIn) {
				f.inResult[succ] = f.stamp
				f.result = append(f.result, succ)
				f.enqueue(dom, succ)
			}
		}
	}
	f.walked[root] = f.stamp
}

func isPruned(n Node, liveIn *SparseSet) bool { return liveIn != nil && !liveIn.Has(n) }

// depthQueue is a binary heap of nodes, deepest first. An element is depth<<32 | node.
type depthQueue []uint64

func (q *depthQueue) push(n Node, depth int32) {
	heap := append(*q, uint64(depth)<<32|uint64(n))
	for i := len(heap) - 1; i > 0 && heap[(i-1)/2] < heap[i]; i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
	*q = heap
}

func (q *depthQueue) pop() Node {
	heap := *q
	top, last := heap[0], len(heap)-1
	heap[0], heap = heap[last], heap[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && heap[child+1] > heap[child] {
			child++
		}
		if heap[i] >= heap[child] {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	*q = heap
	return Node(uint32(top))
}
