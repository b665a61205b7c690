package regalloc

import "example.com/minic/ir"

// unionFind partitions the integers 0..n-1. The least member of a set stands for it. Each element
// is the distance down to a member's parent, so that a table of zeros is n sets of one.
type unionFind []int32

func (u *unionFind) reset(n int) { *u = ir.Zeroed(*u, n) }

// hasParent reports whether i is in range and another member stands for its set.
func (u unionFind) hasParent(i int32) bool { return uint(i) < uint(len(u)) && u[i] != 0 }

func (u unionFind) find(i int32) int32 {
	for u[i] != 0 {
		u[i] += u[i-u[i]] // halve the path
		i -= u[i]
	}
	return i
}

func (u unionFind) union(a, b int32) {
	a, b = u.find(a), u.find(b)
	u[max(a, b)] = max(a, b) - min(a, b)
}
