package regalloc

// This file lets spilled values share stack slots, in two steps.
//
// First, slots that a phi copies between are coalesced where they do not interfere, so that the
// copy does nothing. Only slots in one web of phis can be merged, so only edges within a web are
// needed, and the graph stays small however many values are in memory at once.
//
// Then each group of slots is given one span that covers wherever it is live, and a scan of the
// spans lets each group take over the slot of one that has ended.

import (
	"math/bits"
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
	"example.com/minic/regalloc/color"
)

type slotSharer struct {
	*code
	order    []cfg.Node
	liveness cfg.Liveness
	accesses []slotAccess // block by block in order, and within a block as they happen
	ends     []int32      // by place in order: where that block's accesses end
	copies   []color.Move // between slots, by phis
	operands []slotOperand

	webs      unionFind
	graph     color.Graph // it has no colours, so a slot's index is its node
	colorer   color.Colorer
	liveSlots cfg.SparseSet
	liveInWeb [][]int32  // by the root of a web: its slots that are live
	loners    cfg.BitSet // slots whose edges are not all known

	spans  []span // by the slot that stands for a group
	events []uint64
	vacant [8][]int32 // by log2 of the size: slots that are free for another group
	shared []int32    // by the slot that stands for a group: the slot that it uses
}

type slotAccess struct {
	slot  int32
	isDef bool
}

type slotOperand struct {
	operand *ir.Value
	slot    int32
}

type span struct{ start, end int32 } // empty if end is zero

// maxLiveInWeb bounds the edges that one definition can add.
const maxLiveInWeb = 64

func (s *slotSharer) share(c *code) {
	if len(c.slots) == 0 {
		return
	}
	s.code = c
	s.findAccesses()
	s.coalesce()
	s.findSpans()
	s.scanSpans()
	s.replaceOperands()
}

func (s *slotSharer) findAccesses() {
	s.order = s.f.Graph().ReversePostorder()
	s.liveness.Reset(len(s.slots))
	s.accesses, s.ends, s.copies, s.operands = s.accesses[:0], s.ends[:0], s.copies[:0], s.operands[:0]
	for _, id := range s.order {
		b := s.f.Blocks[id]
		for _, phi := range b.Phis {
			s.notePhi(b, phi)
		}
		// The phis write at the same moment, so each slot must outlast the writing of the others.
		for _, phi := range b.Phis {
			if slot := s.storedSlot(phiTarget(phi)); slot != noSlot {
				s.noteAccess(b, slot, false)
			}
		}
		for _, in := range b.Instrs {
			for i, arg := range in.Args {
				if slot := s.storedSlot(arg); slot != noSlot {
					s.operands = cfg.Push(s.operands, slotOperand{&in.Args[i], slot})
					s.noteAccess(b, slot, in.Op == ir.Spill)
				}
			}
		}
		s.ends = append(s.ends, int32(len(s.accesses)))
	}
	s.liveness.Solve(s.f.Graph())
}

func (s *slotSharer) notePhi(b *ir.Block, phi *ir.Instr) {
	to := s.storedSlot(phiTarget(phi))
	if to != noSlot {
		s.noteAccess(b, to, true)
	}
	for i, arg := range phi.Args {
		from := s.storedSlot(arg)
		if from == noSlot {
			continue
		}
		s.operands = cfg.Push(s.operands, slotOperand{&phi.Args[i], from})
		s.liveness.UseAtEnd(b.Pred(i).ID, from)
		if to == noSlot || to == from || s.slots[to].typ != s.slots[from].typ {
			continue
		}
		if last := len(s.copies) - 1; last >= 0 && s.copies[last].A == to && s.copies[last].B == from {
			s.copies[last].Weight += s.edgeWeight(b.Preds[i])
		} else {
			s.copies = append(s.copies, color.Move{A: to, B: from, Weight: s.edgeWeight(b.Preds[i])})
		}
	}
}

func (s *slotSharer) noteAccess(b *ir.Block, slot int32, isDef bool) {
	s.accesses = cfg.Push(s.accesses, slotAccess{slot, isDef})
	if isDef {
		s.liveness.Def(b.ID, slot)
	} else {
		s.liveness.Use(b.ID, slot)
	}
}

