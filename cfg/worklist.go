package cfg

import "math/bits"

// worklist is a set of ranks that gives up the lowest first.
type worklist struct {
	ranks  BitSet
	count  int
	lowest int32 // no member is below this
}

// reserve makes room for the ranks 0..capacity-1 in a worklist that is empty.
func (w *worklist) reserve(capacity int) {
	if len(w.ranks) < wordsFor(capacity) {
		w.ranks.Reset(2 * capacity)
	}
}

func (w *worklist) add(rank int32) {
	if w.count == 0 || rank < w.lowest {
		w.lowest = rank
	}
	if !w.ranks.Has(rank) {
		w.ranks.Add(rank)
		w.count++
	}
}

func (w *worklist) take() int32 {
	word := w.lowest >> 6
	for w.ranks[word] == 0 {
		word++
	}
	w.lowest = word<<6 + int32(bits.TrailingZeros64(w.ranks[word]))
	w.ranks.Remove(w.lowest)
	w.count--
	return w.lowest
}
