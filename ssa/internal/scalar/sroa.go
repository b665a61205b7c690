package scalar

// Scalar replacement of aggregates promotes stack slots to variables. A slot qualifies if it is
// only loaded, stored, copied and cleared at constant offsets. It is cut into pieces wherever an
// access starts or ends, but for a load inside a wider access, and each piece becomes a variable. An
// access that does not fit one piece joins or splits them with shifts, so unions and copies between
// unlike layouts need no special care.
//
//	store.f64 $v + 8, y        v.8 = y
//	memcopy $w, $v, 16    =>   w.0 = v.0; w.8 = v.8
//	z = load.f64 $w + 8        z = w.8

import (
	"math/bits"
	"slices"
	"strconv"

	"example.com/minic/internal/buffer"
	"example.com/minic/ir"
	"example.com/minic/ssa/internal/fold"
)

const (
	maxPromotedSize = 256 // bytes; the pieces of a larger slot would only be spilled
	maxPieceSize    = 8   // a register
	maxCopiedPieces = 20  // more are copied faster through memory
	hintSweeps      = 3   // over the copies, each in the other direction, for cuts to travel along a chain of them

	// A larger slot that is only copied waits until inlining and unrolling have shown the types of its pieces.
	maxUntypedSize = 32
)

type scalarizer struct {
	f      *ir.Func
	e      *fold.Emitter
	slots  []slotState
	bytes  []byteState
	copies []*ir.Instr
}

type slotState struct {
	start          int32 // where its bytes, and one past the end, start in scalarizer.bytes
	used, rejected bool
	copied         bool
}

type byteState struct {
	cut    bool    // a piece starts here
	edge   bool    // a load starts or ends here
	inside bool    // a load or store covers this byte and the one before
	used   bool    // some access covers the byte
	hint   ir.Type // the type of an access that starts here
	piece  ir.Type // for the first byte of a piece, its type in memory
	held   ir.Value
}

// PromoteSlots moves local structs, arrays and scalars out of memory.
func (o *Optimizer) PromoteSlots(f *ir.Func) {
	if len(f.Slots) == 0 || f.CallsReturnsTwice() { // after a second return, a slot holds its latest value and a variable does not
		return
	}
	s := &o.sroa
	s.f, s.e = f, &o.Emitter
	s.survey()
	for range hintSweeps {
		for _, in := range s.copies {
			s.shareCuts(in)
		}
		slices.Reverse(s.copies)
	}
	promoted := false
	for i := range s.slots {
		promoted = s.makePieces(int32(i)) || promoted
	}
	if !promoted {
		return
	}
	o.Index(f)
	s.e.Reset(f, &o.Defs)
	for _, b := range f.Blocks {
		s.e.Enter(b)
		for _, in := range b.Instrs {
			s.rewrite(in)
		}
		s.e.ReplaceInstrs()
	}
	o.Repair(f)
}

func (s *scalarizer) survey() {
	s.slots = buffer.Zeroed(s.slots, len(s.f.Slots))
	s.copies = s.copies[:0]
	total := int32(0)
	for i, slot := range s.f.Slots {
		s.slots[i] = slotState{start: total, rejected: slot.Size > maxPromotedSize}
		if !s.slots[i].rejected {
			total += int32(slot.Size) + 1
		}
	}
	s.bytes = buffer.Zeroed(s.bytes, int(total))
	for _, in := range s.f.All {
		for i, arg := range in.Args {
			if arg.IsConst() && s.f.Const(arg).Kind == ir.SlotConst {
				s.noteUse(in, i)
			}
		}
	}
	// A load of a part takes that from the whole. Were the whole cut up, it would go back to memory
	// in parts, and the processor cannot forward several stores to one load.
	for i := range s.bytes {
		b := &s.bytes[i]
		b.cut = b.cut || b.edge && !b.inside
	}
}

// noteUse looks at in, whose argument number i is the address of a slot.
func (s *scalarizer) noteUse(in *ir.Instr, i int) {
	slot := &s.slots[s.f.Const(in.Args[i]).Slot]
	isScalar := (in.Op == ir.Load || in.Op == ir.Store && i == 0) && !in.Type.IsVector()
	bytes := s.accessed(in, i)
	if !isScalar && in.Op != ir.MemCopy && in.Op != ir.MemZero || in.Has(ir.Volatile) || bytes == nil {
		slot.rejected = true
		return
	}
	slot.used = true
	first, end := &bytes[0], &bytes[len(bytes)-1]
	if in.Op == ir.Load {
		first.edge, end.edge = true, true
	} else {
		first.cut, end.cut = true, true
	}
	for j := range len(bytes) - 1 {
		bytes[j].used = true
		bytes[j].inside = bytes[j].inside || isScalar && j > 0
	}
	if isScalar && !bytes[0].hint.IsFloat() {
		bytes[0].hint = in.Type
	}
	if in.Op == ir.MemCopy {
		slot.copied = true
		s.copies = append(s.copies, in)
	}
}

// accessed returns the bytes that in reaches through its argument number i, and one more, or
// nil if they are not inside a slot that may yet be promoted.
func (s *scalarizer) accessed(in *ir.Instr, i int) []byteState {
	c := s.f.Const(in.Args[i])
	if c.Kind != ir.SlotConst || s.slots[c.Slot].rejected {
		return nil
	}
	offset, size := c.Bits, in.Imm
	if in.Op == ir.Load || in.Op == ir.Store {
		offset, size = offset+in.Imm, int64(in.Type.Size())
	}
	if offset < 0 || size < 0 || offset > s.f.Slots[c.Slot].Size-size {
		return nil
	}
	return s.bytes[int64(s.slots[c.Slot].start)+offset:][:size+1]
}

