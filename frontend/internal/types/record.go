package types

import "example.com/minic/frontend/internal/token"

// Tag is the identity of a struct, union or enum, and its members or constants.
type Tag struct {
	Name        string // empty if it has none
	Alias       string // the first typedef name that it was given
	Pos         token.Pos
	Fields      []Field
	Names       []token.Name // of the members, with those inside anonymous ones
	Defined     bool         // its opening brace has been seen
	Complete    bool         // and its closing one
	Broken      bool         // an error was reported inside, so members may be missing
	Flexible    bool         // it ends in a flexible array member
	Transparent bool         // a parameter of this union takes a value of any member's type
	inside      Qualifiers   // of its members, at any depth

	// Index gives, by name, the field that has it or is an anonymous member that holds it.
	Index map[token.Name]int

	size, align int64
	early       []*Type // the qualified forms that were made of an enum before its definition
}

// Field is a member of a struct or union, or a constant of an enum with its value for an Offset.
type Field struct {
	Name   token.Name // zero for an anonymous struct or union, and for padding
	Pos    token.Pos
	Type   *Type
	Offset int64

	BitField bool
	Width    uint8 // of a bit-field
	Packed   bool
	Align    int64 // what it asks for, or 0; once laid out, what it got
}

// IsPadding reports whether f is a bit-field with no name.
func (f *Field) IsPadding() bool { return f.BitField && f.Name == 0 }

// NewRecord returns a new incomplete struct or union type.
func NewRecord(kind Kind, name string, pos token.Pos) *Type {
	return &Type{Kind: kind, Tag: &Tag{Name: name, Pos: pos, Index: map[token.Name]int{}}}
}

// NewEnum returns a new incomplete enum type.
func NewEnum(name string, pos token.Pos) *Type {
	t := *UInt
	t.Tag = &Tag{Name: name, Pos: pos}
	return &t
}

// FinishEnum completes the enum t, which is to be like the given integer type.
func (t *Type) FinishEnum(integer *Type, constants []Field) {
	for _, form := range append(t.Tag.early, t) {
		form.Kind, form.Unsigned, form.size = integer.Kind, integer.Unsigned, integer.size
	}
	t.Tag.Fields, t.Tag.Complete = constants, true
}

// AddField adds a member to an incomplete record. LayOut will give it its place.
func (tag *Tag) AddField(f Field) {
	tag.inside |= f.Type.allQualifiers()
	tag.Fields = append(tag.Fields, f)
	for _, name := range f.Names() {
		tag.Names, tag.Index[name] = append(tag.Names, name), len(tag.Fields)-1
	}
}

// Names returns the names that a field brings into its record.
func (f Field) Names() []token.Name {
	switch {
	case f.Name != 0:
		return []token.Name{f.Name}
	case f.Type.IsRecord():
		return f.Type.Tag.Names
	}
	return nil
}

// Has reports whether t or any part of it has the qualifier q.
func (t *Type) Has(q Qualifiers) bool { return t.allQualifiers()&q != 0 }

func (t *Type) allQualifiers() Qualifiers {
	for t.IsArray() {
		t = t.Elem
	}
	if t.IsRecord() {
		return t.Qualifiers | t.Tag.inside
	}
	return t.Qualifiers
}

// NewVaList returns the type of va_list: an array of one struct of 24 bytes, with hidden members.
func NewVaList() *Type {
	t := NewRecord(KindStruct, "__va_list_tag", 0)
	t.Tag.size, t.Tag.align, t.Tag.Complete = 24, 8, true
	return ArrayOf(t, 1)
}

// Align returns the alignment of a complete record, whatever a typedef of it asks for.
func (tag *Tag) Align() int64 { return tag.align }
