// Package cfg analyses directed graphs whose nodes are the integers 0..n-1.
//
// In goes a [Graph]; out come depth-first orders, strongly connected components
// ([SCCs]), dominators and post-dominators ([DomTree]), dominance frontiers
// ([IteratedFrontier], [Frontiers]), loops ([LoopTree], [SplitNodes]) and estimated
// execution frequencies ([Frequencies]). A [Problem] is dataflow on bit sets,
// [Liveness] is its sparse counterpart, and [Code] poses the classic problems on a
// list of instructions. Package region adds intervals and structural analysis.
// [BitSet], [SparseSet], [OrderedSet] and [UnionFind] are the sets that these are built from.
//
// An analysis that is a struct has a zero value that is ready to use. Computing it
// again reuses its memory, and so invalidates the slices it has handed out; callers
// must not modify those slices. Nothing here recurses. Parallel edges, self-loops,
// edges into the entry and unreachable nodes are all allowed. An analysis takes
// near-linear time unless its documentation says otherwise.
package cfg
