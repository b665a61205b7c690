// Sparse liveness. A variable is live into a block if some path from there reaches
// a use without passing a definition. So walk backwards from its uses until definitions
// stop the walk (Appel ch. 19). That costs what the answer does, where bit sets cost
// blocks × variables. Variables walk in batches, one for each bit of a word, and those
// that no block needs from another do not walk at all.

package cfg

import (
	"math/bits"
	"slices"
)

// Liveness finds the variables live at the start and end of each block. The code
// need not be in SSA form. Call Reset, describe the blocks with Use, Def and
// UseAtEnd, then call Solve.
type Liveness struct {
	// Each variable has two lists in mentions: its Use and Def calls, and its UseAtEnd calls.
	mentions        []mention
	last, lastAtEnd []int32
	listBacking     []int32
	crosses         []bool // by variable: some block needs it from another

	global  []int32 // the variables that cross, in batches
	masks   []blockMasks
	touched []Node // the blocks where the batch in hand has left a mark
	pending BitSet // by rank: the blocks whose predecessors have yet to hear what is live in
	lowest  int    // no word of pending before this one has a bit set
	order   []Node // by rank, which is postorder

	in, out blockSets
}

// blockMasks has a bit for each variable of a batch.
type blockMasks struct {
	defined, in, out uint64
	rank             int32 // plus one; 0 if unreachable
	touched          bool
}

type mention struct {
	block    Node
	previous int32 // the variable's mention before this one; 0 ends the list
	isDef    bool
}

// Reset forgets everything and makes room for the variables 0..variables-1.
func (l *Liveness) Reset(variables int) {
	carve(&l.listBacking, variables, &l.last, &l.lastAtEnd)
	l.crosses = Zeroed(l.crosses, variables)
	l.mentions = append(l.mentions[:0], mention{block: None})
}

// Use records that block reads v. The Use and Def calls of one block must come
// together and in execution order, so an instruction's uses before its definitions.
func (l *Liveness) Use(block Node, v int32) {
	// After an earlier use or definition in this block, a use tells nothing new.
	if last := l.mentions[l.last[v]]; last.block != block {
		l.add(&l.last[v], block, false)
		l.crosses[v] = true
	}
}

// Def records that block writes v. The result of a phi is defined first in its block,
// and so is not live into it.
func (l *Liveness) Def(block Node, v int32) {
	if last := l.mentions[l.last[v]]; last.block != block || !last.isDef {
		l.add(&l.last[v], block, true)
	}
}

// UseAtEnd records that v is live out of block, as is the operand of a phi in a
// successor. It may be called at any time before Solve.
func (l *Liveness) UseAtEnd(block Node, v int32) {
	l.add(&l.lastAtEnd[v], block, false)
	l.crosses[v] = true
}

func (l *Liveness) add(list *int32, block Node, isDef bool) {
	l.mentions = Push(l.mentions, mention{block, *list, isDef})
	*list = int32(len(l.mentions) - 1)
}

// In returns the variables live at the start of block, in rising order.
func (l *Liveness) In(block Node) []int32 { return l.in.of(block) }

// Out returns the variables live at the end of block, in rising order.
func (l *Liveness) Out(block Node) []int32 { return l.out.of(block) }

// Solve computes In and Out for the blocks of g, in time proportional to the
// mentions plus the size of the answer. Unreachable blocks have empty sets.
func (l *Liveness) Solve(g *Graph) {
	l.masks, l.order, l.global = Zeroed(l.masks, g.Len()), l.order[:0], l.global[:0]
	for _, block := range slices.Backward(g.ReversePostorder()) {
		l.order = append(l.order, block)
		l.masks[block].rank = int32(len(l.order))
	}
	for v, crosses := range l.crosses {
		if crosses {
			l.global = Push(l.global, int32(v))
		}
	}
	l.pending.Reset(len(l.order))
	l.in.found, l.out.found = l.in.found[:0], l.out.found[:0]
	for first := 0; first < len(l.global); first += batchSize {
		l.propagate(g, l.global[first:min(first+batchSize, len(l.global))])
		for _, block := range l.touched {
			m := &l.masks[block]
			l.in.add(block, first, m.in)
			l.out.add(block, first, m.out)
			*m = blockMasks{rank: m.rank}
		}
	}
	l.in.group(g.Len(), l.global)
	l.out.group(g.Len(), l.global)
}

const batchSize = 64

// propagate finds the blocks where each variable of a batch is live.
func (l *Liveness) propagate(g *Graph, batch []int32) {
	l.touched, l.lowest = l.touched[:0], len(l.pending)
	for bit, v := range batch {
		for i := l.last[v]; i != 0; i = l.mentions[i].previous {
			if m := l.mentions[i]; m.isDef {
				l.touch(m.block).defined |= 1 << bit
			} else {
				l.markIn(m.block, 1<<bit)
			}
		}
		for i := l.lastAtEnd[v]; i != 0; i = l.mentions[i].previous {
			l.markOut(l.mentions[i].block, 1<<bit)
		}
	}
	// Taking later blocks first lets the variables of a batch travel together.
	for l.lowest < len(l.pending) {
		word := l.pending[l.lowest]
		if word == 0 {
			l.lowest++
			continue
		}
		l.pending[l.lowest] = word & (word - 1)
		block := l.order[64*l.lowest+bits.TrailingZeros64(word)]
		for _, pred := range g.Preds(block) {
			l.markOut(pred, l.masks[block].in)
		}
	}
}

func (l *Liveness) touch(block Node) *blockMasks {
	m := &l.masks[block]
	if !m.touched {
		m.touched, l.touched = true, append(l.touched, block)
	}
	return m
}

func (l *Liveness) markIn(block Node, variables uint64) {
	if m := &l.masks[block]; variables&^m.in != 0 && m.rank != 0 {
		l.touch(block).in |= variables
		l.pending.Add(m.rank - 1)
		l.lowest = min(l.lowest, int(m.rank-1)/64)
	}
}

func (l *Liveness) markOut(block Node, variables uint64) {
	if m := &l.masks[block]; variables&^m.out != 0 && m.rank != 0 {
		l.touch(block).out |= variables
		l.markIn(block, variables&^m.defined)
	}
}

// blockSets gathers members in any order of blocks, then groups them by block.
type blockSets struct {
	found   []blockMembers
	start   []int32
	members []int32
}

type blockMembers struct {
	block Node
	first int32 // where their batch starts in Liveness.global
	mask  uint64
}

func (s *blockSets) add(block Node, first int, mask uint64) {
	if mask != 0 {
		s.found = Push(s.found, blockMembers{block, int32(first), mask})
	}
}

// group is a stable counting sort.
func (s *blockSets) group(blocks int, variables []int32) {
	s.start = Zeroed(s.start, blocks+2)
	for _, m := range s.found {
		s.start[m.block+2] += int32(bits.OnesCount64(m.mask))
	}
	for block := range blocks {
		s.start[block+2] += s.start[block+1]
	}
	s.members = Zeroed(s.members, int(s.start[blocks+1]))
	for _, m := range s.found {
		next := s.start[m.block+1]
		for mask := m.mask; mask != 0; mask &= mask - 1 {
			s.members[next] = variables[int(m.first)+bits.TrailingZeros64(mask)]
			next++
		}
		s.start[m.block+1] = next
	}
}

func (s *blockSets) of(block Node) []int32 {
	end := s.start[block+1]
	return s.members[s.start[block]:end:end]
}
