package ir

// This file describes what functions take and return.

import "slices"

// MaxListedSize is the size of the largest aggregate that lists its fields.
const MaxListedSize = 64

// Aggregate is the layout of a struct or union that is passed or returned by value.
type Aggregate struct {
	Size, Align int64
	// Fields lists every scalar inside, through arrays and nested members, when Size is
	// at most MaxListedSize. The fields of a union overlap.
	Fields []Field
}

// Field is one scalar inside an aggregate.
type Field struct {
	Offset int64
	Type   Type
}

// Param describes a parameter or a result. An aggregate travels as its address, of type
// I64, and the receiver gets a copy of its own.
type Param struct {
	Type      Type // a scalar value type
	Aggregate *Aggregate
}

// IsAggregate reports whether p is a struct or union.
func (p Param) IsAggregate() bool { return p.Aggregate != nil }

// MaxResults is the most scalars that a function may return.
const MaxResults = 4

// Signature describes a function, or the arguments of one call: the signature of a
// variadic call lists the extra arguments too. Signatures are shared and never changed.
// NewFunc and Builder.Call take nil for the empty one.
type Signature struct {
	Params   []Param
	Results  []Param // one aggregate, or up to MaxResults scalars
	Variadic bool
}

var noSignature Signature

// ReturnedAggregate returns the layout of the result if it is an aggregate, or nil.
func (s *Signature) ReturnedAggregate() *Aggregate {
	if len(s.Results) == 0 {
		return nil
	}
	return s.Results[0].Aggregate
}

// HasAggregates reports whether any parameter or result is an aggregate.
func (s *Signature) HasAggregates() bool {
	return s.ReturnedAggregate() != nil || slices.ContainsFunc(s.Params, Param.IsAggregate)
}

// Fits reports whether a call with the signature s passes and expects just what callee says.
func (s *Signature) Fits(callee *Signature) bool {
	params := s.Params
	if callee.Variadic {
		params = params[:min(len(params), len(callee.Params))]
	}
	return s.Variadic == callee.Variadic &&
		slices.EqualFunc(params, callee.Params, sameParam) && slices.EqualFunc(s.Results, callee.Results, sameParam)
}

func sameParam(x, y Param) bool {
	a, b := x.Aggregate, y.Aggregate
	if a == nil || b == nil {
		return x == y
	}
	return a.Size == b.Size && a.Align == b.Align && slices.Equal(a.Fields, b.Fields)
}

// NextOffset returns where C would put another field of type t.
func (a *Aggregate) NextOffset(t Type) int64 { return AlignUp(a.Size, int64(t.Size())) }

// Add appends a field, and raises the size and alignment to hold it. The caller pads the end.
func (a *Aggregate) Add(t Type, offset int64) {
	size := int64(t.Size())
	a.Fields, a.Size, a.Align = append(a.Fields, Field{offset, t}), max(a.Size, offset+size), max(a.Align, size)
}