// shareCuts makes the two ends of a copy alike, so that it can go piece by piece.
func (s *scalarizer) shareCuts(memcopy *ir.Instr) {
	to, from := s.accessed(memcopy, 0), s.accessed(memcopy, 1)
	for i := range min(len(to), len(from)) - 1 {
		a, b := &to[i], &from[i]
		a.cut = a.cut || b.cut
		a.hint = max(a.hint, b.hint)
		b.cut, b.hint = a.cut, a.hint
	}
}

// makePieces gives each piece of a slot a variable, and reports whether the slot is promoted.
func (s *scalarizer) makePieces(number int32) bool {
	state, slot := &s.slots[number], s.f.Slots[number]
	if state.rejected || !state.used {
		return false
	}
	bytes, count := s.bytes[state.start:][:slot.Size], 0
	isTyped := slices.ContainsFunc(bytes, func(b byteState) bool { return b.hint != ir.Void })
	if !isTyped && slot.Size > maxUntypedSize && s.e.Phase == fold.Early {
		state.rejected = true
		return false
	}
	for offset := 0; offset < len(bytes); {
		first, size := &bytes[offset], 1
		for size < maxPieceSize && offset+size < len(bytes) && !bytes[offset+size].cut {
			size++
		}
		size = 1 << (bits.Len(uint(size)) - 1) // down to a power of two
		if first.used {
			first.piece = first.hint
			if first.hint.Size() != size || first.hint == ir.U32 {
				first.piece = ir.SignedOfSize(size)
			}
			count++
		}
		offset += size
	}
	if state.copied && count > maxCopiedPieces {
		state.rejected = true
		return false
	}
	for offset := range bytes {
		if b := &bytes[offset]; b.piece != ir.Void {
			name := slot.Name
			if count > 1 && name != "" {
				name += ".at" + strconv.Itoa(offset)
			}
			b.held = s.f.NewVar(b.piece.Widened(), name)
		}
	}
	return true
}

func (s *scalarizer) rewrite(in *ir.Instr) {
	var bytes []byteState
	if in.Op >= ir.Load && in.Op <= ir.MemZero {
		s.e.Pos = in.Pos
		bytes = s.accessed(in, 0)
	}
	switch {
	case in.Op == ir.MemCopy && (bytes != nil || s.accessed(in, 1) != nil):
		s.copy(in, bytes, s.accessed(in, 1))
	case bytes == nil:
		s.e.Append(in)
	case in.Op == ir.Load:
		s.e.Assign(in.Dst, s.read(s.f.Const(in.Args[0]), in.Imm, in.Type, s.f.Type(in.Dst)))
	case in.Op == ir.Store:
		s.write(bytes, in.Args[1])
	default:
		s.write(bytes, s.f.Int(ir.I64, 0))
	}
}

func (s *scalarizer) copy(in *ir.Instr, to, from []byteState) {
	pieces := to
	if to == nil {
		pieces = from
	}
	for offset, b := range pieces[:len(pieces)-1] {
		switch {
		case b.piece == ir.Void:
		case to == nil:
			s.e.Store(b.piece, in.Args[0], int64(offset), b.held)
		case from == nil:
			s.e.Assign(b.held, s.e.Load(b.piece, b.piece.Widened(), in.Args[1], int64(offset)))
		default:
			s.e.Assign(b.held, s.read(s.f.Const(in.Args[1]), int64(offset), b.piece, b.piece.Widened()))
		}
	}
}

// read returns what a load of type t would give, from the pieces that it overlaps.
func (s *scalarizer) read(address ir.Const, offset int64, t, result ir.Type) ir.Value {
	bytes := s.bytes[s.slots[address.Slot].start:]
	start := int(address.Bits + offset)
	if b := bytes[start]; b.piece.Size() == t.Size() {
		return s.e.Reinterpret(s.e.Current(b.held), t, result)
	}
	whole := s.f.Int(ir.I64, 0)
	for at := max(start-maxPieceSize+1, 0); at < start+t.Size(); at++ {
		b := bytes[at]
		if b.piece == ir.Void || at+b.piece.Size() <= start {
			continue
		}
		part := s.e.Reinterpret(s.e.Current(b.held), ir.UnsignedOfSize(b.piece.Size()), ir.I64)
		if at < start {
			part = s.e.BinaryInt(ir.UShr, part, int64(8*(start-at)))
		}
		whole = s.e.Binary(ir.Or, whole, s.e.BinaryInt(ir.Shl, part, int64(8*max(at-start, 0))))
	}
	return s.e.Reinterpret(whole, t, result)
}

// write spreads v over the pieces of bytes.
func (s *scalarizer) write(bytes []byteState, v ir.Value) {
	if t := s.f.Type(v); t.IsFloat() && t != bytes[0].piece {
		v = s.e.Convert(ir.Bitcast, ir.SignedOfSize(t.Size()), v)
	}
	for offset, b := range bytes[:len(bytes)-1] {
		if b.piece != ir.Void {
			t := b.piece.Widened()
			s.e.Assign(b.held, s.e.Reinterpret(s.e.BinaryInt(ir.UShr, v, int64(8*offset)), t, t))
		}
	}
}
