package check

// Structs, unions and enums: their tags, members and constants.

import (
	"math"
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

func (c *Checker) newRecord(keyword token.Kind, tag token.Token) *types.Type {
	kind := types.KindStruct
	if keyword == token.Union {
		kind = types.KindUnion
	}
	return c.bindTag(tag.Name(), types.NewRecord(kind, c.table.String(tag.Name()), tag.Pos))
}

// TagType returns the type for "struct tag" and the like with no braces after it.
// Standing alone, as in "struct tag;", it hides a tag of an outer scope.
func (c *Checker) TagType(keyword token.Kind, tag token.Token, alone bool) *types.Type {
	switch t := c.findTag(keyword, tag, alone); {
	case t != nil:
		return t
	case keyword != token.Enum:
		return c.newRecord(keyword, tag)
	case !c.isExcused(tag.Name()):
		c.report.RefuseGNU(tag.Pos, "forward references to enums")
		c.Excuse(tag.Name())
	}
	return types.Invalid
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

// BeginRecord begins the definition of a struct or union. Its tag may have no name.
func (c *Checker) BeginRecord(keyword token.Kind, tag token.Token) *types.Type {
	t := c.definable(keyword, tag)
	if t == nil {
		t = c.newRecord(keyword, tag)
	}
	t.Tag.Defined, t.Tag.Pos = true, tag.Pos
	return t
}

// AddMember adds a member to a record. One with no name is an anonymous struct or union.
func (c *Checker) AddMember(record *types.Type, d *Declarator) {
	tag, t := record.Tag, d.Type
	if tag.Flexible && record.Kind == types.KindStruct {
		c.report.Errorf(tag.Fields[len(tag.Fields)-1].Pos, "a flexible array member must be the last member")
		tag.Flexible = false
	}
	switch {
	case t.IsArray() && t.Len == types.Unknown:
		if tag.Flexible = true; record.Kind == types.KindUnion || len(tag.Fields) == 0 {
			c.report.Errorf(d.Pos, "a flexible array member must follow another member of a struct")
		}
	case !t.IsComplete():
		t = c.fail(d.Pos, "member '%s' has the function or incomplete type '%s'", c.table.String(d.Name), t).Type
	case t.IsRecord() && t.Tag.Flexible && record.Kind == types.KindUnion:
		tag.Flexible = true
	case t.IsRecord() && t.Tag.Flexible:
		c.report.RefuseGNU(d.Pos, "members that have a flexible array member")
	}
	field := types.Field{Name: d.Name, Pos: d.Pos, Type: t}
	c.members += len(field.Names())
	c.report.Limit(d.Pos, c.members, source.MaxMembers, "members of structs and unions")
	for _, name := range field.Names() {
		if i, found := tag.Index[name]; found {
			c.report.Conflictf(d.Pos, tag.Fields[i].Pos, "duplicate member '%s'", c.table.String(name))
		}
	}
	record.AddField(field)
	if record.Size() > types.MaxSize {
		c.report.Fatalf(d.Pos, "'%s' is too large: the limit for an object is %d bytes", record, source.MaxObjectBytes)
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

// BeginEnum begins the definition of an enum. Its tag may have no name.
func (c *Checker) BeginEnum(tag token.Token) { c.definable(token.Enum, tag) }

// Enumerator declares a constant, whose value is written or else is next.
func (c *Checker) Enumerator(name token.Token, written *ast.Expr, next int64) types.Field {
	if written != nil {
		if next, _ = c.IntegerConstant(written, "the value of an enumerator"); next < 0 && written.Type.Unsigned {
			next = math.MaxInt64
		}
	}
	if next != int64(int32(next)) {
		c.report.RefuseGNU(name.Pos, "enumerators outside the range of 'int'")
		next = 1
	}
	s := c.newSymbol(ast.Constant, c.table.Spelling(name), name.Pos, types.Int)
	s.Index = int(next)
	c.bind(name.Name(), s, name.Pos)
	return types.Field{Name: name.Name(), Offset: next}
}

// EndEnum returns the finished type.
func (c *Checker) EndEnum(tag token.Token, constants []types.Field) *types.Type {
	return c.bindTag(tag.Name(), types.NewEnum(c.table.String(tag.Name()), tag.Pos, constants))
}
