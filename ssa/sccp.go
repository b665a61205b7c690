package ssa

// Sparse conditional constant propagation (Wegman and Zadeck 1991) assumes that every value
// is constant and every edge untaken until shown otherwise. That finds the constants which
// value numbering misses because they go round a loop:
//
//	x = 1
//	loop: if x != 1 then x = 2; goto loop     x is always 1

import (
	"example.com/minic/cfg"
	"example.com/minic/ir"
	"example.com/minic/ssa/fold"
)

// A variable's state is None while nothing reaches it, then a constant, and at last varying.
const varying = ir.FirstVirtual

type propagation struct {
	f         *ir.Func
	state     []ir.Value
	firstUse  []int32 // for each variable, the head of its list in uses
	uses      []use
	reached   []bool  // by block
	firstEdge []int32 // for each block, where its predecessors start in taken
	taken     []bool
	changed   []ir.Value
	opened    []*ir.Block
}

type use struct {
	instr      *ir.Instr
	block, arg int32
	next       int32
}

// PropagateConstants replaces each variable that is always the same by that constant.
func (o *Optimizer) PropagateConstants(f *ir.Func) {
	if f.Symbol.Library || IsHuge(f) || len(f.Loops().Loops()) == 0 || !o.hasUnsettledPhi(f) {
		return
	}
	p := &o.sccp
	p.reset(f)
	p.solve()
	o.substitutes.reset(f)
	found := false
	for v, state := range p.state {
		if state.IsConst() {
			o.substitutes[v], found = state, true
		}
	}
	if found {
		o.substitutes.applyEverywhere(f)
		o.Changed()
	}
}

// hasUnsettledPhi reports whether some loop starts a variable at a constant and does not plainly step it.
func (o *Optimizer) hasUnsettledPhi(f *ir.Func) bool {
	o.Index(f)
	for _, loop := range f.Loops().Loops() {
		for _, phi := range f.Blocks[loop.Header].Phis {
			constant, stepped := false, false
			for _, arg := range phi.Args {
				x, isSum := ir.None, o.Defs.Match(arg, ir.Add)
				if isSum != nil {
					x = isSum.Args[0]
				}
				constant, stepped = constant || arg.IsConst(), stepped || x == phi.Dst
			}
			if constant && !stepped {
				return true
			}
		}
	}
	return false
}

func (p *propagation) reset(f *ir.Func) {
	p.f = f
	p.state, p.firstUse = ir.Zeroed(p.state, f.NumVars()), ir.Zeroed(p.firstUse, f.NumVars())
	p.reached, p.firstEdge = ir.Zeroed(p.reached, len(f.Blocks)), ir.Zeroed(p.firstEdge, len(f.Blocks))
	p.uses = append(p.uses[:0], use{})
	edges := 0
	for _, b := range f.Blocks {
		p.firstEdge[b.ID] = int32(edges)
		edges += len(b.Preds)
		for _, list := range [...][]*ir.Instr{b.Phis, b.Instrs} {
			for _, in := range list {
				for i, arg := range in.Args {
					if arg.IsVar() {
						p.uses = cfg.Push(p.uses, use{in, b.ID, int32(i), p.firstUse[arg]})
						p.firstUse[arg] = int32(len(p.uses) - 1)
					}
				}
			}
		}
	}
	p.taken = ir.Zeroed(p.taken, edges)
	for _, param := range f.Params {
		p.state[param] = varying
	}
}

func (p *propagation) solve() {
	p.opened = append(p.opened[:0], p.f.Entry())
	for len(p.opened)+len(p.changed) > 0 {
		if last := len(p.changed) - 1; last >= 0 {
			v := p.changed[last]
			p.changed = p.changed[:last]
			p.visitUses(v)
			continue
		}
		b := p.opened[len(p.opened)-1]
		p.opened = p.opened[:len(p.opened)-1]
		if !p.reached[b.ID] {
			p.reached[b.ID] = true
			for _, in := range b.Instrs {
				p.visit(b, in)
			}
		}
	}
}

func (p *propagation) visitUses(v ir.Value) {
	for i := p.firstUse[v]; i != 0; i = p.uses[i].next {
		switch u := p.uses[i]; {
		case u.instr.Op == ir.Phi && p.taken[p.firstEdge[u.block]+u.arg]:
			p.lower(u.instr.Dst, p.state[v])
		case u.instr.Op != ir.Phi && p.reached[u.block]:
			p.visit(p.f.Blocks[u.block], u.instr)
		}
	}
}

func (p *propagation) stateOf(v ir.Value) ir.Value {
	if v.IsConst() {
		return v
	}
	return p.state[v]
}

// lower merges one more possibility into v's state.
func (p *propagation) lower(v, state ir.Value) {
	old := p.state[v]
	if v == ir.None || state == ir.None || old == state || old == varying {
		return
	}
	if old != ir.None {
		state = varying
	}
	p.state[v] = state
	p.changed = append(p.changed, v)
}

func (p *propagation) visit(b *ir.Block, in *ir.Instr) {
	if !in.Op.Info().Has(ir.Terminator) {
		if p.state[in.Dst] != varying {
			p.lower(in.Dst, p.evaluate(in))
		}
		return
	}
	switch in.Op {
	case ir.Branch:
		if holds, decided := p.decide(in); decided {
			p.take(b.Succs[branchSucc(holds)])
			return
		}
	case ir.Switch, ir.JumpTable:
		if n, ok := p.f.IntValue(p.stateOf(in.Args[0])); ok {
			p.take(b.Succs[switchSucc(in, n)])
			return
		}
	}
	for _, e := range b.Succs {
		p.take(e)
	}
}

func (p *propagation) decide(in *ir.Instr) (holds, decided bool) {
	return fold.Decide(p.f, in.Cond, p.stateOf(in.Args[0]), p.stateOf(in.Args[1]))
}

// evaluate needs no case for arguments that nothing reaches: their definitions dominate in.
func (p *propagation) evaluate(in *ir.Instr) ir.Value {
	result := ir.None
	switch {
	case in.Op == ir.Copy:
		result = p.stateOf(in.Args[0])
	case in.Op == ir.Compare || in.Op == ir.Select:
		if holds, decided := p.decide(in); decided && in.Op == ir.Select {
			result = p.stateOf(in.Args[2+branchSucc(holds)])
		} else if decided {
			result = p.f.Int(ir.I32, int64(1-branchSucc(holds)))
		}
	case in.Op >= ir.Add && in.Op <= ir.Bitcast:
		result = fold.Constant(p.f, in, p.stateOf(in.Args[0]), p.stateOf(in.Args[len(in.Args)-1]))
	}
	if result == ir.None {
		return varying
	}
	return result
}

func (p *propagation) take(e ir.Edge) {
	if taken := &p.taken[p.firstEdge[e.Block.ID]+e.Index]; !*taken {
		*taken = true
		for _, phi := range e.Block.Phis {
			p.lower(phi.Dst, p.stateOf(phi.Args[e.Index]))
		}
		p.opened = append(p.opened, e.Block)
	}
}
