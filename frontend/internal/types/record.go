package types

import (
	"slices"

	"example.com/minic/frontend/internal/token"
	"example.com/minic/ir"
)

// Tag is the identity of a struct, union or enum, and its members or constants.
type Tag struct {
	Name     string // empty if it has none
	Alias    string // the first typedef name that it was given
	Pos      token.Pos
	Fields   []Field
	Names    []token.Name // of the members, with those inside anonymous ones
	Defined  bool         // its opening brace has been seen
	Complete bool         // and its closing one
	Broken   bool         // an error was reported inside, so members may be missing
	HasConst bool         // some member, at any depth, is const
	Flexible bool         // it ends in a flexible array member

	// Index gives, by name, the field that has it or is an anonymous member that holds it.
	Index map[token.Name]int

	size, align int64
}

// Field is a member of a struct or union, or a constant of an enum with its value for an Offset.
type Field struct {
	Name   token.Name // zero for an anonymous struct or union
	Pos    token.Pos
	Type   *Type
	Offset int64
}

// NewRecord returns a new incomplete struct or union type.
func NewRecord(kind Kind, name string, pos token.Pos) *Type {
	return &Type{Kind: kind, Tag: &Tag{Name: name, Pos: pos, Index: map[token.Name]int{}}}
}

// NewEnum returns a new enum type. As with gcc, it is unsigned unless it has a negative constant.
func NewEnum(name string, pos token.Pos, constants []Field) *Type {
	t := *UInt
	if slices.ContainsFunc(constants, func(f Field) bool { return f.Offset < 0 }) {
		t = *Int
	}
	t.Tag = &Tag{Name: name, Pos: pos, Fields: constants, Defined: true, Complete: true}
	return &t
}

// AddField lays out one more member of the incomplete record t.
func (t *Type) AddField(f Field) {
	tag := t.Tag
	if t.Kind == KindStruct {
		f.Offset = ir.AlignUp(tag.size, f.Type.Align())
	}
	tag.size = max(tag.size, f.Offset+f.Type.Size())
	tag.align = max(tag.align, f.Type.Align())
	tag.HasConst = tag.HasConst || f.Type.HasConst()
	tag.Fields = append(tag.Fields, f)

	for _, name := range f.Names() {
		tag.Names, tag.Index[name] = append(tag.Names, name), len(tag.Fields)-1
	}
}

// Names returns the names that a field brings into its record.
func (f Field) Names() []token.Name {
	if f.Name == 0 {
		return f.Type.Tag.Names
	}
	return []token.Name{f.Name}
}

// Finish completes the record after its last member.
func (tag *Tag) Finish() {
	tag.size = max(ir.AlignUp(tag.size, max(tag.align, 1)), 1)
	tag.Complete = true
}

// HasConst reports whether t or any part of it is const.
func (t *Type) HasConst() bool {
	return t.Qualifiers&Const != 0 || t.IsRecord() && t.Tag.HasConst || t.IsArray() && t.Elem.HasConst()
}

// NewVaList returns the type of va_list: an array of one struct of 24 bytes, with hidden members.
func NewVaList() *Type {
	t := NewRecord(KindStruct, "__va_list_tag", 0)
	t.Tag.size, t.Tag.align, t.Tag.Complete = 24, 8, true
	return ArrayOf(t, 1)
}
