// Package types represents MiniC's types with their x86-64 System V layout, and C's rules about them.
// A Type never changes once made, except that the Tag of a struct or union is completed in place.
package types

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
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

// Unknown is the length of an array declared with [].
const Unknown = -1

// MaxSize bounds the size of a type, so that sums of sizes cannot overflow.
const MaxSize = 1 << 61

// Type is a C type. An enum is an int or unsigned int with a Tag.
type Type struct {
	Kind       Kind
	Qualifiers Qualifiers // of an array, those of its elements
	Unsigned   bool       // true of pointers too
	Variadic   bool
	Parts      int32 // how many pointers, arrays, functions and parameters it is made of
	Elem       *Type // what is pointed to, the element, or the result
	Len        int64
	Params     []*Type
	Tag        *Tag

	size  int64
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
)

var basic = [...]*Type{Invalid, Void, Bool, Char, SChar, UChar, Short, UShort, Int, UInt, Long, ULong, LongLong, ULongLong, Float, Double}

// Basic returns the unqualified type of a kind up to KindDouble.
func Basic(kind Kind) *Type { return basic[kind] }

// PointerTo returns the type of a pointer to elem.
func PointerTo(elem *Type) *Type {
	return &Type{Kind: KindPointer, Unsigned: true, Parts: elem.Parts + 1, Elem: elem, size: 8}
}

// ArrayOf returns the type of an array, whose length may be Unknown.
func ArrayOf(elem *Type, length int64) *Type {
	return &Type{Kind: KindArray, Qualifiers: elem.Qualifiers, Parts: elem.Parts + 1, Elem: elem, Len: length,
		size: max(length, 0) * elem.Size(), decay: PointerTo(elem)}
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
		return ArrayOf(t.Elem.Qualified(q), t.Len)
	}
	qualified := *t
	qualified.Qualifiers, qualified.plain = t.Qualifiers|q, t.Unqualified()
	return &qualified
}

// Unqualified returns t without its qualifiers. An array stays as it is.
func (t *Type) Unqualified() *Type { return cmp.Or(t.plain, t) }

// Decayed returns the pointer type for an array or function, and otherwise t.
func (t *Type) Decayed() *Type { return cmp.Or(t.decay, t) }

// Size returns the size in bytes of a complete type.
func (t *Type) Size() int64 {
	if t.IsRecord() {
		return t.Tag.size
	}
	return t.size
}

// Align returns the alignment in bytes.
func (t *Type) Align() int64 {
	for t.Kind == KindArray {
		t = t.Elem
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

// IsFloating reports whether t is float or double.
func (t *Type) IsFloating() bool { return t.Kind == KindFloat || t.Kind == KindDouble }

// IsArithmetic reports whether t is an integer or floating type.
func (t *Type) IsArithmetic() bool { return KindBool <= t.Kind && t.Kind <= KindDouble }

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
	case KindStruct, KindUnion:
		return t.Tag.Complete
	}
	return true
}

