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
// comes from a phi or another block, and so is likely to be wanted back in the same register.
// This runs after splitting, and ends SSA form. Liveness between blocks is unchanged.

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/regalloc/internal/code"
)

// namer gives one name to variables that can share a register with no test.
type namer struct {
	*code.Code
	names []ir.Value // by variable: the one that replaces it, or None

	// By variable, for the block in hand.
	lastUse []*ir.Instr // nil if it is live out
	fixed   []bool      // it is live out or copied, so that its register matters to others

	webs webSet
}

func (n *namer) joinChains(c *code.Code) {
	c.Analyze()
	n.Code, n.names = c, ir.Zeroed(n.names, len(c.Vars))
	n.lastUse, n.fixed = ir.Zeroed(n.lastUse, len(c.Vars)), ir.Zeroed(n.fixed, len(c.Vars))
	for _, b := range c.F.Blocks {
		if !slices.ContainsFunc(b.Instrs, c.HasOpenTie) {
			continue
		}
		n.findLastUses(b)
		for _, in := range b.Instrs {
			if rename(in, n.names); c.HasOpenTie(in) {
				n.continueChain(b, in)
			}
		}
	}
	for class, list := range c.Variables {
		c.Variables[class] = slices.DeleteFunc(list, func(v ir.Value) bool { return n.names[v] != ir.None })
	}
}

func (n *namer) findLastUses(b *ir.Block) {
	for _, in := range b.Instrs {
		for _, arg := range in.Args {
			if arg.IsVirtual() {
				n.lastUse[arg], n.fixed[arg] = in, n.fixed[arg] || in.Op == ir.Copy
			}
		}
	}
	for _, v := range n.Live.Out(b.ID) {
		n.lastUse[v], n.fixed[v] = nil, true
	}
}

func (n *namer) continueChain(b *ir.Block, in *ir.Instr) {
	const livesOn, dies, diesAnchored = 0, 1, 2
	claim := func(arg ir.Value) int {
		if !arg.IsVirtual() || n.lastUse[arg] != in {
			return livesOn
		} else if about := &n.Vars[arg]; about.Block == b.ID && about.Def != nil && about.Def.Op != ir.Phi {
			return dies
		}
		return diesAnchored
	}
	first, second := claim(in.Args[0]), livesOn
	if n.CanSwap(in) {
		if second = claim(in.Args[1]); second > first {
			n.F.Commute(in)
			first, second = second, first
		}
	}
	dst, arg := in.Dst, in.Args[0]
	if first != livesOn && second != diesAnchored && dst.IsVirtual() && !n.fixed[dst] && n.F.Type(dst) == n.F.Type(arg) {
		n.F.InheritName(arg, dst)
		n.Reassign(arg)
		in.Dst, n.names[dst], n.lastUse[arg] = arg, arg, n.lastUse[dst]
		n.Costs[arg] += n.Costs[dst]
	}
}
