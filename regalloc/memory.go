package regalloc

// This file says where a value is kept while it has no register, and makes the instructions that
// take it there and back. The place is a constant operand: the value itself if it is a constant,
// or else the address of a spill slot. The program never takes such an address, so as an operand
// it stands for what the slot holds. That lets phis read slots. A phi that writes one has no Dst
// and has the slot's address in Imm.

import (
	"example.com/minic/ir"
)

type spillSlot struct {
	address ir.Value
	typ     ir.Type
	// remat, if not nil, computes the value. The slot is then only a name, and is never written.
	remat *ir.Instr
}

const noSlot = -1

// slotIndex returns the index in c.slots of the slot that operand stands for, or noSlot.
func (c *code) slotIndex(operand ir.Value) int32 {
	if !operand.IsConst() || len(c.slots) == 0 {
		return noSlot
	}
	return c.slotOfConst(operand)
}

func (c *code) slotOfConst(operand ir.Value) int32 {
	if k := c.f.Const(operand); k.Kind == ir.SlotConst && k.Slot >= c.firstSlot {
		return k.Slot - c.firstSlot
	}
	return noSlot
}

// storedSlot is slotIndex for the slots that are really in memory.
func (c *code) storedSlot(operand ir.Value) int32 {
	if slot := c.slotIndex(operand); slot != noSlot && c.slots[slot].remat == nil {
		return slot
	}
	return noSlot
}

func (c *code) newSlot(t ir.Type, name string, remat *ir.Instr) ir.Value {
	size := int64(t.Size())
	address := c.f.SlotAddress(c.f.NewSlot(size, min(size, maxSlotAlign), name), 0)
	c.slots = append(c.slots, spillSlot{address, t, remat})
	return address
}

// maxSlotAlign is the alignment that a stack frame has for free.
const maxSlotAlign = 16

// origin returns the variable whose place in memory v uses.
func (c *code) origin(v ir.Value) ir.Value {
	if origin := c.vars[v].origin; origin != ir.None {
		return origin
	}
	return v
}

// shareSlot lets v use the slot of a variable that it does not interfere with, if the types agree.
func (c *code) shareSlot(v, owner ir.Value) {
	if c.f.Type(v) == c.f.Type(owner) && !c.vars[owner].unspillable {
		c.vars[v].origin = owner
	}
}

// memory returns v's place in memory, and chooses it the first time.
func (c *code) memory(v ir.Value) ir.Value {
	v = c.origin(v)
	about, t := &c.vars[v], c.f.Type(v)
	switch def := about.def; {
	case about.memory != ir.None:
	case !c.canRematerialize(v):
		about.memory = c.newSlot(t, c.f.Name(v), nil)
	case def.Op == ir.Copy && c.f.Type(def.Args[0]) == t:
		about.memory = def.Args[0]
	default:
		about.memory = c.newSlot(t, "", c.f.CloneInstr(def))
	}
	return about.memory
}

// canRematerialize reports whether the definition of v, which is an origin, can be repeated anywhere.
func (c *code) canRematerialize(v ir.Value) bool {
	def := c.vars[v].def
	if !c.f.InSSA || c.options.Textbook || c.vars[v].reassigned || def == nil || def.Op == ir.Phi || def.Op == ir.Reload {
		return false
	}
	for _, arg := range def.Args {
		if arg.IsVar() || c.slotIndex(arg) != noSlot {
			return false
		}
	}
	return def.Op == ir.Copy || c.target != nil && c.target.Rematerializable(c.f, def)
}

// load returns an instruction that gives dst the value of a variable, constant or spill slot.
func (c *code) load(dst, from ir.Value, t ir.Type, pos ir.Pos) *ir.Instr {
	slot := c.slotIndex(from)
	switch {
	case slot == noSlot:
		return c.f.NewInstr(ir.Copy, t, pos, dst, from)
	case c.slots[slot].remat == nil:
		return c.f.NewInstr(ir.Reload, t, pos, dst, from)
	}
	in := c.f.CloneInstr(c.slots[slot].remat)
	in.Dst, in.Pos = dst, pos
	return in
}

// loadKind returns the kind of Edit that it is to load from that place.
func (c *code) loadKind(from ir.Value) EditKind {
	if c.storedSlot(from) == noSlot {
		return Rematerialized
	}
	return Reloaded
}

func (c *code) store(slot, v ir.Value, t ir.Type, pos ir.Pos) *ir.Instr {
	return c.f.NewInstr(ir.Spill, t, pos, ir.None, slot, v)
}

// fold tries to make in read its argument v from the place in memory.
func (c *code) fold(in *ir.Instr, v, place ir.Value) bool {
	if c.target == nil || in.Op < ir.FirstMachineOp || c.storedSlot(place) == noSlot {
		return false
	}
	if in.Args[0] != v || !c.f.Info(in).Has(ir.Tied) {
		return c.target.FoldReload(c.f, in, v, place)
	}
	if !c.canSwap(in) || !c.hasOpenTie(in) {
		return false // v must be in the register that is written
	}
	c.f.Commute(in)
	folded := c.target.FoldReload(c.f, in, v, place)
	if !folded {
		c.f.Commute(in)
	}
	return folded
}

// phiTarget returns what a phi writes: a variable, or a spill slot's address.
func phiTarget(phi *ir.Instr) ir.Value {
	if phi.Dst != ir.None {
		return phi.Dst
	}
	return ir.Value(phi.Imm)
}

func setPhiSlot(phi *ir.Instr, slot ir.Value) { phi.Dst, phi.Imm = ir.None, int64(slot) }