// Wrap returns what becomes of an integer when it is converted to t: its low bytes, extended.
func (t *Type) Wrap(value int64) int64 {
	unused := uint(64-8*t.size) & 63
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

// Promoted applies the integer promotions to an arithmetic type, and drops qualifiers and enum tags.
func Promoted(t *Type) *Type { return basic[max(t.Kind, KindInt)] }

// Common returns the type to which the usual arithmetic conversions bring operands of types a and b.
func Common(a, b *Type) *Type {
	high, low := basic[max(a.Kind, b.Kind, KindInt)], basic[max(min(a.Kind, b.Kind), KindInt)]
	if high == LongLong && low == ULong { // the one signed type that outranks an unsigned one of its size
		return ULongLong
	}
	return high
}

// Compatible reports whether two declarations of one thing may have types a and b.
// An invalid type is compatible with all, so that one error does not lead to another.
func Compatible(a, b *Type) bool {
	return a.IsInvalid() || b.IsInvalid() || a.Qualifiers == b.Qualifiers && CompatibleUnqualified(a, b)
}

// CompatibleUnqualified is Compatible but for the qualifiers of a and b themselves.
func CompatibleUnqualified(a, b *Type) bool {
	switch {
	case a == b || a.IsInvalid() || b.IsInvalid():
		return true
	case a.Kind != b.Kind:
		return false
	case a.IsPointer():
		return Compatible(a.Elem, b.Elem)
	case a.IsArray():
		return (a.Len == b.Len || a.Len == Unknown || b.Len == Unknown) && CompatibleUnqualified(a.Elem, b.Elem)
	case a.IsFunction():
		return a.Variadic == b.Variadic && Compatible(a.Elem, b.Elem) && slices.EqualFunc(a.Params, b.Params, Compatible)
	}
	return a.Tag == b.Tag || a.Tag == nil || b.Tag == nil // an enum goes with its integer type
}

// Composite merges compatible types, taking each array length from whichever knows it.
func Composite(a, b *Type) *Type {
	if a == b || a.Kind != b.Kind || a.Elem == nil {
		return a
	}
	elem := Composite(a.Elem, b.Elem)
	switch {
	case elem == a.Elem && a.Len >= b.Len:
		return a
	case a.IsArray():
		return ArrayOf(elem, max(a.Len, b.Len))
	case a.IsPointer():
		return PointerTo(elem).Qualified(a.Qualifiers)
	}
	return FunctionOf(elem, a.Variadic, a.Params...)
}

// DifferOnlyInSign reports whether a and b are integer types of one rank, such as char and unsigned char.
func DifferOnlyInSign(a, b *Type) bool {
	if a.IsCharacter() || b.IsCharacter() {
		return a.IsCharacter() && b.IsCharacter()
	}
	return a.IsInteger() && b.IsInteger() && (a.Kind-KindShort)/2 == (b.Kind-KindShort)/2
}

var kindNames = [...]string{
	KindInvalid: "<error>", KindVoid: "void", KindBool: "_Bool",
	KindChar: "char", KindSChar: "signed char", KindUChar: "unsigned char",
	KindShort: "short", KindUShort: "unsigned short", KindInt: "int", KindUInt: "unsigned int",
	KindLong: "long", KindULong: "unsigned long", KindLongLong: "long long", KindULongLong: "unsigned long long",
	KindFloat: "float", KindDouble: "double", KindStruct: "struct", KindUnion: "union",
}

// String writes t as in a cast, such as "int (*)[3]".
func (t *Type) String() string {
	declarator := ""
	for ; t.Elem != nil; t = t.Elem {
		if t.IsPointer() {
			declarator = strings.TrimSpace("*" + t.Qualifiers.prefix() + declarator)
			continue
		}
		if strings.HasPrefix(declarator, "*") {
			declarator = "(" + declarator + ")"
		}
		declarator += t.suffix()
	}
	name := kindNames[t.Kind]
	if t.Tag != nil && t.Tag.Name == "" && t.Tag.Alias != "" {
		name = t.Tag.Alias
	} else if t.Tag != nil {
		name = t.Keyword() + " " + cmp.Or(t.Tag.Name, "(unnamed)")
	}
	if declarator != "" && declarator[0] != '[' {
		name += " "
	}
	return t.Qualifiers.prefix() + name + declarator
}

// Keyword returns "struct", "union" or "enum" for a type with a tag.
func (t *Type) Keyword() string {
	if t.IsRecord() {
		return kindNames[t.Kind]
	}
	return "enum"
}

// suffix returns the brackets of an array or the parameter list of a function.
func (t *Type) suffix() string {
	switch {
	case t.IsArray() && t.Len == Unknown:
		return "[]"
	case t.IsArray():
		return "[" + strconv.FormatInt(t.Len, 10) + "]"
	}
	var params []string
	for _, param := range t.Params {
		params = append(params, param.String())
	}
	if t.Variadic {
		params = append(params, "...")
	}
	return "(" + cmp.Or(strings.Join(params, ", "), "void") + ")"
}

func (q Qualifiers) prefix() (text string) {
	for i, word := range [...]string{"const ", "volatile ", "restrict "} {
		if q&(1<<i) != 0 {
			text += word
		}
	}
	return text
}
