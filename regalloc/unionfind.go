package regalloc

import "slices"

// unionFind partitions the integers 0..n-1. The least member of a set stands for it.
type unionFind []int32

func (u *unionFind) reset(n int) {
	*u = slices.Grow((*u)[:0], n)[:n]
	for i := range int32(n) {
		(*u)[i] = i
	}
}

func (u unionFind) find(i int32) int32 {
	for u[i] != i {
		u[i] = u[u[i]]
		i = u[i]
	}
	return i
}

func (u unionFind) union(a, b int32) {
	a, b = u.find(a), u.find(b)
	u[max(a, b)] = min(a, b)
}
