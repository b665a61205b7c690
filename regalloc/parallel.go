package regalloc

// This file turns a parallel copy, in which every source is read before any destination is
// written, into a sequence. A transfer can go as soon as no other still needs what its destination
// holds. When none can, those that are left form cycles, and one source is set aside:
//
//	a, b, c = b, a, a      =>      c = a; t = b; b = a; a = t
//
// Places are registers and spill slots. No free register is required: without one a cycle goes
// through memory, and a copy between slots borrows a register and puts its contents back.

import "example.com/minic/ir"

// transfer is one part of a parallel copy. Its ends are variables that have their registers, or
// spill slots, and its source may be any constant.
type transfer struct {
	to, from ir.Value
	typ      ir.Type
}

type sequencer struct {
	*code
	pos       ir.Pos
	transfers []transfer
	ready     []int32
	places    []placeState

	// holders has for each register a variable whose value in it is still needed, or None.
	holders [ir.FirstVirtual]ir.Value
	kept    ir.RegSet // the registers that must come through unchanged
	// The slots, made when first needed, that take a cycle's value and a borrowed register's.
	cycleSlot, borrowSlot ir.Value
}

type placeState struct {
	readers int32 // how many transfers have yet to read it
	writer  int32 // the transfer that has yet to write it, plus one
}

func (s *sequencer) reset(c *code) {
	const scratchSlots = 2
	s.code, s.cycleSlot, s.borrowSlot = c, ir.None, ir.None
	s.places = ir.Zeroed(s.places, int(ir.FirstVirtual)+len(c.slots)+scratchSlots)
}

// begin starts a parallel copy, which keep and add then describe and sequence emits.
func (s *sequencer) begin(pos ir.Pos) {
	s.pos, s.transfers, s.kept = pos, s.transfers[:0], 0
	clear(s.holders[:])
}

// keep says that v is live across the copy.
func (s *sequencer) keep(v ir.Value) {
	s.hold(v)
	s.kept |= ir.Regs(s.homes[v].Reg())
}

func (s *sequencer) add(t transfer) {
	if s.placeOf(t.to) != s.placeOf(t.from) {
		s.transfers = append(s.transfers, t)
	} else if t.to.IsVar() {
		s.keep(t.from)
	}
}

// nowhere is the place of a constant.
const nowhere = 0

// placeOf numbers the registers and then the slots.
func (c *code) placeOf(operand ir.Value) int32 {
	if operand.IsVar() {
		return int32(c.homes[operand])
	}
	if slot := c.storedSlot(operand); slot != noSlot {
		return int32(ir.FirstVirtual) + slot
	}
	return nowhere
}

func (s *sequencer) sequence() {
	for i, t := range s.transfers {
		s.places[s.placeOf(t.to)].writer = int32(i + 1)
		s.noteReader(t.from)
	}
	for i := len(s.transfers) - 1; i >= 0; i-- {
		if s.places[s.placeOf(s.transfers[i].to)].readers == 0 {
			s.ready = append(s.ready, int32(i))
		}
	}
	s.drain()
	for i := range s.transfers {
		if t := &s.transfers[i]; s.places[s.placeOf(t.to)].writer != 0 {
			s.breakCycle(t)
			s.drain()
		}
	}
}

func (s *sequencer) drain() {
	for len(s.ready) > 0 {
		t := s.transfers[s.ready[len(s.ready)-1]]
		s.ready = s.ready[:len(s.ready)-1]
		s.places[s.placeOf(t.to)].writer = 0
		s.perform(t)
		s.release(t.from)
	}
}

func (s *sequencer) noteReader(source ir.Value) {
	s.places[s.placeOf(source)].readers++
	if source.IsVar() {
		s.hold(source)
	}
}

// hold records that v is needed. Of two variables that share a register the wider stands for both.
func (s *sequencer) hold(v ir.Value) {
	holder := &s.holders[s.homes[v]]
	if *holder == ir.None || s.f.Type(v).Size() > s.f.Type(*holder).Size() {
		*holder = v
	}
}

// release notes that a source has been read, which may let its place be written.
func (s *sequencer) release(source ir.Value) {
	place := &s.places[s.placeOf(source)]
	if place.readers--; place.readers > 0 {
		return
	}
	if source.IsVar() && !s.kept.Has(s.homes[source].Reg()) {
		s.holders[s.homes[source]] = ir.None
	}
	if place.writer != 0 {
		s.ready = append(s.ready, place.writer-1)
	}
}

func (s *sequencer) breakCycle(t *transfer) {
	aside := s.freeRegister(t.typ)
	if aside == ir.None {
		aside = s.scratch(&s.cycleSlot, t.typ)
	}
	s.perform(transfer{aside, t.from, t.typ})
	s.noteReader(aside)
	s.release(t.from)
	t.from = aside
}

func (s *sequencer) perform(t transfer) {
	switch {
	case t.to.IsVar():
		s.emit(s.load(t.to, t.from, t.typ, s.pos))
		s.holders[s.homes[t.to]] = t.to
	case t.from.IsVar():
		s.emit(s.store(t.to, t.from, t.typ, s.pos))
	default:
		s.performThroughRegister(t)
	}
}

func (s *sequencer) performThroughRegister(t transfer) {
	through, owner := s.freeRegister(t.typ), ir.None
	var ownerType ir.Type
	if through == ir.None {
		home := s.palettes[t.typ.Class()].regs[0].Value()
		through, owner = s.newVarIn(home, t.typ), s.holders[home]
	}
	if owner != ir.None {
		ownerType = s.typeOr(owner, [...]ir.Type{ir.I64, ir.F64}[t.typ.Class()])
		s.emit(s.store(s.scratch(&s.borrowSlot, ownerType), owner, ownerType, s.pos))
	}
	s.emit(s.load(through, t.from, t.typ, s.pos))
	s.emit(s.store(t.to, through, t.typ, s.pos))
	if owner != ir.None {
		s.emit(s.load(owner, s.borrowSlot, ownerType, s.pos))
	}
}

// freeRegister returns a new variable in a register that holds nothing and costs nothing to
// use, or None.
func (s *sequencer) freeRegister(t ir.Type) ir.Value {
	for _, r := range s.palettes[t.Class()].regs {
		if s.holders[r.Value()] == ir.None && !s.f.Machine.CalleeSaved.Has(r) {
			return s.newVarIn(r.Value(), t)
		}
	}
	return ir.None
}

// scratch returns the slot, made or enlarged so that it holds a t.
func (s *sequencer) scratch(slot *ir.Value, t ir.Type) ir.Value {
	if *slot == ir.None {
		*slot = s.newSlot(t, "", nil)
	}
	frame := &s.f.Slots[s.firstSlot+s.slotIndex(*slot)]
	frame.Size = max(frame.Size, int64(t.Size()))
	frame.Align = min(frame.Size, maxSlotAlign)
	return *slot
}
