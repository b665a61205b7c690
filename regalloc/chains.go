package regalloc

// This file coalesces the ties that need no test. Where a tied instruction's argument dies, and its
// result dies in the same block, the result simply continues the argument's live range. Giving them
// one name raises the pressure nowhere, and nearly halves the graph:
//
//	t = a * b              t = a * b
//	u = t + c       =>     t = t + c
//	store u                store t
//
// A commutative instruction could continue either argument. It takes the one that is anchored: that
// comes from a phi, a machine register or another block, and so is likely to be wanted back in the
// same register. This runs after splitting, and ends SSA form. Liveness between blocks is unchanged.

import (
	"slices"

	"example.com/minic/ir"
)

type chainer struct {
	*code
	links []link
	dying []uint8 // by position in the block in hand: a bit for each of the first two arguments
}

// link describes a variable within one block. Each mark holds the block's ID plus one.
type link struct {
	live  int32 // mark: it is live below the point that the backward walk has reached
	fixed int32 // mark: it is live out or copied, so that its register matters to others
	loose int32 // mark: it is defined here and not anchored
	name  ir.Value
}

func (ch *chainer) joinChains(c *code) {
	c.analyze()
	ch.code, ch.links = c, ir.Zeroed(ch.links, len(c.vars))
	for _, b := range c.f.Blocks {
		if ch.findDeaths(b) {
			ch.joinInBlock(b)
		}
	}
	for class, list := range c.variables {
		c.variables[class] = slices.DeleteFunc(list, func(v ir.Value) bool { return ch.links[v].name != ir.None })
	}
}

// findDeaths fills in ch.dying, and reports whether b has ties.
func (ch *chainer) findDeaths(b *ir.Block) bool {
	if !slices.ContainsFunc(b.Instrs, ch.hasOpenTie) {
		return false
	}
	mark := b.ID + 1
	for _, v := range ch.live.Out(b.ID) {
		ch.links[v].live, ch.links[v].fixed = mark, mark
	}
	ch.dying = ir.Zeroed(ch.dying, len(b.Instrs))
	for i, in := range slices.Backward(b.Instrs) {
		for j, arg := range in.Args {
			if arg.IsVirtual() && ch.links[arg].live != mark {
				ch.links[arg].live = mark
				ch.dying[i] |= 1 << j
			}
		}
		if in.Op == ir.Copy && in.Args[0].IsVirtual() {
			ch.links[in.Args[0]].fixed = mark
		}
	}
	return true
}

func (ch *chainer) joinInBlock(b *ir.Block) {
	mark := b.ID + 1
	for i, in := range b.Instrs {
		for j, arg := range in.Args {
			if arg.IsVirtual() && ch.links[arg].name != ir.None {
				in.Args[j] = ch.links[arg].name
			}
		}
		if !in.Dst.IsVirtual() {
			continue
		}
		anchored := in.Op == ir.Copy && in.Args[0].IsVar()
		if ch.hasOpenTie(in) {
			anchored = ch.continueChain(in, ch.dying[i], mark)
		}
		if !anchored {
			ch.links[in.Dst].loose = mark
		}
	}
}

// continueChain reports whether in's result is anchored.
func (ch *chainer) continueChain(in *ir.Instr, dying uint8, mark int32) bool {
	// An argument's claim is 0 if it lives on, 1 if it dies, and 2 if it is anchored too.
	claim := func(j int) int {
		if dying>>j&1 == 0 {
			return 0
		} else if ch.links[in.Args[j]].loose == mark {
			return 1
		}
		return 2
	}
	first, second := claim(0), 0
	if ch.canSwap(in) {
		if second = claim(1); second > first {
			ch.f.Commute(in)
			first, second = second, first
		}
	}
	dst, arg := in.Dst, in.Args[0]
	if first > 0 && second < 2 && ch.links[dst].fixed != mark && ch.mayContinue(arg, dst) {
		ch.f.InheritName(arg, dst)
		in.Dst, ch.links[dst].name = arg, arg
		ch.costs[arg] += ch.costs[dst]
		ch.vars[arg].origin, ch.vars[arg].reassigned = ir.None, true
	}
	return first == 2
}

// mayContinue reports whether arg can take on dst's value. It cannot if it has a place in memory,
// which other names of its old value may still read; and a web's name is needed elsewhere.
func (ch *chainer) mayContinue(arg, dst ir.Value) bool {
	return ch.f.Type(dst) == ch.f.Type(arg) && ch.vars[arg].memory == ir.None && !ch.vars[dst].isWeb && !ch.vars[arg].isWeb
}
