package check

import (
	"math"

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
		c.report.Errorf(tag.Pos, "'%s' is the tag of '%s', so it cannot follow '%s'", m.tag.Tag.Name, m.tag, keyword)
		c.report.Notef(m.tag.Tag.Pos, "previously declared here")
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
	if t := c.findTag(keyword, tag, alone); t != nil {
		return t
	}
	if keyword != token.Enum {
		return c.newRecord(keyword, tag)
	}
	if !c.isExcused(tag.Name()) {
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
		c.report.Errorf(tag.Pos, "redefinition of '%s'", t)
		c.report.Notef(t.Tag.Pos, "previously defined here")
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
	if d.Name != 0 {
		c.requireNewMember(tag, field)
	} else {
		for member := range types.Members(t.Tag.Fields) {
			c.requireNewMember(tag, member)
		}
	}
	record.AddField(field)
	if record.Size() > types.MaxSize {
		c.report.Fatalf(d.Pos, "'%s' is too large: the limit for an object is %d bytes", record, source.MaxObjectBytes)
	}
}

func (c *Checker) requireNewMember(tag *types.Tag, field types.Field) {
	if i, found := tag.Find(field.Name); found {
		c.report.Errorf(field.Pos, "duplicate member '%s'", c.table.String(field.Name))
		c.report.Notef(tag.Fields[i].Pos, "previously declared here")
	}
}

// findField returns the index of the field of record that is or holds the named member.
func (c *Checker) findField(record *types.Type, name token.Token) (int, bool) {
	i, found := record.Tag.Find(name.Name())
	if !found && !record.Tag.Broken {
		text := c.table.Spelling(name)
		c.report.Errorf(name.Pos, "no member named '%s' in '%s'%s", text, record.Unqualified(),
			diag.DidYouMean(text, func(yield func(string) bool) {
				types.Members(record.Tag.Fields)(func(f types.Field) bool { return yield(c.table.String(f.Name)) })
			}))
	}
	return i, found
}

// Enum is an enum whose constants are being read.
type Enum struct {
	tag    token.Token
	next   int64
	signed bool
}

// BeginEnum begins the definition of an enum. Its tag may have no name.
func (c *Checker) BeginEnum(tag token.Token) Enum {
	c.definable(token.Enum, tag)
	return Enum{tag: tag}
}

// Enumerator declares a constant. Value is nil if it has none written.
func (c *Checker) Enumerator(enum *Enum, name token.Token, value *ast.Expr) {
	if value != nil {
		if enum.next, _ = c.integerConstant(value, "the value of an enumerator"); enum.next < 0 && value.Type.Unsigned {
			enum.next = math.MaxInt64
		}
	}
	if enum.next != int64(int32(enum.next)) {
		c.report.RefuseGNU(name.Pos, "enumerators outside the range of 'int'")
		enum.next = 1
	}
	s := c.newSymbol(ast.Constant, c.table.Spelling(name), name.Pos, types.Int)
	s.Index = int(enum.next)
	c.bind(name.Name(), s, name.Pos)
	enum.signed = enum.signed || enum.next < 0
	enum.next++
}

// EndEnum returns the finished type.
func (c *Checker) EndEnum(enum *Enum) *types.Type {
	return c.bindTag(enum.tag.Name(), types.NewEnum(c.table.String(enum.tag.Name()), enum.tag.Pos, enum.signed))
}
