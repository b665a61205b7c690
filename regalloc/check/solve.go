package check

// This file is the dataflow analysis. A state gives each cell a symbol, and a place holds a value
// when the two have the same one. So a state is a partition of the cells, in space proportional
// to their number, and where paths join, two cells stay together only if they were together on
// both (Kildall 1973). States only lose facts on the way to the fixed point, so a read that fails
// in any round is a fault.

import (
	"slices"

	"example.com/minic/ir"
)

// A symbol names an unknown number. Those of constants are negative, and equal to their cells.
type symbol int32

type content struct {
	symbol symbol // zero: nothing that matters
	// In a place, width is the number of bytes that are right, and cut says that there were more.
	// In a value, it is the number of bytes that matter.
	width uint8
	cut   bool
}

type fact struct {
	cell cell
	content
}

type solver struct {
	contents []content // the state at the current step, by cell
	filled   []cell    // the cells that have a symbol
	symbols  symbol    // the highest in use

	states     [][]fact // at the start of each block, values before places; nil until it is reached
	facts      []fact   // the states' memory
	stale      []bool
	saved      []fact
	generation int32
	pairings   []pairing            // by symbol, offset by the number of constants
	splits     map[[2]symbol]symbol // the same for a symbol's second and later partners
	joints     symbol               // the highest in the state being met
}

func (c *Checker) solve() {
	blocks := c.after.Blocks
	c.contents = ir.Zeroed(c.contents, int(c.slotCell(int32(len(c.after.Slots)))))
	c.states, c.stale = ir.Zeroed(c.states, len(blocks)), ir.Zeroed(c.stale, len(blocks))
	c.filled, c.facts, c.symbols = c.filled[:0], c.facts[:0], 0
	c.enterFunction()
	c.stale[0] = true
	for again := true; again; {
		again = false
		for _, id := range c.after.Graph().ReversePostorder() {
			if !c.stale[id] {
				continue
			}
			again, c.stale[id] = true, false
			if id != 0 {
				c.load(c.states[id])
			}
			if !c.run(blocks[id]) {
				return
			}
			for i := range blocks[id].Succs {
				c.follow(blocks[id], i)
			}
		}
	}
}

// enterFunction makes the first state. A variable that may be read before it is set has no
// particular value, so it is equal to whatever its register or slot held on entry. So is a
// parameter that was spilled, which arrives in its slot.
func (c *Checker) enterFunction() {
	var unset []cell
	for _, id := range c.liveness.In(0) {
		v := ir.Value(id)
		if v.IsReg() {
			c.define(cell(v), c.registerCell(v.Reg()), wholeRegister)
		} else if i := slices.Index(c.before.Params, v); i >= 0 && c.hasRegister(c.after.Params[i]) {
			c.define(cell(v), c.place(c.after.Entry().Instrs[0], c.after.Params[i]), c.widthOf(v))
		} else {
			unset = append(unset, cell(v))
		}
	}
	if len(unset) == 0 {
		return
	}
	junk := content{symbol: c.newSymbol(), width: wholeRegister}
	for place := c.registerCell(0); int(place) < len(c.contents); place++ {
		if c.contents[place].symbol == 0 {
			c.set(place, junk)
		}
	}
	for _, v := range unset {
		found := junk
		if home := c.homes[v]; home != nothing {
			found = c.contents[home]
		}
		c.set(v, content{symbol: found.symbol})
	}
}

func (c *Checker) hasRegister(v ir.Value) bool {
	_, given := c.registerOf(v)
	return given
}

func (c *Checker) newSymbol() symbol {
	c.symbols++
	return c.symbols
}

func (c *Checker) contentOf(x cell) content {
	if x < 0 {
		return content{symbol: symbol(x), width: c.constants[-x-1].width}
	}
	return c.contents[x]
}

func (c *Checker) set(x cell, to content) {
	if c.contents[x].symbol == 0 {
		c.filled = append(c.filled, x)
	}
	c.contents[x] = to
}

func (c *Checker) define(value, place cell, width uint8) {
	c.set(value, content{symbol: c.newSymbol(), width: width})
	c.set(place, c.contents[value])
}

// run takes the state through b, and reports whether every read found its value.
func (c *Checker) run(b *ir.Block) bool {
	for i := c.segments[b.ID].start; i < c.segments[b.ID].end; i++ {
		switch s := &c.steps[i]; s.kind {
		case assign:
			c.set(s.to, c.assigned(s.from, s.width))
		case move:
			c.set(s.to, c.moved(s.from, s.width))
		case define:
			c.define(s.to, s.from, s.width)
		case clobber:
			for r := range ir.RegSet(s.from).All() {
				c.define(cell(r.Value()), c.registerCell(r), wholeRegister)
			}
		case read:
			if !c.holds(s.from, s.to) {
				c.reportRead(b, i, s.to, s.from)
				return false
			}
		case readUnordered:
			if value, place, found := c.mismatch(c.groups[s.from]); found {
				c.reportRead(b, i, value, place)
				return false
			}
		}
	}
	return true
}

func (c *Checker) assigned(from cell, width uint8) content {
	source := c.contentOf(from)
	return content{symbol: source.symbol, width: min(source.width, width)}
}

func (c *Checker) moved(from cell, width uint8) content {
	source := c.contentOf(from)
	switch {
	case source.symbol == 0, width > source.width && c.isSlot(from): // the rest of the slot was never written
		return content{symbol: c.newSymbol(), width: width}
	case width < source.width:
		source.width, source.cut = width, true
	case !source.cut:
		source.width = width
	}
	return source
}

func (c *Checker) holds(place, value cell) bool {
	has, wanted := c.contentOf(place), c.contentOf(value)
	return has.symbol == wanted.symbol && has.symbol != 0 && (!has.cut || has.width >= wanted.width)
}

// mismatch looks for a value of g that is in none of its places, and a place that holds none of its values.
func (c *Checker) mismatch(g group) (value, place cell, found bool) {
	for _, v := range g.values {
		if !slices.ContainsFunc(g.places, func(p cell) bool { return c.holds(p, v) }) {
			value = v
		}
	}
	for _, p := range g.places {
		// Folding may bring in a constant: "test x, x" becomes "compare slot, 0".
		if p > 0 && !slices.ContainsFunc(g.values, func(v cell) bool { return c.holds(p, v) }) {
			place = p
		}
	}
	switch {
	case value == nothing && place == nothing:
		return nothing, nothing, false
	case value == nothing:
		value = g.values[min(slices.Index(g.places, place), len(g.values)-1)]
	case place == nothing:
		place = g.places[min(slices.Index(g.values, value), len(g.places)-1)]
	}
	return value, place, true
}

func (c *Checker) load(state []fact) {
	for _, x := range c.filled {
		c.contents[x] = content{}
	}
	c.filled, c.symbols = c.filled[:0], 0
	for _, known := range state {
		c.symbols = max(c.symbols, known.symbol)
		c.set(known.cell, known.content)
	}
}
