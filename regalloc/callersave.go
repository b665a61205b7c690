package regalloc

// This file is a gentler way to spill, for a variable that found no callee-saved register. Splitting
// sees to it that no call has too many values across it, but values across different calls can
// still be too many where they meet. Such a variable is reloaded after each call that it crosses,
// and may then have a caller-saved register in between:
//
//	x = ...                   x = ...; spill slot, x
//	call f             =>     call f; x = reload slot
//	y = x + 1                 y = x + 1
//
// That ends SSA form for x, which the stages from here on do not need.

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
	"example.com/minic/regalloc/color"
)

// crossing is how often a variable is defined, and how often it is live across a call.
type crossing struct{ defs, calls float64 }

// cost is that of a reload after each call, and a store before each or else after the definition.
func (x crossing) cost() float64 { return x.calls + min(x.calls, x.defs) }

type callerSaver struct {
	*builder
	chosen, liveChosen cfg.SparseSet
}

// savesAroundCalls reports whether that is the cheaper way to spill the node.
func (b *builder) savesAroundCalls(n color.Node) bool {
	v, x := b.values[n], b.crossings[n]
	return x.calls > 0 && !b.vars[v].savedAroundCalls && !b.vars[v].unspillable && x.cost() < b.costs[v]
}

// save deals with those of the spilled variables that it suits, and returns the rest.
func (s *callerSaver) save(b *builder, spilled []ir.Value) []ir.Value {
	s.builder = b
	s.chosen.Reset(len(b.vars))
	s.liveChosen.Reset(len(b.vars))
	rest := slices.DeleteFunc(spilled, func(v ir.Value) bool {
		return b.savesAroundCalls(b.nodes[v]) && s.chosen.Add(int32(v))
	})
	if s.chosen.Len() == 0 {
		return rest
	}
	for _, v := range s.chosen.Members() {
		b.vars[v].savedAroundCalls = true
		b.memory(ir.Value(v)) // while it still has one definition
	}
	for _, block := range b.f.Blocks {
		s.saveInBlock(block)
	}
	return rest
}

// saveInBlock emits the block backwards, so as to know what is live at each call.
func (s *callerSaver) saveInBlock(block *ir.Block) {
	s.liveChosen.Clear()
	for _, v := range s.live.Out(block.ID) {
		s.makeChosenLive(ir.Value(v))
	}
	for _, in := range slices.Backward(block.Instrs) {
		s.liveChosen.Remove(int32(in.Dst))
		s.storeDefinition(in, block)
		var across []int32
		if s.returningCall(in) {
			across = s.liveChosen.Members()
		}
		for _, v := range across {
			v, place := ir.Value(v), s.memory(ir.Value(v))
			s.emit(s.load(v, place, s.f.Type(v), in.Pos))
			s.reportRewrite(s.loadKind(place), v, v, block, in)
		}
		s.emit(in)
		for _, v := range across {
			if x := s.crossings[s.nodes[v]]; x.calls < x.defs {
				s.storeChosen(ir.Value(v), block, in)
			}
		}
		for _, arg := range in.Args {
			s.makeChosenLive(arg)
		}
	}
	for _, phi := range block.Phis {
		s.storeDefinition(phi, block)
	}
	slices.Reverse(s.instrs)
	s.replaceInstrs(block)
}

func (s *callerSaver) makeChosenLive(v ir.Value) {
	if v.IsVirtual() && s.chosen.Has(int32(v)) {
		s.liveChosen.Add(int32(v))
	}
}

func (s *callerSaver) storeDefinition(def *ir.Instr, block *ir.Block) {
	v := def.Dst
	if !s.chosen.Has(int32(v)) || def.Op == ir.Reload && def.Args[0] == s.memory(v) {
		return
	}
	if x := s.crossings[s.nodes[v]]; x.calls >= x.defs {
		s.storeChosen(v, block, def)
	}
}

func (s *callerSaver) storeChosen(v ir.Value, block *ir.Block, in *ir.Instr) {
	if place := s.memory(v); s.storedSlot(place) != noSlot {
		s.emit(s.store(place, v, s.f.Type(v), in.Pos))
		s.reportRewrite(Stored, v, v, block, in)
	}
}
