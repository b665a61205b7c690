package ir

// This file makes and reads the constant Values.

import (
	"math"
	"slices"
)

// ConstKind tells the kinds of constant apart.
type ConstKind uint8

const (
	NotConst    ConstKind = iota
	IntConst              // Bits, sign-extended from Type
	FloatConst            // Bits is the IEEE 754 encoding in Type's width, zero-extended
	SymbolConst           // the address of Symbol, plus Bits
	SlotConst             // the address of Func.Slots[Slot], plus Bits
)

// Const is the meaning of a constant Value.
type Const struct {
	Kind   ConstKind
	Type   Type
	Slot   int32
	Bits   int64
	Symbol *Symbol
}

// Float returns the number that a FloatConst encodes.
func (c Const) Float() float64 { return DecodeFloat(c.Type, c.Bits) }

// IsAddress reports whether c is the address of a symbol or a slot.
func (c Const) IsAddress() bool { return c.Kind >= SymbolConst }

// EncodeFloat rounds x to the floating type t and returns its bits.
func EncodeFloat(t Type, x float64) int64 {
	if t == F32 {
		return int64(math.Float32bits(float32(x)))
	}
	return int64(math.Float64bits(x))
}

// DecodeFloat is the inverse of EncodeFloat.
func DecodeFloat(t Type, bits int64) float64 {
	if t == F32 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(uint64(bits))
}

// A constant's top three bits say whether the rest is a small integer itself, as most
// constants are, or an index into Func.consts.
const (
	tagBits        = 3
	tagMask  Value = -1 << (32 - tagBits)
	tagI32   Value = -1 << (32 - tagBits)
	tagI64   Value = -2 << (32 - tagBits)
	tagTable Value = -4 << (32 - tagBits)
)

// IsSmallInt is a quick test for the commonest constants. Larger integers fail it.
func (v Value) IsSmallInt() bool { return v < 0 && v >= tagI64 }

func (v Value) smallInt() int64 { return int64(v << tagBits >> tagBits) }

// Int returns the constant n, wrapped to t, which is I32 or I64.
func (f *Func) Int(t Type, n int64) Value {
	tag := tagI64
	if t == I32 {
		tag, n = tagI32, int64(int32(n))
	}
	if Value(n).smallInt() == n {
		return tag | Value(n)&^tagMask
	}
	return f.lookUp(Const{Kind: IntConst, Type: t, Bits: n})
}

// Float returns the constant x, rounded to t.
func (f *Func) Float(t Type, x float64) Value { return f.Number(t, EncodeFloat(t, x)) }

// Number returns the constant of the scalar value type t that has these bits.
func (f *Func) Number(t Type, bits int64) Value {
	if t.IsFloat() {
		return f.lookUp(Const{Kind: FloatConst, Type: t, Bits: int64(t.Unsigned(bits))})
	}
	return f.Int(t, bits)
}

// Address returns the address of sym plus offset.
func (f *Func) Address(sym *Symbol, offset int64) Value {
	return f.lookUp(Const{Kind: SymbolConst, Type: I64, Symbol: sym, Bits: offset})
}

// SlotAddress returns the address of a stack slot plus offset.
func (f *Func) SlotAddress(slot int32, offset int64) Value {
	return f.lookUp(Const{Kind: SlotConst, Type: I64, Slot: slot, Bits: offset})
}

// Intern returns the Value of c in f.
func (f *Func) Intern(c Const) Value {
	if c.Kind == IntConst {
		return f.Int(c.Type, c.Bits)
	}
	return f.lookUp(c)
}

// Const returns what the constant v means; for a variable its Kind is NotConst.
func (f *Func) Const(v Value) Const {
	switch {
	case v >= 0:
		return Const{}
	case v >= tagI64:
		return Const{Kind: IntConst, Type: f.Type(v), Bits: v.smallInt()}
	}
	return f.consts[v&^tagMask]
}

// IntValue returns v's value, sign-extended, if it is an integer constant.
func (f *Func) IntValue(v Value) (int64, bool) {
	switch {
	case v >= 0:
		return 0, false
	case v >= tagI64:
		return v.smallInt(), true
	}
	c := &f.consts[v&^tagMask]
	return c.Bits, c.Kind == IntConst
}

// IsInt reports whether v is the integer constant n.
func (f *Func) IsInt(v Value, n int64) bool {
	value, ok := f.IntValue(v)
	return ok && value == n
}

// SymbolOf returns the symbol that v points into if v is such a constant, or nil.
func (f *Func) SymbolOf(v Value) *Symbol {
	if v >= tagI64 {
		return nil
	}
	return f.consts[v&^tagMask].Symbol
}

// Up to this many constants, a search is faster than a map.
const searchedConsts = 24

func (f *Func) lookUp(c Const) Value {
	if len(f.consts) <= searchedConsts {
		if i := slices.Index(f.consts, c); i >= 0 {
			return tagTable | Value(i)
		}
	} else if v, ok := f.indexedConsts()[c]; ok {
		return v
	}
	v := tagTable | Value(len(f.consts))
	f.consts = f.workspace().consts.append(f.consts, c)
	if f.constIndex != nil {
		f.constIndex[c] = v
	}
	return v
}

func (f *Func) indexedConsts() map[Const]Value {
	if f.constIndex == nil {
		f.constIndex = make(map[Const]Value, 2*len(f.consts))
		for i, c := range f.consts {
			f.constIndex[c] = tagTable | Value(i)
		}
	}
	return f.constIndex
}
