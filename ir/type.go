package ir

import (
	"math/bits"
	"strconv"
	"strings"
)

// Type is the type of a value or of a memory cell. Values are I32, I64, F32, F64 or
// vectors of those; pointers are I64. The other integer types say how a load, store
// or extension treats narrow data.
type Type uint8

const (
	Void Type = iota
	I8
	U8
	I16
	U16
	I32
	U32
	I64
	F32
	F64

	laneBits = 4 // a vector keeps log2 of its lane count above the lane's type
	laneMask = 1<<laneBits - 1
)

// MaxVectorSize is the size in bytes of the widest vector.
const MaxVectorSize = 32

var scalarTypes = [laneMask + 1]struct {
	name string
	size int
}{
	Void: {"void", 0}, I8: {"i8", 1}, U8: {"u8", 1}, I16: {"i16", 2}, U16: {"u16", 2},
	I32: {"i32", 4}, U32: {"u32", 4}, I64: {"i64", 8}, F32: {"f32", 4}, F64: {"f64", 8},
}

// Vector returns the type with that many lanes of t's lane type; lanes is a power of two.
func (t Type) Vector(lanes int) Type {
	return t.Lane() | Type(bits.TrailingZeros(uint(lanes)))<<laneBits
}

// Lane returns the type of one lane of a vector, and a scalar type itself.
func (t Type) Lane() Type { return t & laneMask }

// Lanes returns the number of lanes, which is 1 for a scalar.
func (t Type) Lanes() int { return 1 << (t >> laneBits) }

// IsVector reports whether t has several lanes.
func (t Type) IsVector() bool { return t > laneMask }

// IsInt reports whether t is a scalar integer type.
func (t Type) IsInt() bool { return t >= I8 && t <= I64 }

// IsFloat reports whether t is a scalar floating type.
func (t Type) IsFloat() bool { return t == F32 || t == F64 }

// IsValue reports whether a variable can have the type t.
func (t Type) IsValue() bool {
	return t.Size() > 0 && t.Size() <= MaxVectorSize && (t.IsVector() || t == t.Widened())
}

// IsUnsigned reports whether t is widened with zeros.
func (t Type) IsUnsigned() bool { return t == U8 || t == U16 || t == U32 }

// Size returns t's size in bytes.
func (t Type) Size() int { return scalarTypes[t.Lane()].size << (t >> laneBits) }

// Bits returns t's size in bits.
func (t Type) Bits() int { return 8 * t.Size() }

// Widened returns the smallest value type that holds a t.
func (t Type) Widened() Type {
	if lane := t.Lane(); lane >= I8 && lane <= U32 {
		return t&^laneMask | I32
	}
	return t
}

// Class returns the kind of register that holds a value of type t.
func (t Type) Class() Class {
	if t >= F32 {
		return FloatClass
	}
	return IntClass
}

// Wrap cuts n to the scalar type t and widens it again: with its sign if t is a signed integer,
// or else with zeros. That is how Const.Bits holds every number.
func (t Type) Wrap(n int64) int64 {
	unused := 64 - t.Bits()
	if t.IsUnsigned() || t == F32 {
		return int64(uint64(n) << unused >> unused)
	}
	return n << unused >> unused
}

// Unsigned returns n's low bits, as many as t has.
func (t Type) Unsigned(n int64) uint64 {
	unused := 64 - t.Bits()
	return uint64(n) << unused >> unused
}

func (t Type) String() string {
	if t.IsVector() {
		return t.Lane().String() + "x" + strconv.Itoa(t.Lanes())
	}
	return scalarTypes[t].name
}

// TypeNamed is the inverse of Type.String. It returns Void for any other name.
func TypeNamed(name string) Type {
	laneName, _, _ := strings.Cut(name, "x")
	for t := I8; t <= F64; t++ {
		for lanes := 1; scalarTypes[t].name == laneName && lanes*t.Size() <= MaxVectorSize; lanes *= 2 {
			if t.Vector(lanes).String() == name {
				return t.Vector(lanes)
			}
		}
	}
	return Void
}

// MaxAlign is the largest alignment of data, a slot or an aggregate.
const MaxAlign = 4096

// IsAlignment reports whether n is a power of two up to MaxAlign.
func IsAlignment(n int64) bool { return n > 0 && n <= MaxAlign && n&(n-1) == 0 }

// AlignUp rounds n up to a multiple of align, which is a power of two.
func AlignUp(n, align int64) int64 { return (n + align - 1) &^ (align - 1) }
