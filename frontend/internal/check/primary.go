package check

import (
	"math"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/scan"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
)

// Identifier returns the value or object that a name stands for, or nil if it is undeclared.
func (c *Checker) Identifier(t token.Token) *ast.Expr {
	switch s := c.meaning(t.Name()).symbol; {
	case s == nil:
		return nil
	case s.Type.IsInvalid():
		return c.Bad(t.Pos)
	case s.Kind == ast.Constant:
		return c.integer(t.Pos, types.Int, int64(s.Index))
	case s.Kind == ast.Typedef:
		return c.fail(t.Pos, "expected an expression, but '%s' is the name of a type", s.Name)
	default:
		if s.Kind == ast.Global {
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

// use notes that the function or initializer being read needs the global or string s.
func (c *Checker) use(s *ast.Symbol, pos token.Pos) {
	if c.unevaluated {
		return
	}
	if s.FirstUse == 0 {
		s.FirstUse = pos
	}
	c.uses = append(c.uses, s)
}

// takeUses returns and forgets the uses noted since there were first of them.
func (c *Checker) takeUses(first int) []*ast.Symbol {
	uses := append([]*ast.Symbol(nil), c.uses[first:]...)
	c.uses = c.uses[:first]
	return uses
}

// Number returns a numeric constant, with the first type that its suffix allows and that holds it.
func (c *Checker) Number(t token.Token) *ast.Expr {
	text := c.table.Spelling(t)
	if len(text) == 1 { // half of all constants
		return c.integer(t.Pos, types.Int, int64(text[0]-'0'))
	}
	n, err := scan.ParseNumber(text)
	switch {
	case err != nil:
		return c.fail(t.Pos, "%v", err)
	case n.Single:
		return c.floating(t.Pos, types.Float, n.Real)
	case n.Floating:
		return c.floating(t.Pos, types.Double, n.Real)
	}
	for kind := types.KindInt + 2*types.Kind(n.Longs); kind <= types.KindULongLong; kind++ {
		candidate := types.Basic(kind)
		largest := uint64(math.MaxUint64) >> (64 - 8*candidate.Size())
		if candidate.Unsigned && (n.Unsigned || !n.Decimal) && n.Integer <= largest ||
			!candidate.Unsigned && !n.Unsigned && n.Integer <= largest/2 {
			return c.integer(t.Pos, candidate, int64(n.Integer))
		}
	}
	return c.fail(t.Pos, "integer constant is too large for a signed type; add the suffix u")
}

// Character returns a character constant.
func (c *Checker) Character(t token.Token) *ast.Expr {
	value, err := scan.ParseChar(c.table.Spelling(t))
	if err != nil {
		return c.fail(t.Pos, "%v", err)
	}
	return c.integer(t.Pos, types.Int, int64(value))
}

// String returns a string literal of the given bytes. Equal literals are one object.
func (c *Checker) String(pos token.Pos, bytes []byte) *ast.Expr {
	s := c.strings[string(bytes)]
	if s == nil {
		text := string(bytes)
		s = c.newGlobal(ast.String, "", pos, types.ArrayOf(types.Char, int64(len(text))+1))
		s.Defined, s.Data = true, &ast.Data{Bytes: append([]byte(text), 0)}
		c.strings[text] = s
	}
	return c.ref(s, pos)
}

// FunctionName returns __func__.
func (c *Checker) FunctionName(pos token.Pos) *ast.Expr {
	if c.function.symbol == nil {
		return c.fail(pos, "__func__ is only defined inside a function")
	}
	e := c.String(pos, []byte(c.function.symbol.Name))
	e.Type = e.Type.Qualified(types.Const)
	return e
}

// stringLiteral returns the symbol of e if e is a string literal that has not decayed.
func stringLiteral(e *ast.Expr) *ast.Symbol {
	if e.Op == ast.Ref && e.Symbol.Kind == ast.String {
		return e.Symbol
	}
	return nil
}

// BeginUnevaluated enters the operand of sizeof. Restore leaves it.
func (c *Checker) BeginUnevaluated() { c.unevaluated = true }

// Measure returns sizeof or _Alignof a type.
func (c *Checker) Measure(operator token.Token, t *types.Type) *ast.Expr {
	switch {
	case t.IsVoid() || t.IsFunction():
		c.report.RefuseGNU(operator.Pos, operator.Kind.String()+" of 'void' or a function")
		return c.Bad(operator.Pos)
	case t.IsInvalid() || !t.IsComplete():
		return c.fail(operator.Pos, "%s cannot be applied to the incomplete type '%s'", operator.Kind, t)
	case operator.Kind == token.Alignof:
		return c.integer(operator.Pos, types.ULong, t.Align())
	}
	return c.integer(operator.Pos, types.ULong, t.Size())
}

// ObjectAtZero returns *(t *)0, from which the parser makes the member that offsetof asks about.
func (c *Checker) ObjectAtZero(t *types.Type, pos token.Pos) *ast.Expr {
	return c.deref(pos, c.integer(pos, types.PointerTo(t), 0))
}

// Offset returns the offset of a part of ObjectAtZero.
func (c *Checker) Offset(part *ast.Expr) *ast.Expr {
	if part.Type.IsInvalid() {
		return part
	}
	return c.convert(c.address(part, types.PointerTo(part.Type), part.Pos), types.ULong)
}