// coalesce merges slots by Chaitin's rule, which needs no colours. The groups are s.colorer's aliases.
func (s *slotSharer) coalesce() {
	s.graph.Reset(0)
	for range s.slots {
		s.graph.AddNode(0)
	}
	if len(s.copies) > 0 {
		s.webs.reset(len(s.slots))
		for _, move := range s.copies {
			s.webs.union(move.A, move.B)
		}
		s.addEdgesWithinWebs()
	}
	for _, move := range s.copies {
		if !s.loners.Has(move.A) && !s.loners.Has(move.B) {
			s.graph.AddMove(move.A, move.B, move.Weight)
		}
	}
	s.colorer.Color(&s.graph, color.Options{Method: color.Chaitin})
}

func (s *slotSharer) addEdgesWithinWebs() {
	s.liveSlots.Reset(len(s.slots))
	s.loners.Reset(len(s.slots))
	s.liveInWeb = slices.Grow(s.liveInWeb[:0], len(s.slots))[:len(s.slots)]
	start := int32(0)
	for i, id := range s.order {
		accesses := s.accesses[start:s.ends[i]]
		if start = s.ends[i]; len(accesses) == 0 {
			continue
		}
		for _, slot := range s.liveness.Out(id) {
			s.makeLive(slot)
		}
		for _, access := range slices.Backward(accesses) {
			if access.isDef {
				s.define(access.slot)
			} else {
				s.makeLive(access.slot)
			}
		}
		for s.liveSlots.Len() > 0 {
			web := s.webs.find(s.liveSlots.Pop())
			s.liveInWeb[web] = s.liveInWeb[web][:0]
		}
	}
}

func (s *slotSharer) makeLive(slot int32) {
	if live := &s.liveInWeb[s.webs.find(slot)]; len(*live) == maxLiveInWeb {
		s.loners.Add(slot)
	} else if s.liveSlots.Add(slot) {
		*live = append(*live, slot)
	}
}

func (s *slotSharer) define(slot int32) {
	live := &s.liveInWeb[s.webs.find(slot)]
	if s.liveSlots.Remove(slot) {
		i := slices.Index(*live, slot)
		*live = slices.Delete(*live, i, i+1)
	}
	s.graph.AddEdges(slot, *live)
}

func (s *slotSharer) findSpans() {
	s.spans = ir.Zeroed(s.spans, len(s.slots))
	position, start := int32(0), int32(0)
	cover := func(slots ...int32) {
		for _, slot := range slots {
			span := &s.spans[s.colorer.Alias(slot)]
			if position++; span.end == 0 {
				span.start = position
			}
			span.end = position
		}
	}
	for i, id := range s.order {
		cover(s.liveness.In(id)...)
		for _, access := range s.accesses[start:s.ends[i]] {
			cover(access.slot)
		}
		cover(s.liveness.Out(id)...)
		start = s.ends[i]
	}
}

func (s *slotSharer) scanSpans() {
	// An event is a position, then a bit that is set for the end of a span, then the slot.
	const endBit = 1 << 31
	s.events = s.events[:0]
	for slot, span := range s.spans {
		if span.end != 0 {
			s.events = append(s.events, uint64(span.start)<<32|uint64(slot), uint64(span.end)<<32|endBit|uint64(slot))
		}
	}
	slices.Sort(s.events)
	s.shared = ir.Zeroed(s.shared, len(s.slots))
	for i := range s.vacant {
		s.vacant[i] = s.vacant[i][:0]
	}
	for _, event := range s.events {
		slot := int32(event & (endBit - 1))
		vacant := &s.vacant[bits.TrailingZeros(uint(s.slots[slot].typ.Size()))]
		switch last := len(*vacant) - 1; {
		case event&endBit != 0:
			*vacant = append(*vacant, s.shared[slot])
		case last >= 0 && !s.options.Textbook:
			s.shared[slot], *vacant = (*vacant)[last], (*vacant)[:last]
			s.f.Slots[s.firstSlot+s.shared[slot]].Name = "" // it is no one variable's now
		default:
			s.shared[slot] = slot
		}
	}
}

func (s *slotSharer) replaceOperands() {
	address := func(slot int32) ir.Value { return s.slots[s.shared[s.colorer.Alias(slot)]].address }
	for _, use := range s.operands {
		*use.operand = address(use.slot)
	}
	for _, b := range s.f.Blocks {
		for _, phi := range b.Phis {
			if phi.Dst == ir.None {
				setPhiSlot(phi, address(s.slotIndex(phiTarget(phi))))
			}
		}
	}
}
