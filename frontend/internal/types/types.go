// Package types represents MiniC's types with their x86-64 System V layout, and C's rules about them.
// A Type never changes once made, except that a struct, union or enum is completed in place.
package types

import (
	"cmp"
	"math/bits"
)

// Kind is the sort of a type.
type Kind uint8

// The kinds, with the integers in order of rank and each unsigned one after its signed one.
const (
	KindInvalid Kind = iota // of something about which an error has been reported
	KindVoid
	KindBool
	KindChar
	KindSChar
	KindUChar
	KindShort
	KindUShort
	KindInt
	KindUInt
	KindLong
	KindULong
	KindLongLong
	KindULongLong
	KindFloat
	KindDouble
	KindLongDouble
	KindFloat128
	KindPointer
	KindArray
	KindFunction
	KindStruct
	KindUnion
)

// Qualifiers is a set of type qualifiers.
type Qualifiers uint8

// The qualifiers.
const (
	Const Qualifiers = 1 << iota
	Volatile
	Restrict
)

// The lengths of arrays that are not numbers.
const (
	Unknown  = -1 // declared with []
	Variable = -2 // computed when the declaration is reached
)

// Bound says which locals of the function, by index, hold the length and the size in bytes of an
// array whose size is not a constant.
type Bound struct{ Length, Size int }

// MaxSize bounds the size of a type, so that sums of sizes cannot overflow.
const MaxSize = 1 << 61

// Type is a C type. An enum is an integer type with a Tag.
type Type struct {
	Kind             Kind
	Qualifiers       Qualifiers // of an array, those of its elements
	Unsigned         bool       // true of pointers too
	Variadic         bool
	NoPrototype      bool  // a function declared with (), which says nothing of its parameters
	VariablyModified bool  // it is made from an array with a Bound
	Bits             Bits  // of a bit-field
	Parts            int32 // how many pointers, arrays, functions and parameters it is made of
	Elem             *Type // what is pointed to, the element, or the result
	Len              int64
	Params           []*Type
	Tag              *Tag
	Bound            *Bound

	size  int64
	align int64 // if an attribute has changed it
	plain *Type // of a qualified type, the unqualified one
	decay *Type // of an array or function, the pointer that it turns into
}

// The basic types.
var (
	Invalid   = &Type{Kind: KindInvalid, size: 1}
	Void      = &Type{Kind: KindVoid}
	Bool      = &Type{Kind: KindBool, size: 1, Unsigned: true}
	Char      = &Type{Kind: KindChar, size: 1}
	SChar     = &Type{Kind: KindSChar, size: 1}
	UChar     = &Type{Kind: KindUChar, size: 1, Unsigned: true}
	Short     = &Type{Kind: KindShort, size: 2}
	UShort    = &Type{Kind: KindUShort, size: 2, Unsigned: true}
	Int       = &Type{Kind: KindInt, size: 4}
	UInt      = &Type{Kind: KindUInt, size: 4, Unsigned: true}
	Long      = &Type{Kind: KindLong, size: 8}
	ULong     = &Type{Kind: KindULong, size: 8, Unsigned: true}
	LongLong  = &Type{Kind: KindLongLong, size: 8}
	ULongLong = &Type{Kind: KindULongLong, size: 8, Unsigned: true}
	Float     = &Type{Kind: KindFloat, size: 4}
	Double    = &Type{Kind: KindDouble, size: 8}

	LongDouble = &Type{Kind: KindLongDouble, size: 16}
	Float128   = &Type{Kind: KindFloat128, size: 16}
)

var basic = [...]*Type{
	Invalid, Void, Bool, Char, SChar, UChar, Short, UShort, Int, UInt, Long, ULong, LongLong, ULongLong, Float, Double, LongDouble, Float128,
}

// IntegerOfSize returns the integer type of 1, 2, 4 or 8 bytes.
func IntegerOfSize(size int64, unsigned bool) *Type {
	kind := KindSChar + 2*Kind(bits.TrailingZeros64(uint64(size)))
	if unsigned {
		kind++
	}
	return basic[kind]
}

// Basic returns the unqualified type of a kind up to KindFloat128.
func Basic(kind Kind) *Type { return basic[kind] }

// PointerTo returns the type of a pointer to elem.
func PointerTo(elem *Type) *Type {
	return &Type{Kind: KindPointer, Unsigned: true, VariablyModified: elem.VariablyModified, Parts: elem.Parts + 1, Elem: elem, size: 8}
}

// ArrayOf returns the type of an array, whose length may be Unknown.
func ArrayOf(elem *Type, length int64) *Type {
	return &Type{Kind: KindArray, Qualifiers: elem.Qualifiers, Parts: elem.Parts + 1, Elem: elem, Len: length,
		VariablyModified: elem.VariablyModified, size: max(length, 0) * elem.Size(), decay: PointerTo(elem)}
}

// BoundArrayOf returns the type of an array whose length is Variable, or whose elements have a Bound.
func BoundArrayOf(elem *Type, length int64, bound Bound) *Type {
	t := ArrayOf(elem, length)
	t.Bound, t.VariablyModified = &bound, true
	return t
}

