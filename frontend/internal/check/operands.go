package check

// Names, and the operators that take one operand.

import (
	"cmp"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

// Identifier returns the value or object that a name stands for, or nil if it is undeclared.
func (c *Checker) Identifier(t token.Token) *ast.Expr {
	switch s := c.meaning(t.Name()).symbol; {
	case s == nil:
		return nil
	case s.Type.IsInvalid():
		return c.Bad(t.Pos)
	case s.Kind == ast.Constant:
		return c.constant(t.Pos, s.Type, int64(s.Index))
	case s.Kind == ast.Typedef:
		return c.fail(t.Pos, "expected an expression, but '%s' is the name of a type", s.Name)
	default:
		if s.Kind == ast.Global {
			c.obeyPragmas(s)
			c.use(s, t.Pos)
		}
		return c.ref(s, t.Pos)
	}
}

func (c *Checker) ref(s *ast.Symbol, pos token.Pos) *ast.Expr {
	e := c.node(ast.Ref, pos, s.Type, nil, nil)
	e.Symbol, e.Lvalue = s, true
	return e
}

// use is a mention of a global or string.
type use struct {
	symbol *ast.Symbol
	pos    token.Pos
}

// use notes that the program needs the global or string s.
func (c *Checker) use(s *ast.Symbol, pos token.Pos) {
	if c.unevaluated {
		c.unevaluatedUses = append(c.unevaluatedUses, use{s, pos})
		return
	}
	if s.FirstUse == 0 {
		s.FirstUse = pos
		if c.config.LibraryUsed != nil && !s.Defined && c.report.Map.InSystemHeader(s.Pos) {
			c.config.LibraryUsed(s.ExternalName())
		}
	}
	s.OtherUses++
	if s.Linkage == ast.Internal || s.Linkage == ast.NoLinkage && !s.Type.Has(types.Const) {
		c.function.Static = cmp.Or(c.function.Static, s.Name)
	}
}

// Unary applies a prefix operator.
func (c *Checker) Unary(operator token.Token, x *ast.Expr) *ast.Expr {
	pos := operator.Pos
	switch operator.Kind {
	case token.Amp:
		if x.IsBitField() {
			return c.fail(pos, "cannot take the address of a bit-field")
		} else if !x.Lvalue {
			return c.fail(pos, "cannot take the address of a value of type '%s' that is not an object", x.Type)
		}
		return c.address(x, types.PointerTo(x.Type), pos)
	case token.Inc, token.Dec:
		return c.Increment(operator, x, ast.Update)
	}
	x = c.value(x)
	if operator.Kind == token.Not && isNonNull(x) && (c.static || x.Op == ast.Addr && x.X.Op == ast.Ref) { // as in assert(!"unreachable")
		return c.constant(pos, types.Int, 0)
	}
	switch {
	case operator.Kind == token.Star && x.Type.IsPointer():
		return c.deref(pos, x)
	case operator.Kind == token.Star:
		return c.fail(pos, "the operand of unary '*' must be a pointer, not '%s'", x.Type)
	case operator.Kind == token.Plus && x.Type.IsArithmetic():
		return c.Cast(pos, types.Promoted(x.Type), x)
	case operator.Kind == token.Minus && x.Type.IsArithmetic():
		return c.unary(ir.Neg, pos, x)
	case operator.Kind == token.Tilde && x.Type.IsInteger():
		return c.unary(ir.Not, pos, x)
	case operator.Kind == token.Not && x.Op == ast.Const:
		return c.constant(pos, c.truthType, truth(!x.IsTrue()))
	case operator.Kind == token.Not && x.Type.IsScalar():
		return c.node(ast.Not, pos, types.Int, x, nil)
	}
	return c.fail(pos, "invalid operand of type '%s' to unary '%s'", x.Type, operator.Kind)
}

func (c *Checker) deref(pos token.Pos, pointer *ast.Expr) *ast.Expr {
	e := c.node(ast.Deref, pos, pointer.Type.Elem, pointer, nil)
	e.Lvalue = true
	return e
}

// address returns a pointer of type t to x, an lvalue or an array inside a value.
func (c *Checker) address(x *ast.Expr, t *types.Type, pos token.Pos) *ast.Expr {
	whole, offset := x, int64(0)
	if x.Op == ast.Member {
		whole, offset = x.X, x.Value
	}
	switch s := whole.Symbol; {
	case whole.Op == ast.Deref && whole.X.Op == ast.Const:
		return c.constant(pos, t, whole.X.Value+offset)
	case s == nil:
	case s.Register:
		return c.fail(pos, "cannot take the address of the register variable '%s'", s.Name)
	case s.Kind == ast.String:
		c.use(s, pos)
	default:
		s.AddressTaken = true
	}
	return c.node(ast.Addr, pos, t, x, nil)
}

// Index returns x[i].
func (c *Checker) Index(pos token.Pos, x, i *ast.Expr) *ast.Expr {
	x, i = c.value(x), c.value(i)
	if i.Type.IsPointer() && !x.Type.IsPointer() {
		x, i = i, x
	}
	switch {
	case !x.Type.IsPointer():
		return c.fail(pos, "only an array or pointer can be subscripted, not '%s'", x.Type)
	case !i.Type.IsInteger():
		return c.fail(start(i), "a subscript must be an integer, not '%s'", i.Type)
	}
	element := c.advance(ir.Add, pos, x, i)
	if element.Type.IsInvalid() {
		return element
	}
	return c.deref(start(x), element)
}

// Member returns x.name or x->name.
func (c *Checker) Member(x *ast.Expr, operator, name token.Token) *ast.Expr {
	x = c.value(x)
	viaPointer := x.Type.IsPointer() && x.Type.Elem.IsRecord()
	switch {
	case !viaPointer && !x.Type.IsRecord():
		return c.fail(operator.Pos, "cannot take the member '%s' of '%s', which is not a struct or union", c.table.Spelling(name), x.Type)
	case viaPointer && operator.Kind == token.Dot:
		return c.fail(operator.Pos, "'%s' is a pointer; did you mean '->'?", x.Type)
	case !viaPointer && operator.Kind == token.Arrow:
		return c.fail(operator.Pos, "'%s' is not a pointer; did you mean '.'?", x.Type)
	case viaPointer:
		x = c.deref(start(x), x)
	}
	if !x.Type.IsComplete() {
		return c.fail(operator.Pos, "cannot take a member of the incomplete type '%s'", x.Type)
	}

	e := c.node(ast.Member, name.Pos, x.Type, x, nil)
	e.Lvalue = x.Lvalue
	if x.Op == ast.Member {
		e.X, e.Value = x.X, x.Value
	}
	for {
		i, found := c.findField(e.Type, name)
		if !found {
			return c.Bad(name.Pos)
		}
		field := &e.Type.Tag.Fields[i]
		e.Type, e.Value = field.Type.Qualified(e.Type.Qualifiers), e.Value+field.Offset
		if field.Name != 0 {
			c.latestMember.expr, c.latestMember.align = e, field.Align
			return e
		}
	}
}

// Increment applies ++ or --, as a prefix (Update) or a suffix (PostUpdate).
func (c *Checker) Increment(operator token.Token, x *ast.Expr, op ast.Op) *ast.Expr {
	if !x.Type.IsScalar() {
		return c.fail(operator.Pos, "invalid operand of type '%s' to '%s'", x.Type, operator.Kind)
	}
	step := token.Token{Kind: token.PlusAssign, Pos: operator.Pos}
	if operator.Kind == token.Dec {
		step.Kind = token.MinusAssign
	}
	e := c.Assign(step, x, c.constant(operator.Pos, types.Int, 1))
	if e.Op == ast.Update {
		e.Op = op
	}
	return e
}

// Cast returns (t)x.
func (c *Checker) Cast(pos token.Pos, t *types.Type, x *ast.Expr) *ast.Expr {
	x, t = c.value(x), t.Unqualified()
	switch from := x.Type; {
	case from.IsInvalid():
		return x
	case t.IsVoid():
	case t.IsRecord() && t.Tag == from.Tag:
		c.report.Extension(pos, "casts to a struct or union")
		return c.node(ast.Comma, pos, t, c.constant(pos, types.Int, 0), x)
	case t.Kind == types.KindUnion && t.HasMemberOfType(from):
		c.report.Extension(pos, "casts to a union")
		return c.unionOf(t, x)
	case !t.IsScalar() || !t.IsComplete() || !from.IsScalar() || t.IsPointer() && from.IsFloating() || t.IsFloating() && from.IsPointer():
		return c.fail(pos, "cannot cast '%s' to '%s'", from, t)
	case t.IsPointer() && from.IsPointer() && t.Elem.IsFunction() != from.Elem.IsFunction() && x.Op != ast.Const:
		c.report.Extension(pos, "casts between function pointers and object pointers")
	}
	e := c.convert(x, t)
	if e.Lvalue || e.Type != t { // nothing to compute, but the result is a mere value, of just this type
		e = c.node(ast.Cast, pos, t, e, nil)
	}
	return e
}

// unionOf returns a union of type t in which a member of the type of x holds x.
func (c *Checker) unionOf(t *types.Type, x *ast.Expr) *ast.Expr {
	in := c.BeginLiteral(t, x.Pos)
	in.add(0, x.Type.Size(), x)
	return in.End()
}
