package regalloc

// This file measures register pressure: how many values are live at once, beside how many
// registers could hold them there. Machine registers that are in use lower that limit, and so do
// an instruction's clobbers; at a call it is the number of registers that the call preserves.

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
)

type pressure struct {
	*code
	// excess has for each block and class the most values by which any point is over its limit.
	excess   [][ir.NumClasses]int32
	exceeded [ir.NumClasses]bool

	// unwanted are registers that calls preserve, but that are not worth saving on entry.
	unwanted ir.RegSet

	liveVars cfg.SparseSet
	counts   [ir.NumClasses]int32
	fixed    ir.RegSet // the machine registers that are live
}

// lostAt returns the registers that cannot carry a value across in.
func (p *pressure) lostAt(in *ir.Instr) ir.RegSet {
	lost := p.f.Clobbers(in)
	if p.unwanted != 0 && p.returningCall(in) {
		lost |= p.unwanted
	}
	return lost
}

// limit returns how many registers of the class are not among those that are taken.
func (c *code) limit(class ir.Class, taken ir.RegSet) int32 {
	return int32((c.palettes[class].set &^ taken).Len())
}

func (p *pressure) measure(c *code, unwanted ir.RegSet) {
	p.code, p.unwanted = c, unwanted
	p.analyze()
	p.excess, p.exceeded = ir.Zeroed(p.excess, len(p.f.Blocks)), [ir.NumClasses]bool{}
	p.liveVars.Reset(len(p.vars))
	for _, b := range p.f.Blocks {
		if !p.surelyFits(b) {
			p.measureBlock(b)
		}
	}
}

// surelyFits reports whether b would fit even if nothing in it ever died.
func (p *pressure) surelyFits(b *ir.Block) bool {
	count := len(p.live.In(b.ID)) + len(b.Phis)
	room := int(min(p.limit(ir.IntClass, 0), p.limit(ir.FloatClass, 0)))
	for _, in := range b.Instrs {
		if in.Dst != ir.None {
			count++
		}
		if count > room || p.f.Clobbers(in) != 0 {
			return false
		}
	}
	return b.ID != 0 // the entry starts with machine registers live
}

func (p *pressure) measureBlock(b *ir.Block) {
	all := [...]int32{p.limit(ir.IntClass, 0), p.limit(ir.FloatClass, 0)}
	p.liveVars.Clear()
	p.counts, p.fixed = [ir.NumClasses]int32{}, 0
	for _, v := range p.live.Out(b.ID) {
		p.makeLive(ir.Value(v))
	}
	for _, in := range slices.Backward(b.Instrs) {
		// Just after in, its result needs a register too, and so do the arguments that a tie
		// keeps from that one.
		p.makeLive(in.Dst)
		if p.hasOpenTie(in) {
			for _, arg := range p.argsKeptFromDst(in) {
				if arg != in.Args[0] {
					p.makeLive(arg)
				}
			}
		}
		lost := p.lostAt(in)
		if p.fixed|lost != 0 || p.counts[ir.IntClass] > all[ir.IntClass] || p.counts[ir.FloatClass] > all[ir.FloatClass] {
			p.note(b, lost)
		}
		if p.fixed &^= lost; in.Dst.IsReg() {
			p.fixed &^= ir.Regs(in.Dst.Reg())
		} else if p.liveVars.Remove(int32(in.Dst)) {
			p.counts[p.f.Type(in.Dst).Class()]--
		}
		for _, arg := range in.Args {
			p.makeLive(arg)
		}
	}
	p.note(b, 0)
}

func (p *pressure) makeLive(v ir.Value) {
	if v.IsVirtual() {
		if p.liveVars.Add(int32(v)) {
			p.counts[p.f.Type(v).Class()]++
		}
	} else if v.IsReg() {
		p.fixed |= 1 << v.Reg()
	}
}

func (p *pressure) note(b *ir.Block, lost ir.RegSet) {
	for class, count := range p.counts {
		if excess := count - p.limit(ir.Class(class), p.fixed|lost); excess > p.excess[b.ID][class] {
			p.excess[b.ID][class], p.exceeded[class] = excess, true
		}
	}
}
