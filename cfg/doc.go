// Package cfg analyses directed graphs whose nodes are the integers 0..n-1.
//
// In goes a [Graph]; out come depth-first orders, strongly connected components
// ([SCCs]), dominators and post-dominators ([DomTree]), dominance frontiers
// ([IteratedFrontier]), loops ([LoopTree]) and estimated execution frequencies
// ([Frequencies]).
//
// An analysis with a Compute method is a struct whose zero value is ready to
// use. Computing it again reuses its memory, and so invalidates the slices it
// has handed out; callers must not modify those slices. These analyses do not
// recurse and take near-linear time on any graph. Parallel edges, self-loops,
// edges into the entry and unreachable nodes are all allowed.
package cfg
