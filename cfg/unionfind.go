package cfg

// UnionFind partitions small non-negative integers into sets, each named by one member, its
// representative. It holds each integer's parent; a representative is its own.
type UnionFind []int32

// Reset puts each of 0..count-1 in a set of its own.
func (u *UnionFind) Reset(count int) { *u = allNodes(*u, count) }

// Find returns the representative of i's set, halving the path to it.
func (u UnionFind) Find(i int32) int32 {
	for u[i] != i {
		u[i] = u[u[i]]
		i = u[i]
	}
	return i
}

// Merge moves the set of guest into that of host, which keeps its representative.
func (u UnionFind) Merge(host, guest int32) { u[u.Find(guest)] = u.Find(host) }
