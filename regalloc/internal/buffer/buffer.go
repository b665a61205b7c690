// Package buffer grows slices by doubling. The built-in append grows a large slice by a quarter,
// and so copies it, and leaves garbage, several times as often.
package buffer

// Grow returns list with room for n more elements.
func Grow[T any](list []T, n int) []T {
	if cap(list)-len(list) >= n {
		return list
	}
	return enlarge(list, n)
}

func enlarge[T any](list []T, n int) []T {
	const least = 32
	return append(make([]T, 0, max(least, 2*cap(list), len(list)+n)), list...)
}

// Push appends one element.
func Push[T any](list []T, element T) []T {
	if len(list) == cap(list) {
		list = enlarge(list, 1)
	}
	return append(list, element)
}
