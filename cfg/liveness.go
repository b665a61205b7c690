// Sparse liveness. A variable is live into a block if some path from there reaches
// a use without passing a definition. So take one variable at a time and walk
// backwards from its uses until definitions stop the walk (Appel ch. 19). That
// costs what the answer does, where bit sets cost blocks × variables.

package cfg

// Liveness finds the variables live at the start and end of each block. The code
// need not be in SSA form. Call Reset, describe the blocks with Use, Def and
// UseAtEnd, then call Solve.
type Liveness struct {
	// Each variable has two lists in mentions: its Use and Def calls, and its UseAtEnd calls.
	mentions        []mention
	last, lastAtEnd []int32
	listBacking     []int32

	// Marks are by block, and count as set when they equal the variable in hand plus one.
	defines, liveIn, liveOut []int32
	stack                    []Node
	backing                  []int32

	in, out blockSets
}

type mention struct {
	block    Node
	previous int32 // the variable's mention before this one; 0 ends the list
	isDef    bool
}

// Reset forgets everything and makes room for the variables 0..variables-1.
func (l *Liveness) Reset(variables int) {
	carve(&l.listBacking, variables, &l.last, &l.lastAtEnd)
	l.mentions = append(l.mentions[:0], mention{block: None})
}

// Use records that block reads v. The Use and Def calls of one block must come
// together and in execution order, so an instruction's uses before its definitions.
func (l *Liveness) Use(block Node, v int32) {
	// After an earlier use or definition in this block, a use tells nothing new.
	if last := l.mentions[l.last[v]]; last.block != block {
		l.add(&l.last[v], block, false)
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
func (l *Liveness) UseAtEnd(block Node, v int32) { l.add(&l.lastAtEnd[v], block, false) }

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
	carve(&l.backing, g.Len(), &l.defines, &l.liveIn, &l.liveOut, &l.stack)
	l.in.reset()
	l.out.reset()
	number := g.depthFirst().number
	for v := range int32(len(l.last)) {
		l.propagate(g, number, v)
	}
	l.in.group(g.Len())
	l.out.group(g.Len())
}

// propagate finds the blocks where v is live.
func (l *Liveness) propagate(g *Graph, number []int32, v int32) {
	l.stack = l.stack[:0]
	for i := l.last[v]; i != 0; i = l.mentions[i].previous {
		if m := l.mentions[i]; m.isDef {
			l.defines[m.block] = v + 1
		} else if number[m.block] != unvisited {
			l.markIn(m.block, v)
		}
	}
	for i := l.lastAtEnd[v]; i != 0; i = l.mentions[i].previous {
		if block := l.mentions[i].block; number[block] != unvisited {
			l.markOut(block, v)
		}
	}
	for len(l.stack) > 0 {
		for _, pred := range g.Preds(pop(&l.stack)) {
			if number[pred] != unvisited {
				l.markOut(pred, v)
			}
		}
	}
}

func (l *Liveness) markIn(block Node, v int32) {
	if l.liveIn[block] != v+1 {
		l.liveIn[block] = v + 1
		l.in.found = Push(l.in.found, blockMember{block, v})
		l.stack = append(l.stack, block)
	}
}

func (l *Liveness) markOut(block Node, v int32) {
	if l.liveOut[block] != v+1 {
		l.liveOut[block] = v + 1
		l.out.found = Push(l.out.found, blockMember{block, v})
		if l.defines[block] != v+1 {
			l.markIn(block, v)
		}
	}
}

// blockSets gathers members in any order of blocks, then groups them by block.
type blockSets struct {
	found   []blockMember
	start   []int32
	members []int32
}

type blockMember struct {
	block  Node
	member int32
}

func (s *blockSets) reset() { s.found = s.found[:0] }

// group is a stable counting sort.
func (s *blockSets) group(blocks int) {
	s.start, s.members = zeroed(s.start, blocks+2), zeroed(s.members, len(s.found))
	for _, m := range s.found {
		s.start[m.block+2]++
	}
	for block := range blocks {
		s.start[block+2] += s.start[block+1]
	}
	for _, m := range s.found {
		s.members[s.start[m.block+1]] = m.member
		s.start[m.block+1]++
	}
}

func (s *blockSets) of(block Node) []int32 {
	end := s.start[block+1]
	return s.members[s.start[block]:end:end]
}
