package check

// This file carries a state along an edge: it runs the phis, forgets what is dead, and meets the
// rest with what other edges have brought. Each takes time in proportion to what is live there.

import (
	"example.com/minic/cfg"
	"example.com/minic/ir"
)

// A pairing records the symbol that a state's symbol has become in the state being written.
type pairing struct {
	generation   int32
	other, fresh symbol
}

// follow passes the state at the end of b on to its successor number i.
func (c *Checker) follow(b *ir.Block, i int) {
	phis, arg := c.phisOn(b, i)
	c.saved = c.saved[:0]
	for _, phi := range phis {
		c.saved = append(c.saved, fact{cell(phi.Dst), c.assigned(c.value(phi.Args[arg]), c.widthOf(phi.Dst))})
	}
	c.exchangeSaved()
	c.generation++
	if need := len(c.constants) + int(c.symbols) + len(c.states[b.Succ(i).ID]) + 1; need > len(c.pairings) {
		c.pairings = make([]pairing, 2*need)
	}
	if id := b.Succ(i).ID; c.states[id] == nil {
		c.states[id], c.stale[id] = c.capture(id), true
	} else if state, changed := c.meet(c.states[id]); changed {
		c.states[id], c.stale[id] = state, true
	}
	c.exchangeSaved()
}

// exchangeSaved runs the phis all at once. A second call undoes it, for the next edge.
func (c *Checker) exchangeSaved() {
	for i := range c.saved {
		phi := &c.saved[i]
		phi.content, c.contents[phi.cell] = c.contents[phi.cell], phi.content
	}
}

func (c *Checker) pairing(s symbol) *pairing { return &c.pairings[int(s)+len(c.constants)] }

// capture returns the current state, cut down to the values that are live at the start of the
// block and the places that hold them, with its symbols numbered from 1.
func (c *Checker) capture(block cfg.Node) []fact {
	target := c.segments[block].original
	live, slots := c.liveness.In(target.ID), c.liveSlots.In(block)
	if need := len(live) + len(target.Phis) + ir.MaxRegs + len(slots); need > cap(c.facts)-len(c.facts) {
		c.facts = make([]fact, 0, max(need, min(2*cap(c.facts), 1<<18)))
	}
	start, count := len(c.facts), symbol(0)
	keep := func(x cell) {
		has := c.contents[x]
		if has.symbol == 0 {
			return
		}
		p := c.pairing(has.symbol)
		if p.generation != c.generation {
			if !c.isValue(x) {
				return
			}
			p.generation, p.fresh = c.generation, has.symbol
			if has.symbol > 0 {
				count++
				p.fresh = count
			}
		}
		has.symbol = p.fresh
		c.facts = append(c.facts, fact{x, has})
	}
	for _, v := range live {
		keep(cell(v))
	}
	for _, phi := range target.Phis {
		keep(cell(phi.Dst))
	}
	for r := range c.after.Machine.Regs {
		keep(c.registerCell(ir.Reg(r)))
	}
	for _, slot := range slots {
		keep(c.slotCell(slot))
	}
	return c.facts[start:len(c.facts):len(c.facts)]
}

// meet keeps of state, in place, what also holds in the current one.
func (c *Checker) meet(state []fact) (kept []fact, changed bool) {
	c.splits, c.joints = nil, 0
	kept = state[:0]
	for _, old := range state {
		now := c.contents[old.cell]
		joint := c.jointSymbol(old.symbol, now.symbol, c.isValue(old.cell))
		if joint == 0 {
			changed = true
			continue
		}
		met := meetWidths(old.content, now)
		changed = changed || met != old.content || old.symbol < 0 && joint > 0
		met.symbol = joint
		kept = append(kept, fact{old.cell, met})
	}
	return kept, changed || c.splits != nil
}

// jointSymbol returns the symbol of the cells that have old on one path and now on the other.
// Only a value makes a new one: a place that shares its symbol with no value is forgotten.
func (c *Checker) jointSymbol(old, now symbol, isValue bool) symbol {
	first, both := c.pairing(old), [2]symbol{old, now}
	seen := first.generation == c.generation
	switch {
	case now == 0:
		return 0
	case old < 0 && old == now:
		return old
	case seen && first.other == now:
		return first.fresh
	case !isValue || c.splits[both] != 0:
		return c.splits[both]
	}
	c.joints++
	switch {
	case !seen:
		*first = pairing{c.generation, now, c.joints}
	case c.splits == nil:
		c.splits = map[[2]symbol]symbol{both: c.joints}
	default:
		c.splits[both] = c.joints
	}
	return c.joints
}

// meetWidths returns a, with the width that can be relied on when it may also be b.
func meetWidths(a, b content) content {
	switch {
	case !a.cut && !b.cut:
		a.width = max(a.width, b.width)
	case b.cut && (!a.cut || b.width < a.width):
		a.width, a.cut = b.width, true
	}
	return a
}
