package cfg

import "slices"

// Zeroed returns n zero elements, in the memory of s if they fit.
func Zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/2)
	}
	s = s[:n]
	clear(s)
	return s
}

// carve points each of parts at its own n zeroed elements of *backing, so that
// an analysis with many per-node arrays allocates at most once.
func carve[T any](backing *[]T, n int, parts ...*[]T) {
	*backing = Zeroed(*backing, n*len(parts))
	for i, part := range parts {
		*part = (*backing)[i*n : (i+1)*n : (i+1)*n]
	}
}

// emptied returns n empty lists, in the memory of the given ones as far as that goes.
func emptied[T any](lists [][]T, n int) [][]T {
	lists = slices.Grow(lists[:0], n)[:n]
	for i := range lists {
		lists[i] = lists[i][:0]
	}
	return lists
}

// allNodes returns 0..count-1, in the memory of s if they fit.
func allNodes(s []Node, count int) []Node {
	s = Zeroed(s, count)
	for i := range s {
		s[i] = Node(i)
	}
	return s
}

func fill[T any](s []T, value T) {
	for i := range s {
		s[i] = value
	}
}

// pop removes and returns the last element of a non-empty stack.
func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// Push is append for a buffer that may get huge: it always doubles, where append grows a large
// slice by a quarter and so copies it five times over.
func Push[T any](s []T, item T) []T { return append(Grow(s, 1), item) }

// Grow returns s with room for n more items, doubling as Push does.
func Grow[T any](s []T, n int) []T {
	const least = 32
	if cap(s)-len(s) >= n {
		return s
	}
	return append(make([]T, 0, max(least, 2*cap(s), len(s)+n)), s...)
}
