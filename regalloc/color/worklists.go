package color

// This file has the containers behind the worklists. Each gives up its members in the order of
// the tie rules, without a search.

import (
	"iter"
	"math/bits"

	"example.com/minic/cfg"
)

// orderedSet is a set of small integers that finds its least member quickly.
type orderedSet struct {
	members  cfg.BitSet
	occupied cfg.BitSet // which words of members are not zero
}

func (s *orderedSet) reset(capacity int) {
	s.members.Reset(capacity)
	s.occupied.Reset(len(s.members))
}

func (s *orderedSet) add(i int32) {
	s.members.Add(i)
	s.occupied.Add(i >> 6)
}

func (s *orderedSet) remove(i int32) {
	if s.members.Remove(i); s.members[i>>6] == 0 {
		s.occupied.Remove(i >> 6)
	}
}

// first returns the least member, or -1.
func (s *orderedSet) first() int32 {
	word := lowest(s.occupied)
	if word < 0 {
		return -1
	}
	return int32(64*word + bits.TrailingZeros64(s.members[word]))
}

// nodeHeap is a worklist ordered by Colorer.priority. It is lazy, because most nodes leave before
// anything is asked of it: an entry is checked only when it comes to the top. That is sound as
// long as a node whose priority falls is added again.
type nodeHeap struct {
	place   Place
	added   []Node
	entries []heapEntry
}

type heapEntry struct {
	priority float64
	node     Node
}

func (a heapEntry) before(b heapEntry) bool {
	return a.priority < b.priority || a.priority == b.priority && a.node < b.node
}

func (h *nodeHeap) reset(place Place) { *h = nodeHeap{place, h.added[:0], h.entries[:0]} }

func (h *nodeHeap) add(n Node) { h.added = cfg.Push(h.added, n) }

// pop removes and returns the first node, or NoNode.
func (h *nodeHeap) pop(c *Colorer) Node {
	for _, n := range h.added {
		if c.place[n] == h.place {
			h.push(heapEntry{c.priority(n), n})
		}
	}
	h.added = h.added[:0]
	for len(h.entries) > 0 {
		top := h.entries[0]
		if c.place[top.node] != h.place {
			h.removeTop()
		} else if now := c.priority(top.node); now > top.priority {
			h.replaceTop(heapEntry{now, top.node})
		} else {
			h.removeTop()
			return top.node
		}
	}
	return NoNode
}

func (h *nodeHeap) push(e heapEntry) {
	i := len(h.entries)
	h.entries = cfg.Push(h.entries, e)
	for ; i > 0 && e.before(h.entries[(i-1)/2]); i = (i - 1) / 2 {
		h.entries[i] = h.entries[(i-1)/2]
	}
	h.entries[i] = e
}

func (h *nodeHeap) removeTop() {
	last := h.entries[len(h.entries)-1]
	if h.entries = h.entries[:len(h.entries)-1]; len(h.entries) > 0 {
		h.replaceTop(last)
	}
}

func (h *nodeHeap) replaceTop(e heapEntry) {
	i := 0
	for child := 1; child < len(h.entries); i, child = child, 2*child+1 {
		if child+1 < len(h.entries) && h.entries[child+1].before(h.entries[child]) {
			child++
		}
		if !h.entries[child].before(e) {
			break
		}
		h.entries[i] = h.entries[child]
	}
	h.entries[i] = e
}

// moveList is a linked list of moves, so that merged nodes join theirs in constant time.
type moveList struct{ head, tail int32 }

// moveLinks holds the cells of every moveList. Cell 0 ends a list.
type moveLinks []moveLink

type moveLink struct{ move, next int32 }

func (l *moveLinks) reset() { *l = append((*l)[:0], moveLink{}) }

func (l *moveLinks) add(list *moveList, move int32) {
	cell := int32(len(*l))
	*l = cfg.Push(*l, moveLink{move: move})
	l.join(list, moveList{cell, cell})
}

func (l moveLinks) join(list *moveList, rest moveList) {
	switch {
	case list.head == 0:
		*list = rest
	case rest.head != 0:
		l[list.tail].next, list.tail = rest.head, rest.tail
	}
}

func (l moveLinks) all(list moveList) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for cell := list.head; cell != 0 && yield(l[cell].move); {
			cell = l[cell].next
		}
	}
}
