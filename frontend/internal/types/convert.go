package types

// C's rules about two types: which they are converted to, and whether they are the same.

import "slices"

// Promoted applies the integer promotions to an arithmetic type, and drops qualifiers and enum tags.
// As with gcc, a bit-field that is wider than an int keeps its width.
func Promoted(t *Type) *Type {
	if t.Bits.Width == 0 {
		return basic[max(t.Kind, KindInt)]
	}
	return promotedBitField(t)
}

func promotedBitField(t *Type) *Type {
	switch width := t.Width(); {
	case width == Long.Width():
		return t.Declared()
	case width > Int.Width():
		return t.Unqualified()
	case width == Int.Width() && t.Unsigned:
		return UInt
	}
	return Int
}

// Common returns the type to which the usual arithmetic conversions bring operands of types a and b.
func Common(a, b *Type) *Type {
	high, low := Promoted(a), Promoted(b)
	if high.Kind < low.Kind {
		high, low = low, high
	}
	switch {
	case !high.IsInteger():
	case low.Width() > high.Width():
		return low
	case low.Width() == high.Width() && low.Unsigned && !high.Unsigned: // long long and unsigned long
		if low == ULong {
			return ULongLong
		}
		return low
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
		return (a.Len == b.Len || a.Len < 0 || b.Len < 0) && CompatibleUnqualified(a.Elem, b.Elem)
	case a.NoPrototype || b.NoPrototype:
		return Compatible(a.Elem, b.Elem) && needsNoPrototype(a) && needsNoPrototype(b)
	case a.IsFunction():
		return a.Variadic == b.Variadic && Compatible(a.Elem, b.Elem) && slices.EqualFunc(a.Params, b.Params, compatibleParameters)
	}
	return a.Tag == b.Tag || a.Tag == nil || b.Tag == nil // an enum goes with its integer type
}

func compatibleParameters(a, b *Type) bool {
	return Compatible(a, b) || a.IsTransparent() && a.HasMemberOfType(b) || b.IsTransparent() && b.HasMemberOfType(a)
}

// HasMemberOfType reports whether the record t has a member, other than a bit-field, of that type.
func (t *Type) HasMemberOfType(member *Type) bool {
	return slices.ContainsFunc(t.Tag.Fields, func(f Field) bool { return !f.BitField && CompatibleUnqualified(f.Type, member) })
}

// IsTransparent reports whether t is a union that has the attribute transparent_union.
func (t *Type) IsTransparent() bool { return t.Kind == KindUnion && t.Tag.Transparent }

// needsNoPrototype reports whether a call that knows nothing of the function's parameters passes them rightly.
func needsNoPrototype(function *Type) bool {
	return !function.Variadic && !slices.ContainsFunc(function.Params, (*Type).IsPromotedAsArgument)
}

// IsPromotedAsArgument reports whether a t is passed as a wider type where no parameter gives it one.
func (t *Type) IsPromotedAsArgument() bool {
	return t.Kind == KindFloat || t.IsInteger() && t.Kind < KindInt
}

// Composite merges compatible types, taking each array length and list of parameters from whichever knows it.
func Composite(a, b *Type) *Type {
	switch {
	case a == b || a.Kind != b.Kind || a.Elem == nil || a.Bound != nil && (b.Bound != nil || b.Len == Unknown):
		return a
	case a.NoPrototype && !b.NoPrototype:
		a, b = b, a
	case b.Bound != nil && a.Len == Unknown:
		return b
	}
	elem := Composite(a.Elem, b.Elem)
	switch {
	case elem == a.Elem && a.Len >= b.Len:
		return a
	case a.IsArray():
		return ArrayOf(elem, max(a.Len, b.Len))
	case a.IsPointer():
		return PointerTo(elem).Qualified(a.Qualifiers)
	case a.NoPrototype:
		return WithoutPrototype(elem)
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
