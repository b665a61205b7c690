package types

// Where the members of a struct or union lie, as with gcc. A member goes at the next multiple of its
// alignment. A bit-field goes at the next bit, unless it would then straddle a boundary of its type:
//
//	struct { char c; int a : 20; int b : 20; }    cccccccc aaaaaaaa aaaaaaaa aaaa.... bbbbbbbb bbbbbbbb bbbb.... ........

import (
	"math/bits"

	"example.com/minic/ir"
)

// Bits says where a bit-field lies in its unit: the bytes that are read and written to get at it.
type Bits struct {
	Width uint8 // 0 for any other type
	Shift uint8 // of its lowest bit, from the start of the unit
	Bytes uint8 // in the unit; up to 9
}

// Width returns the number of bits in a scalar.
func (t *Type) Width() int64 {
	if t.Bits.Width != 0 {
		return int64(t.Bits.Width)
	}
	return 8 * t.size
}

// Declared returns, for a bit-field, the integer type that it is cut from, and otherwise t.
func (t *Type) Declared() *Type {
	if t.Bits.Width != 0 {
		return basic[t.Kind]
	}
	return t
}

// Packing is what attributes and pragmas ask of a record.
type Packing struct {
	Packed bool  // its members need no alignment
	Most   int64 // that any member is aligned to, from #pragma pack; or 0
	Align  int64 // the least for the whole, or 0
}

func (p Packing) limit(align int64) int64 {
	if p.Most != 0 {
		return min(align, p.Most)
	}
	return align
}

// cursor is the next free bit of a record.
type cursor struct{ offset, bit int64 }

func (c cursor) end() int64 { return c.offset + (c.bit+7)/8 }

func (c *cursor) alignTo(align int64) { *c = cursor{offset: ir.AlignUp(c.end(), align)} }

// LayOut places the members of the record t and completes it. It reports whether the size is within MaxSize.
func (t *Type) LayOut(packing Packing) bool {
	tag := t.Tag
	tag.align, tag.Complete = max(packing.Align, 1), true
	var next cursor
	for i := range tag.Fields {
		f := &tag.Fields[i]
		f.Packed = f.Packed || packing.Packed
		if t.Kind == KindUnion {
			next = cursor{}
		}
		if f.BitField {
			f.placeBits(&next, packing)
		} else {
			f.place(&next, packing)
		}
		if !f.IsPadding() {
			tag.align = max(tag.align, f.Align)
		}
		tag.size = max(tag.size, next.end())
		if tag.size > MaxSize {
			return false
		}
	}
	tag.size = ir.AlignUp(tag.size, tag.align)
	t.chooseUnits()
	return true
}

func (f *Field) place(next *cursor, packing Packing) {
	if !f.Packed {
		f.Align = max(f.Align, f.Type.Align())
	}
	f.Align = packing.limit(max(f.Align, 1))
	next.alignTo(f.Align)
	f.Offset = next.offset
	next.offset += f.Type.Size()
}

// placeBits gives a bit-field the smallest unit that holds it.
func (f *Field) placeBits(next *cursor, packing Packing) {
	natural, width := f.Type.Align(), int64(f.Width)
	// gcc takes one that is just like a plain integer for that, however a typedef has aligned its type.
	isPlain := !f.Packed && width >= 8 && width&(width-1) == 0 && next.bit == 0 && next.offset%(width/8) == 0
	if f.Align != 0 {
		next.alignTo(packing.limit(f.Align))
	}
	// A type that is aligned beyond its size spans no whole unit of alignment, so any bit-field of it straddles.
	straddles := next.offset%natural*8+next.bit+width > 8*(f.Type.Size()/natural*natural)
	if width == 0 || straddles && !isPlain && !f.Packed && packing.Most == 0 {
		next.alignTo(natural)
	}
	if f.Packed && packing.Most == 0 {
		natural = 1
	} else if isPlain {
		natural = max(natural, width/8)
	}
	f.Align, f.Offset = packing.limit(max(f.Align, natural)), next.offset

	t := *f.Type.Unqualified()
	t.Bits = Bits{Width: f.Width, Shift: uint8(next.bit), Bytes: uint8((next.bit + width + 7) / 8)}
	f.Type = t.Qualified(f.Type.Qualifiers)
	next.offset += (next.bit + width) / 8
	next.bit = (next.bit + width) % 8
}

// chooseUnits widens the unit of each bit-field, so that neighbours share one and a single load
// serves. Adjacent bit-fields are one memory location to C, but any other member may be another
// thread's, so a unit stays within its run of them and the padding after it.
func (t *Type) chooseUnits() {
	fields := t.Tag.Fields
	for first := 0; first < len(fields); first++ {
		after := first
		for after < len(fields) && fields[after].Width != 0 {
			after++
		}
		if after == first {
			continue
		}
		from, to := fields[first].Offset, t.Tag.size
		if after < len(fields) && t.Kind == KindStruct {
			to = fields[after].Offset
		}
		for i := first; i < after; i++ {
			fields[i].widenUnit(from, to)
		}
		first = after
	}
}

// widenUnit looks between two offsets for an aligned unit, the largest up to the declared type's
// size. Failing that, it takes any whose size is a power of two.
func (f *Field) widenUnit(from, to int64) {
	end := f.Offset + int64(f.Type.Bits.Bytes)
	fits := func(start, size int64) bool { return from <= start && end <= start+size && start+size <= to }
	for size := f.Type.size; size > 0; size /= 2 {
		if start := f.Offset &^ (size - 1); fits(start, size) {
			f.setUnit(start, size)
			return
		}
	}
	size := int64(1) << bits.Len8(f.Type.Bits.Bytes-1)
	if start := min(f.Offset, to-size); size <= Long.size && fits(start, size) {
		f.setUnit(start, size)
	}
}

func (f *Field) setUnit(start, size int64) {
	unit := Bits{Width: f.Width, Shift: f.Type.Bits.Shift + uint8(8*(f.Offset-start)), Bytes: uint8(size)}
	f.Offset = start
	f.Type.Bits, f.Type.Unqualified().Bits = unit, unit // placeBits made both for this field alone
}

// BitFieldAsPassed returns the type and offset of what a bit-field of the record t counts as when gcc
// chooses registers for t. That is the bytes that it touches, except that in a union, or where it
// is just like a plain integer, it is one; and a misaligned integer sends t through memory.
func (t *Type) BitFieldAsPassed(f *Field) (*Type, int64) {
	width, first := int64(f.Width), 8*f.Offset+int64(f.Type.Bits.Shift)
	size := int64(1) << bits.Len64(uint64(max(width-1, 0)/8))
	isPlain := width == 8*size && first%width == 0 && !f.Packed
	if (t.Kind == KindUnion || isPlain) && size <= t.Size() {
		return IntegerOfSize(size, true), first / 8
	}
	return ArrayOf(UChar, (first%8+width+7)/8), first / 8
}
