package loop

// Register promotion (Cooper and Lu 1997) keeps a memory cell in a variable while a loop runs, if
// the loop stores to it at an invariant address and can reach it in no other way.
//
//	                                  t = load @total
//	loop: x = load @total             loop: t = t + i
//	      store @total, x + i   =>          if … goto loop
//	      if … goto loop              store @total, t
//
// It never adds a store that the source would not make, since another thread may own the cell
// then. If the loop might not have stored, its stores stay, and only its loads go.

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/alias"
	"example.com/minic/ssa/internal/flow"
	"example.com/minic/ssa/internal/fold"
	"example.com/minic/ssa/internal/pass"
)

const (
	maxPromotedCells = 6   // in one loop, as each takes a register
	maxAccesses      = 200 // in a loop, where each store is checked against each access
	maxExits         = 8   // each gets a store for each cell
	// minUses is how often a cell must be used each time that the loop runs, to pay for the load and store around it.
	minUses = 2
)

// PromoteCells takes outer loops first, so that a cell leaves as many as it can.
func (o *Optimizer) PromoteCells(f *ir.Func) {
	loops := o.findLoops(f)
	if len(loops) == 0 {
		return
	}
	o.Analyze(f)
	var p promotion
	for i := range slices.Backward(loops) {
		p.loop = &loops[i]
		p.promoteCells()
	}
	if p.any {
		flow.Place(f, p.writeBacks)
		o.Repair(f)
	}
}

type promotion struct {
	*loop
	exits      []ir.Edge // of the loop, as in a block's Preds
	writeBacks []flow.Placement
	any        bool
}

func (p *promotion) promoteCells() {
	p.survey()
	if len(p.accesses) > maxAccesses || len(p.exits) > maxExits || len(p.exits) == 0 {
		return
	}
	promoted := 0
	for _, a := range p.accesses {
		isCandidate := a.Op == ir.Store && p.IsInvariant(a.Args[0]) && p.isSameCell(a.Instr, a.Instr)
		if isCandidate && promoted < maxPromotedCells && p.tryCell(a.Instr) {
			promoted++
			p.any = true
		}
	}
}

// survey lists the loop's accesses and exits.
func (p *promotion) survey() {
	p.accesses, p.exits = p.accesses[:0], p.exits[:0]
	for b := range p.Blocks {
		for _, in := range b.Instrs {
			if in.Op.Info().Has(ir.ReadsMemory | ir.WritesMemory) {
				p.accesses = append(p.accesses, access{in, b})
			}
		}
		for i, e := range b.Succs {
			if p.IsExit(e) {
				p.exits = append(p.exits, ir.Edge{Block: b, Index: int32(i)})
			}
		}
	}
}

func (p *promotion) isSameCell(in, store *ir.Instr) bool {
	return isPlainAccess(in) && in.Args[0] == store.Args[0] && in.Imm == store.Imm && p.holdsSameValue(in, store)
}

// tryCell promotes the cell that store writes, if that is safe and pays.
func (p *promotion) tryCell(store *ir.Instr) bool {
	cell := alias.Accessed(store)
	var loads, stores float64
	for _, a := range p.accesses {
		switch {
		case !p.isSameCell(a.Instr, store):
			if p.Alias.MayRead(a.Instr, cell) || p.Alias.MayWrite(a.Instr, cell) {
				return false
			}
		case a.Op == ir.Load:
			loads += p.frequency(a.block)
		default:
			stores += p.frequency(a.block)
		}
	}
	enough, isReadable := minUses*p.frequency(p.Preheader), pass.CanAlwaysRead(p.Func, store)
	switch {
	case p.Alias.IsReadOnly(cell.Base) || loads+stores < enough:
		return false
	case isReadable && (p.Alias.IsPrivate(cell.Base) || p.storesOnEveryWayOut(store)) || p.isCertainToStore(store):
		p.promote(p.Func.CloneInstr(store), true)
	case isReadable && loads >= enough:
		p.promote(p.Func.CloneInstr(store), false)
	default:
		return false
	}
	return true
}

// storesOnEveryWayOut reports whether no path from the header to an exit avoids a write to store's cell.
func (p *promotion) storesOnEveryWayOut(store *ir.Instr) bool {
	stores := func(in *ir.Instr) bool { return in.Op == ir.Store && p.isSameCell(in, store) }
	unwritten := []*ir.Block{p.Header} // the blocks that such a path has come to
	seen := map[*ir.Block]bool{p.Header: true}
	for i := 0; i < len(unwritten); i++ {
		if slices.ContainsFunc(unwritten[i].Instrs, stores) {
			continue
		}
		for _, e := range unwritten[i].Succs {
			if p.IsExit(e) {
				return false
			}
			if !seen[e.Block] {
				seen[e.Block] = true
				unwritten = append(unwritten, e.Block)
			}
		}
	}
	return true
}

// isCertainToStore reports whether the first trip writes store's cell, whatever happens. That also
// shows that the cell can be read before the loop.
func (p *promotion) isCertainToStore(store *ir.Instr) bool {
	for b, certain := range p.ownBlocks {
		for _, in := range b.Instrs {
			if !certain || p.mayStop(in) {
				break
			}
			if in.Op == ir.Store && p.isSameCell(in, store) {
				return true
			}
		}
	}
	return false
}

// promote rewrites the accesses to the cell of model, which is a copy of one of its stores.
// If sinkStores, those give way to one at each exit.
func (p *promotion) promote(model *ir.Instr, sinkStores bool) {
	f, t, name := p.Func, model.Type.Widened(), ""
	if sym := f.SymbolOf(model.Args[0]); sym != nil {
		name = sym.Name
	}
	held := f.NewVar(t, name)
	e := p.Write(f, p.Preheader, model.Pos)
	e.Assign(held, e.Load(model.Type, t, model.Args[0], model.Imm))
	e.InsertAtEnd()
	for _, a := range p.accesses {
		switch {
		case !p.isSameCell(a.Instr, model):
		case a.Op == ir.Load:
			p.readInstead(a.Instr, held)
		case sinkStores:
			fold.BecomeCopy(f, a.Instr, a.Args[1])
			a.Dst = held
		default:
			e = p.Write(f, a.block, a.Pos)
			e.Assign(held, a.Args[1])
			e.InsertBefore(a.Instr)
		}
	}
	if sinkStores {
		model.Args[1] = held
		for _, exit := range p.exits {
			p.writeBacks = append(p.writeBacks, flow.Placement{Edge: exit, Instr: f.CloneInstr(model)})
		}
	}
}
