// Package nest finds the loops that are worth working on. In goes a function in SSA form, and out
// come its natural loops in normal form, inner ones first, each with the questions and edits that
// all loop passes share.
package nest

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/internal/buffer"
	"example.com/minic/ir"
	"example.com/minic/ssa/internal/flow"
)

// Larger or deeper nests are left alone, which bounds how often a pass can look at a block.
const (
	maxSize   = 1500 // instructions
	maxHeight = 6    // loops, one inside the other
)

// Forest finds loops, reusing its memory. What it returns lasts until the next Find, and
// describes the flow graph as it was then: a newer block is in no loop.
type Forest struct {
	Func *ir.Func
	Tree *cfg.LoopTree

	defs     *ir.Defs
	known    int // the number of blocks that Tree knows
	loops    []Loop
	measures []measure   // by cfg.Loop.Index
	copies   []*ir.Block // by block
}

type measure struct{ size, height int }

// Loop is a natural loop in normal form (see [Normalize]).
type Loop struct {
	*Forest
	Node                     *cfg.Loop
	Header, Preheader, Latch *ir.Block
	Size                     int // instructions, with those of inner loops
}

// Find normalizes f's loops and lists them, each before those around it. The caller brings defs up
// to date afterwards, and keeps it so.
func (t *Forest) Find(f *ir.Func, defs *ir.Defs) []Loop {
	Normalize(f)
	t.Func, t.Tree, t.defs = f, f.Loops(), defs
	t.known = len(f.Blocks)
	t.loops = t.loops[:0]
	t.measures = buffer.Zeroed(t.measures, len(t.Tree.Loops())+1)
	for _, b := range f.Blocks {
		t.measures[t.Tree.Of(b.ID).Index].size += len(b.Instrs)
	}
	for _, node := range t.Tree.Loops() {
		own, parent := t.measures[node.Index], &t.measures[node.Parent.Index]
		parent.size += own.size
		parent.height = max(parent.height, own.height+1)
		if node.Natural && own.size <= maxSize && own.height < maxHeight {
			t.loops = append(t.loops, t.loopAt(node))
		}
	}
	return t.loops
}

func (t *Forest) loopAt(node *cfg.Loop) Loop {
	header := t.Func.Blocks[node.Header]
	preheader, latch := neighbours(header, node, t.Tree)
	return Loop{t, node, header, preheader, latch, t.measures[node.Index].size}
}

// HeadedBy returns the natural loop whose header has that ID, if it is l or inside l.
func (l *Loop) HeadedBy(block cfg.Node) (Loop, bool) {
	if !l.Contains(l.Func.Blocks[block]) {
		return Loop{}, false
	}
	node := l.Tree.Of(block)
	if node.Header != block || !node.Natural {
		return Loop{}, false
	}
	return l.loopAt(node), true
}

// Blocks yields the loop's blocks, each after its dominators.
func (l *Loop) Blocks(yield func(*ir.Block) bool) {
	for _, id := range l.Tree.Nodes(l.Node) {
		if !yield(l.Func.Blocks[id]) {
			return
		}
	}
}

// All yields the loop's phis and instructions, with their blocks.
func (l *Loop) All(yield func(*ir.Block, *ir.Instr) bool) {
	for b := range l.Blocks {
		for in := range b.All {
			if !yield(b, in) {
				return
			}
		}
	}
}

// Contains reports whether b is in l or in a loop inside it.
func (l *Loop) Contains(b *ir.Block) bool {
	return int(b.ID) < l.known && l.Tree.Contains(l.Node, b.ID)
}

// IsInOtherLoop reports whether b is in a loop that is neither l, nor inside it, nor around it.
func (l *Loop) IsInOtherLoop(b *ir.Block) bool {
	return int(b.ID) < l.known && !l.Contains(b) && !l.Tree.Contains(l.Tree.Of(b.ID), l.Header.ID)
}

// IsExit reports whether an edge from a block's Succs leads out of l.
func (l *Loop) IsExit(e ir.Edge) bool { return !l.Contains(e.Block) }

// IsInnermost reports whether no loop is inside l.
func (l *Loop) IsInnermost() bool { return len(l.Node.Children) == 0 }

// HasCalls reports whether l runs other code.
func (l *Loop) HasCalls() bool {
	for _, in := range l.All {
		if in.Op.Info().Has(ir.IsCall) {
			return true
		}
	}
	return false
}

// Def returns the instruction that defines v, or nil.
func (l *Loop) Def(v ir.Value) *ir.Instr { return l.defs.Instr(v) }

// Home returns the block that defines v; that is the entry if no instruction does.
func (l *Loop) Home(v ir.Value) *ir.Block { return l.Func.Blocks[l.defs.Block(v)] }

// IsInvariant reports whether v is defined outside l.
func (l *Loop) IsInvariant(v ir.Value) bool { return !v.IsVar() || !l.Contains(l.Home(v)) }

// AreInvariant reports whether all the values are.
func (l *Loop) AreInvariant(values []ir.Value) bool {
	return !slices.ContainsFunc(values, func(v ir.Value) bool { return !l.IsInvariant(v) })
}

// Entry returns the number of the preheader among the header's predecessors.
func (l *Loop) Entry() int { return int(l.Preheader.Succs[0].Index) }

// BackEdge returns the number of the header among the latch's successors. Unlike Entry, it
// stays true when code is put between the preheader and the header.
func (l *Loop) BackEdge() int {
	return slices.IndexFunc(l.Latch.Succs, func(e ir.Edge) bool { return e.Block == l.Header })
}

// Initial returns the value of one of the header's phis on the first trip.
func (l *Loop) Initial(phi *ir.Instr) ir.Value { return phi.Args[l.Entry()] }

// Next returns the value that one of the header's phis takes on the following trip.
func (l *Loop) Next(phi *ir.Instr) ir.Value { return phi.Args[1-l.Entry()] }

// AddPhi gives the header a new phi.
func (l *Loop) AddPhi(dst, initial, next ir.Value) {
	phi := l.Func.NewPhi(l.Header, dst)
	phi.Args[l.Entry()] = initial
	phi.Args[1-l.Entry()] = next
	l.defs.Set(phi, l.Header.ID)
}

// Duplicate copies l's blocks, with the same exits, and returns the copy's header, which nothing
// enters yet. That breaks SSA form until it is repaired.
func (l *Loop) Duplicate() *ir.Block {
	if len(l.copies) < l.known {
		l.copies = buffer.Zeroed(l.copies, l.known)
	}
	for b := range l.Blocks {
		l.copies[b.ID] = flow.CopyBlock(l.Func, b)
	}
	for b := range l.Blocks {
		for _, e := range b.Succs {
			to := e.Block
			if l.Contains(to) {
				to = l.CopyOf(to)
			}
			flow.CopyEdge(l.Func, l.CopyOf(b), to, e)
		}
	}
	return l.CopyOf(l.Header)
}

// CopyOf returns what the latest Duplicate made of b.
func (l *Loop) CopyOf(b *ir.Block) *ir.Block { return l.copies[b.ID] }
