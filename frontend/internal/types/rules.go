package types

import "slices"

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
	return FunctionOf(elem, a.Params, a.Variadic)
}

// DifferOnlyInSign reports whether a and b are integer types of one rank, such as char and unsigned char.
func DifferOnlyInSign(a, b *Type) bool {
	if a.IsCharacter() || b.IsCharacter() {
		return a.IsCharacter() && b.IsCharacter()
	}
	return a.IsInteger() && b.IsInteger() && (a.Kind-KindShort)/2 == (b.Kind-KindShort)/2
}
