package check

// Structs, unions and enums: their tags, members and constants.

import (
	"slices"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
)

// findTag returns the type that a tag names, if it is visible, or with here, in the current scope.
// It is invalid if the keyword is the wrong one.
func (c *Checker) findTag(keyword token.Kind, tag token.Token, here bool) *types.Type {
	m := c.meaning(tag.Name())
	if m.tag == nil || here && m.tagDepth != c.depth() {
		return nil
	}
	if m.tag.Keyword() != keyword.String() {
		c.report.Conflictf(tag.Pos, m.tag.Tag.Pos, "'%s' is the tag of '%s', so it cannot follow '%s'", m.tag.Tag.Name, m.tag, keyword)
		return types.Invalid
	}
	return m.tag
}

func (c *Checker) bindTag(name token.Name, t *types.Type) *types.Type {
	if name != 0 {
		b := c.rebind(name)
		b.tag, b.tagDepth = t, c.depth()
	}
	return t
}

// newTagged declares an incomplete struct, union or enum.
func (c *Checker) newTagged(keyword token.Kind, tag token.Token) *types.Type {
	switch name := c.table.String(tag.Name()); keyword {
	case token.Enum:
		return c.bindTag(tag.Name(), types.NewEnum(name, tag.Pos))
	case token.Union:
		return c.bindTag(tag.Name(), types.NewRecord(types.KindUnion, name, tag.Pos))
	default:
		return c.bindTag(tag.Name(), types.NewRecord(types.KindStruct, name, tag.Pos))
	}
}

// TagType returns the type for "struct tag" and the like with no braces after it.
// Standing alone, as in "struct tag;", it hides a tag of an outer scope.
func (c *Checker) TagType(keyword token.Kind, tag token.Token, alone bool) *types.Type {
	switch t := c.findTag(keyword, tag, alone); {
	case t != nil:
		return t
	case keyword == token.Enum:
		c.report.Extension(tag.Pos, "forward references to enums")
	}
	return c.newTagged(keyword, tag)
}

// definable returns the incomplete type that a definition of tag completes, or nil for a new type.
func (c *Checker) definable(keyword token.Kind, tag token.Token) *types.Type {
	t := c.findTag(keyword, tag, true)
	if t == nil || t.IsInvalid() {
		return nil
	}
	if t.Tag.Defined {
		c.report.Conflictf(tag.Pos, t.Tag.Pos, "redefinition of '%s'", t)
		return nil
	}
	return t
}

// BeginDefinition begins the definition of a struct, union or enum. Its tag may have no name.
func (c *Checker) BeginDefinition(keyword token.Kind, tag token.Token) *types.Type {
	t := c.definable(keyword, tag)
	if t == nil {
		t = c.newTagged(keyword, tag)
	}
	t.Tag.Defined, t.Tag.Pos = true, tag.Pos
	t.Tag.Complete = keyword == token.Enum // so that a mistake among its constants does not spoil every use
	return t
}

// AddMember adds a member to a record: a bit-field unless width is nil. Any other with no name is an
// anonymous struct or union.
func (c *Checker) AddMember(record *types.Type, d *Declarator, width *ast.Expr) {
	tag := record.Tag
	if n := len(tag.Fields); n > 0 && tag.Fields[n-1].Type.Len == types.Unknown && record.Kind == types.KindStruct {
		c.report.Errorf(tag.Fields[n-1].Pos, "a flexible array member must be the last member")
	}
	c.checkAlignas(d, width == nil)
	field := types.Field{Name: d.Name, Pos: d.Pos, Type: c.memberType(record, d), Packed: d.Traits.Has(ast.Packed), Align: int64(d.Align)}
	if width != nil {
		field.BitField = true
		field.Width = c.bitFieldWidth(&field, width)
	}
	c.members += max(len(field.Names()), 1)
	c.report.Limit(d.Pos, c.members, source.MaxMembers, "members of structs and unions")
	for _, name := range field.Names() {
		if i, found := tag.Index[name]; found {
			c.report.Conflictf(d.Pos, tag.Fields[i].Pos, "duplicate member '%s'", c.table.String(name))
		}
	}
	tag.AddField(field)
}

// memberType returns the type of d if a member of record may have it.
func (c *Checker) memberType(record *types.Type, d *Declarator) *types.Type {
	switch tag, t := record.Tag, d.Type; {
	case t.VariablyModified:
		c.report.RefuseGNU(d.Pos, "members of variable length")
		return types.Invalid
	case t.IsArray() && t.Len == types.Unknown:
		tag.Flexible = true
		if record.Kind == types.KindUnion || len(tag.Fields) == 0 {
			c.report.Errorf(d.Pos, "a flexible array member must follow another member of a struct")
		}
	case !t.IsComplete():
		return c.fail(d.Pos, "member '%s' has the function or incomplete type '%s'", c.table.String(d.Name), t).Type
	case t.IsRecord() && t.Tag.Flexible && record.Kind == types.KindUnion:
		tag.Flexible = true
	case t.IsRecord() && t.Tag.Flexible:
		c.report.Extension(d.Pos, "members that have a flexible array member")
	}
	return d.Type
}

