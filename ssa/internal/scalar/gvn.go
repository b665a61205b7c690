package scalar

// Global value numbering walks the dominator tree once. Each instruction is simplified (see
// package fold) and then dropped if a dominating one computes the same. Loads take part (see
// loads.go), and a branch whose outcome is known becomes a jump.
//
//	a = x + 1                  a = x + 1
//	b = a * 1           =>     return a
//	c = 1 + x
//	if b == c goto same
//	...
//	same: return c

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/internal/buffer"
	"example.com/minic/ir"
	"example.com/minic/ssa/internal/flow"
	"example.com/minic/ssa/internal/memory"
)

type numbering struct {
	*Optimizer
	f          *ir.Func
	dominators *cfg.DomTree // from before any edge was removed, which keeps it true
	state      []blockState
	cursor     memory.Cursor
}

type blockState uint8

const (
	visited blockState = iota + 1
	dead
)

// numberValues removes redundant computations and folds constants.
func (o *Optimizer) numberValues(f *ir.Func) {
	o.AnalyzeMemory(f)
	o.contents.Reset(f)
	o.Emitter.Reset(f, &o.Defs)
	o.substitutes.reset(f)
	g := &o.gvn
	g.Optimizer, g.f, g.dominators = o, f, f.Dominators()
	g.state = buffer.Zeroed(g.state, len(f.Blocks))
	for _, id := range g.dominators.Preorder() {
		b := f.Blocks[id]
		if g.isDead(b) {
			g.state[id] = dead
			flow.KeepOnlySucc(f, b, flow.NoSucc)
			continue
		}
		o.Emitter.Enter(b)
		g.cursor = o.Memory.Enter(b)
		g.numberPhis(b)
		for i, in := range b.Instrs {
			o.substitutes.apply(in)
			g.numberInstr(b, i)
		}
		o.Emitter.ReplaceInstrs()
		g.state[id] = visited
	}
	f.RemoveUnreachable()
	g.finishPhis()
}

// isDead reports whether the edges removed so far have cut b off.
func (g *numbering) isDead(b *ir.Block) bool {
	if b.ID == 0 {
		return false
	}
	entered := slices.ContainsFunc(b.Preds, func(e ir.Edge) bool { return !g.dominators.Dominates(b.ID, e.Block.ID) })
	return !entered || g.state[g.dominators.Idom(b.ID)] == dead
}

func (g *numbering) numberPhis(b *ir.Block) {
	kept := b.Phis[:0]
	for _, phi := range b.Phis {
		g.substitutes.apply(phi)
		v := soleArgument(phi)
		if v == ir.None || v.IsVar() && g.state[g.Defs.Block(v)] != visited {
			v = equalPhi(phi, kept)
		}
		if v != ir.None {
			g.replace(phi, v)
			continue
		}
		g.Emitter.KeepPhi(b, phi)
		kept = append(kept, phi)
	}
	b.Phis = kept
}

// soleArgument returns the one value other than itself that phi merges, or None.
func soleArgument(phi *ir.Instr) ir.Value {
	sole := ir.None
	for _, arg := range phi.Args {
		if arg != sole && arg != phi.Dst {
			if sole != ir.None {
				return ir.None
			}
			sole = arg
		}
	}
	return sole
}

// maxPhisSearched keeps the search for an equal phi linear. Copies of one variable are neighbours.
const maxPhisSearched = 8

// equalPhi returns the result of a nearby phi with the same arguments, or None.
func equalPhi(phi *ir.Instr, others []*ir.Instr) ir.Value {
	for _, other := range others[max(len(others)-maxPhisSearched, 0):] {
		if slices.Equal(other.Args, phi.Args) {
			return other.Dst
		}
	}
	return ir.None
}

// finishPhis updates the arguments that come round loops, which may show a phi to be needless.
func (g *numbering) finishPhis() {
	removed := false
	for _, b := range slices.Backward(g.f.Blocks) {
		b.Phis = slices.DeleteFunc(b.Phis, func(phi *ir.Instr) bool {
			g.substitutes.apply(phi)
			v := soleArgument(phi)
			if v != ir.None {
				g.replace(phi, v)
				removed = true
			}
			return v != ir.None
		})
	}
	if removed {
		g.substitutes.applyEverywhere(g.f)
	}
}

// replace makes v stand for in's result, unless it is that result.
func (g *numbering) replace(in *ir.Instr, v ir.Value) {
	if v != in.Dst {
		g.substitutes[in.Dst] = v
		g.f.InheritName(v, in.Dst)
	}
}

// numberInstr adds to the emitter's list whatever is left of b's instruction number i.
func (g *numbering) numberInstr(b *ir.Block, i int) {
	in := b.Instrs[i]
	if in.Op == ir.Store && !in.Has(ir.Volatile) {
		g.numberStore(in)
		return
	}
	g.cursor.Pass(in)
	if in.Op == ir.Call {
		g.expandLibraryCall(in, b.Instrs[i+1])
	}
	switch {
	case in.Op >= ir.Copy && in.Op <= ir.Splat:
		g.replace(in, g.Emitter.Simplify(in))
	case in.Op == ir.HasVectors:
		g.replace(in, g.Emitter.Number(in))
	case in.Op == ir.Load && !in.Has(ir.Volatile):
		g.replace(in, g.numberLoad(in))
	case in.Op == ir.Call && in.Dst != ir.None && len(in.Aux.Signature.Results) == 1 && g.Alias.EffectsOf(in).IsPure():
		g.replace(in, g.Emitter.Number(in))
	default:
		g.decideTerminator(b, in)
		g.Emitter.Keep(in)
	}
}

func (g *numbering) decideTerminator(b *ir.Block, in *ir.Instr) {
	succ := flow.NoSucc
	switch in.Op {
	case ir.Branch:
		g.Emitter.Pos = in.Pos
		succ = branchSucc(g.Emitter.Condition(in))
	case ir.Switch, ir.JumpTable:
		succ = takenSucc(g.f, in, in.Args[0], ir.None)
	}
	if succ != flow.NoSucc {
		flow.KeepOnlySucc(g.f, b, succ)
	}
}