// WithoutPrototype returns the type of a function that is declared with ().
func WithoutPrototype(result *Type) *Type {
	t := FunctionOf(result, false)
	t.NoPrototype = true
	return t
}

// Aligned returns t with another alignment.
func (t *Type) Aligned(align int64) *Type {
	aligned := *t.Unqualified()
	aligned.align = align
	return aligned.Qualified(t.Qualifiers)
}

// FunctionOf returns the type of a function.
func FunctionOf(result *Type, variadic bool, params ...*Type) *Type {
	t := &Type{Kind: KindFunction, Variadic: variadic, Elem: result, Params: params}
	parts := int(result.Parts) + 1
	for _, param := range params {
		parts += int(param.Parts) + 1
	}
	t.Parts = int32(min(parts, 1<<30))
	t.decay = PointerTo(t)
	return t
}

// Qualified returns t with further qualifiers.
func (t *Type) Qualified(q Qualifiers) *Type {
	switch {
	case t.Qualifiers&q == q || t.Kind == KindInvalid:
		return t
	case t.Kind == KindArray:
		array := *t
		array.Qualifiers, array.Elem = t.Qualifiers|q, t.Elem.Qualified(q)
		array.decay = PointerTo(array.Elem)
		return &array
	}
	qualified := *t
	qualified.Qualifiers, qualified.plain = t.Qualifiers|q, t.Unqualified()
	if t.IsInteger() && !t.IsComplete() {
		t.Tag.early = append(t.Tag.early, &qualified)
	}
	return &qualified
}

// Unqualified returns t without its qualifiers. An array stays as it is.
func (t *Type) Unqualified() *Type { return cmp.Or(t.plain, t) }

// Decayed returns the pointer type for an array or function, and otherwise t.
func (t *Type) Decayed() *Type { return cmp.Or(t.decay, t) }

// Size returns the size in bytes of a complete type that has no Bound.
func (t *Type) Size() int64 {
	if t.IsRecord() {
		return t.Tag.size
	}
	return t.size
}

// Align returns the alignment in bytes.
func (t *Type) Align() int64 {
	for t.Kind == KindArray && t.align == 0 {
		t = t.Elem
	}
	if t.align != 0 {
		return t.align
	}
	if t.IsRecord() {
		return max(t.Tag.align, 1)
	}
	return max(t.size, 1)
}

// IsInteger reports whether t is _Bool, a character type, another integer type or an enum.
func (t *Type) IsInteger() bool { return KindBool <= t.Kind && t.Kind <= KindULongLong }

// IsCharacter reports whether t is one of the three character types.
func (t *Type) IsCharacter() bool { return KindChar <= t.Kind && t.Kind <= KindUChar }

// IsFloating reports whether t is float, double or an extended type.
func (t *Type) IsFloating() bool { return KindFloat <= t.Kind && t.Kind <= KindFloat128 }

// IsExtended reports whether t is long double or _Float128, which can be declared but not computed in.
func (t *Type) IsExtended() bool { return t.Kind == KindLongDouble || t.Kind == KindFloat128 }

// IsArithmetic reports whether t is an integer or floating type.
func (t *Type) IsArithmetic() bool { return KindBool <= t.Kind && t.Kind <= KindFloat128 }

// IsScalar reports whether t is an arithmetic type or a pointer.
func (t *Type) IsScalar() bool { return KindBool <= t.Kind && t.Kind <= KindPointer }

// IsPointer reports whether t is a pointer.
func (t *Type) IsPointer() bool { return t.Kind == KindPointer }

// IsArray reports whether t is an array.
func (t *Type) IsArray() bool { return t.Kind == KindArray }

// IsFunction reports whether t is a function.
func (t *Type) IsFunction() bool { return t.Kind == KindFunction }

// IsRecord reports whether t is a struct or union.
func (t *Type) IsRecord() bool { return t.Kind >= KindStruct }

// IsVoid reports whether t is void.
func (t *Type) IsVoid() bool { return t.Kind == KindVoid }

// IsInvalid reports whether an error has been reported about whatever has type t.
func (t *Type) IsInvalid() bool { return t.Kind == KindInvalid }

// IsComplete reports whether t is an object type of known size.
func (t *Type) IsComplete() bool {
	switch t.Kind {
	case KindVoid, KindFunction:
		return false
	case KindArray:
		return t.Len != Unknown
	}
	return t.Tag == nil || t.Tag.Complete
}

// Wrap returns what becomes of an integer when it is converted to t: its low bits, extended.
func (t *Type) Wrap(value int64) int64 {
	unused := uint(64-t.Width()) & 63
	if t.Unsigned {
		return int64(uint64(value) << unused >> unused)
	}
	return value << unused >> unused
}

// Largest returns the greatest value of an integer type other than _Bool.
func (t *Type) Largest() uint64 {
	if t.Unsigned {
		return uint64(t.Wrap(-1))
	}
	return 1<<(8*t.size-1) - 1
}