// bitFieldWidth checks the width of a bit-field. After an error it makes the field an invalid one of one bit.
func (c *Checker) bitFieldWidth(field *types.Field, written *ast.Expr) uint8 {
	t := field.Type
	most := t.Width()
	if t.Kind == types.KindBool {
		most = 1
	}
	switch width, ok := c.IntegerConstant(written, "the width of a bit-field"); {
	case !ok:
	case !t.IsInteger():
		c.fail(field.Pos, "a bit-field must have an integer type, not '%s'", t)
	case width < 0 || width > most:
		c.fail(start(written), "the width of a bit-field of type '%s' must be from 0 to %d", t, most)
	case width == 0 && field.Name != 0:
		c.report.Errorf(field.Pos, "a bit-field of width 0 cannot have a name")
	default:
		return uint8(width)
	}
	field.Type = types.Invalid
	return 1
}

// EndRecord lays out a struct or union with its attributes. Pack is what #pragma pack asks for, or 0.
func (c *Checker) EndRecord(t *types.Type, attributes Attributes, pack int64) {
	if !t.LayOut(types.Packing{Packed: attributes.Traits.Has(ast.Packed), Most: pack, Align: int64(attributes.Align)}) {
		c.report.Fatalf(t.Tag.Pos, "'%s' is too large: the limit for an object is %d bytes", t, source.MaxObjectBytes)
	}
	if attributes.Traits.Has(ast.TransparentUnion) {
		c.makeTransparent(t, t.Tag.Pos)
	}
}

// findField returns the index of the field of record that is or holds the named member.
func (c *Checker) findField(record *types.Type, name token.Token) (int, bool) {
	i, found := record.Tag.Index[name.Name()]
	if !found && !record.Tag.Broken {
		var members []string
		for _, member := range record.Tag.Names {
			members = append(members, c.table.String(member))
		}
		text := c.table.Spelling(name)
		c.report.Errorf(name.Pos, "no member named '%s' in '%s'%s", text, record.Unqualified(), diag.DidYouMean(text, slices.Values(members)))
	}
	return i, found
}

// Enumerator declares a constant, whose value is written or else follows that of the one before, which may be nil.
func (c *Checker) Enumerator(name token.Token, written *ast.Expr, before *types.Field) types.Field {
	constant := types.Field{Name: name.Name(), Type: types.Int}
	if written != nil {
		if value, ok := c.IntegerConstant(written, "the value of an enumerator"); ok {
			constant.Offset, constant.Type = value, types.IntegerOfSize(written.Type.Size(), written.Type.Unsigned)
		}
	} else if before != nil {
		constant.Offset, constant.Type = before.Offset+1, successorType(before)
	}
	// As with gcc, one that an int cannot hold keeps the type of its value until the enum ends.
	if value := constant.Offset; types.Int.Wrap(value) == value && (value >= 0 || !constant.Type.Unsigned) {
		constant.Type = types.Int
	}
	if constant.Type != types.Int {
		c.report.Extension(name.Pos, "enumerators outside the range of 'int'")
	}
	if !c.yields(name.Name(), name.Pos) {
		s := c.newSymbol(ast.Constant, c.table.Spelling(name), name.Pos, constant.Type)
		s.Index = int(constant.Offset)
		c.bind(name.Name(), s, name.Pos)
	}
	return constant
}

// successorType returns the type of a constant, or the next that is wide enough to add 1 to it.
func successorType(constant *types.Field) *types.Type {
	t := constant.Type
	if t == types.ULong || constant.Offset != int64(t.Largest()) {
		return t
	}
	return types.Basic(t.Kind + 1)
}

// EndEnum completes an enum. As with gcc, it is the narrowest type that holds its constants, from
// int up unless it is packed, and unsigned if none is negative.
func (c *Checker) EndEnum(t *types.Type, constants []types.Field, attributes Attributes) {
	unsigned := !slices.ContainsFunc(constants, func(f types.Field) bool { return f.Offset < 0 && f.Type != types.ULong })
	integer := types.IntegerOfSize(types.Int.Size(), unsigned)
	if attributes.Traits.Has(ast.Packed) || attributes.Mode != 0 {
		integer = types.IntegerOfSize(max(int64(attributes.Mode), 1), unsigned)
	}
	for _, constant := range constants {
		for integer.Wrap(constant.Offset) != constant.Offset {
			integer = types.IntegerOfSize(2*integer.Size(), unsigned)
		}
	}
	t.FinishEnum(integer, constants)
	for _, constant := range constants {
		if constant.Type != types.Int {
			c.meaning(constant.Name).symbol.Type = integer
		}
	}
}
