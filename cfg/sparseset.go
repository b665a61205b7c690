package cfg

import "slices"

// SparseSet is a set of small non-negative integers (Briggs and Torczon 1993).
// Unlike a BitSet it is cleared in constant time and listed in time proportional
// to its members. Call Reset before use.
type SparseSet struct {
	members []int32
	index   []int32 // where in members a member is; anything at all for a non-member
}

// Reset empties s and gives it room for 0..capacity-1.
func (s *SparseSet) Reset(capacity int) {
	s.Clear()
	if len(s.index) < capacity {
		s.index = make([]int32, capacity+capacity/4)
	}
}

// Clear removes every member.
func (s *SparseSet) Clear() { s.members = s.members[:0] }

// Len returns the number of members.
func (s *SparseSet) Len() int { return len(s.members) }

// Members returns the members, valid until the next change. They are in the order
// added, except that Remove moves the last into the gap.
func (s *SparseSet) Members() []int32 { return s.members }

// Has reports whether i is a member.
func (s *SparseSet) Has(i int32) bool {
	at := s.index[i]
	return uint(at) < uint(len(s.members)) && s.members[at] == i
}

// Add makes i a member and reports whether it is new.
func (s *SparseSet) Add(i int32) bool {
	if s.Has(i) {
		return false
	}
	s.index[i] = int32(len(s.members))
	s.members = append(s.members, i)
	return true
}

// Remove takes i out and reports whether it was a member.
func (s *SparseSet) Remove(i int32) bool {
	if !s.Has(i) {
		return false
	}
	last := len(s.members) - 1
	moved := s.members[last]
	s.members[s.index[i]], s.index[moved] = moved, s.index[i]
	s.members = s.members[:last]
	return true
}

// Pop removes and returns the last of Members. The set must not be empty.
func (s *SparseSet) Pop() int32 { return pop(&s.members) }

// Flood makes s the set of nodes to which neighbours lead from start, by way of admitted nodes
// only. It returns a copy of them in breadth-first order, start first.
func (s *SparseSet) Flood(start Node, neighbours func(Node) []Node, admit func(Node) bool) []Node {
	s.Clear()
	s.Add(start)
	for i := 0; i < len(s.members); i++ {
		for _, n := range neighbours(s.members[i]) {
			if !s.Has(n) && admit(n) {
				s.Add(n)
			}
		}
	}
	return slices.Clone(s.members)
}
