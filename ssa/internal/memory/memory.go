// Package memory says which writes lie between two points of a function. It puts memory, as one
// variable, into SSA form (Novillo 2007): each write makes a version from the one before, and a phi
// makes one where different versions meet.
//
//	      x = load p          reads m0
//	      if c goto join
//	      store q, 1          m1 = write(m0)
//	join:                     m2 = phi(m0, m1)
//	      y = load p          reads m2
//
// Walking back from m2 to m0 meets just the writes that can run between the two loads. So y equals
// x if alias analysis clears each of them. Value numbering and the passes that move loads ask
// that question here, and [Contents] finds the earlier access to ask it about.
package memory

import (
	"example.com/minic/internal/buffer"
	"example.com/minic/ir"
	"example.com/minic/ssa/internal/alias"
)

// A Version is a state of all memory. The zero Version is that on entry to the function.
type Version int32

// A definition makes a version. The versions that one block makes are consecutive.
type definition struct {
	write    *ir.Instr
	previous Version   // the one that write changes
	join     *ir.Block // if this is a phi, whose operands are the versions at the ends of join's predecessors
	walk     int32     // the latest walk to have come here
}

// unknown marks a block that has not been numbered yet.
const unknown Version = -1

type span struct {
	start, end Version
	firstWrite Version
}

// SSA holds the versions of one function. It stays true while instructions are simplified in place
// or deleted and edges are removed. The zero value is ready for Compute.
type SSA struct {
	alias       *alias.Analysis
	definitions []definition // by Version
	blocks      []span

	walk    int32
	pending []Version
}

// Compute numbers the versions of f.
func (m *SSA) Compute(f *ir.Func, analysis *alias.Analysis) {
	m.alias, m.walk = analysis, 0
	m.definitions = append(m.definitions[:0], definition{})
	m.blocks = buffer.Zeroed(m.blocks, len(f.Blocks))
	for i := range m.blocks {
		m.blocks[i].end = unknown
	}
	for _, id := range f.Graph().ReversePostorder() {
		b := f.Blocks[id]
		start := m.merge(b)
		current, firstWrite := start, Version(len(m.definitions))
		for _, in := range b.Instrs {
			if in.Op.Info().Has(ir.WritesMemory) {
				current = m.define(definition{write: in, previous: current})
			}
		}
		m.blocks[id] = span{start, current, firstWrite}
	}
}

// merge returns the version on entry to b. A loop's header gets a phi whether it needs one or not.
func (m *SSA) merge(b *ir.Block) Version {
	if len(b.Preds) == 0 {
		return 0
	}
	common := m.AtEnd(b.Pred(0))
	for _, e := range b.Preds[1:] {
		if m.AtEnd(e.Block) != common {
			return m.define(definition{join: b})
		}
	}
	return common
}

func (m *SSA) define(d definition) Version {
	m.definitions = buffer.Push(m.definitions, d)
	return Version(len(m.definitions) - 1)
}

// AtStart returns the version on entry to b.
func (m *SSA) AtStart(b *ir.Block) Version { return m.blocks[b.ID].start }

// AtEnd returns the version when b is left.
func (m *SSA) AtEnd(b *ir.Block) Version { return m.blocks[b.ID].end }

// A Cursor follows the version through a block.
type Cursor struct {
	Version
	Block *ir.Block
	ssa   *SSA
	next  Version // what the block's next write makes, if it has another
}

// Enter returns a cursor at the start of b.
func (m *SSA) Enter(b *ir.Block) Cursor {
	return Cursor{m.AtStart(b), b, m, m.blocks[b.ID].firstWrite}
}

// Pass moves the cursor past in. It must be shown each of the block's writes, in order.
func (c *Cursor) Pass(in *ir.Instr) {
	if definitions := c.ssa.definitions; int(c.next) < len(definitions) && definitions[c.next].write == in {
		c.Version = c.next
		c.next++
	}
}

// maxSteps bounds one walk, and so keeps compile time linear. It is enough for the writes of most
// loops, and a value kept for longer would seldom stay in a register.
const maxSteps = 80

// AnyWrite reports whether some write between two points matters, or there are too many to tell.
// The point that has the older version must dominate the one that has the newer.
func (m *SSA) AnyWrite(older, newer Version, matters func(write *ir.Instr) bool) bool {
	m.walk++
	m.definitions[older].walk = m.walk
	m.pending = append(m.pending[:0], newer)
	for i := 0; i < len(m.pending); i++ {
		d := &m.definitions[m.pending[i]]
		switch {
		case d.walk == m.walk:
		case d.join != nil && len(m.pending)+len(d.join.Preds) <= maxSteps:
			for _, e := range d.join.Preds {
				m.pending = append(m.pending, m.AtEnd(e.Block))
			}
		case d.write != nil && len(m.pending) < maxSteps && !matters(d.write):
			m.pending = append(m.pending, d.previous)
		default:
			return true
		}
		d.walk = m.walk
	}
	return false
}

// MayChange reports whether l may be written between two points, as for AnyWrite.
func (m *SSA) MayChange(l alias.Location, older, newer Version) bool {
	if older == newer || m.alias.IsReadOnly(l.Base) {
		return false
	}
	return m.AnyWrite(older, newer, func(write *ir.Instr) bool { return m.alias.MayWrite(write, l) })
}
