package check

// The operators that ask about types: sizeof, _Alignof, typeof, offsetof and _Generic.

import (
	"slices"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
)

// Unevaluated is an operand that is only looked at, unless its type turns out to have a variable length.
type Unevaluated struct {
	outer State
	uses  int
}

// BeginUnevaluated enters such an operand.
func (c *Checker) BeginUnevaluated() Unevaluated {
	operand := Unevaluated{c.Save(), len(c.unevaluatedUses)}
	c.unevaluated = true
	return operand
}

// EndUnevaluated leaves it. If it is to be evaluated after all, what it mentions is used.
func (c *Checker) EndUnevaluated(operand Unevaluated, evaluated bool) {
	c.Restore(operand.outer)
	if evaluated && c.unevaluated {
		return // the operand around it decides
	}
	if evaluated {
		for _, use := range c.unevaluatedUses[operand.uses:] {
			c.use(use.symbol, use.pos)
		}
	}
	c.unevaluatedUses = c.unevaluatedUses[:operand.uses]
}

// TypeOf returns the type of e as a type name would give it, for the operator at pos.
func (c *Checker) TypeOf(e *ast.Expr, pos token.Pos) Declarator {
	d := Declarator{Pos: pos, Type: e.Type.Declared()}
	if e.Type.VariablyModified {
		d.Bounds = e
	}
	switch {
	case e.IsBitField():
		d.Type = c.fail(pos, "sizeof, _Alignof and typeof cannot be applied to a bit-field").Type
	case e.Op == ast.Ref:
		d.Align = int32(e.Symbol.Align)
	case e == c.latestMember.expr:
		d.Align = int32(c.latestMember.align)
	}
	return d
}

// Measure returns sizeof or _Alignof a type.
func (c *Checker) Measure(operator token.Token, d *Declarator) *ast.Expr {
	pos, t := operator.Pos, d.Type
	if t.IsVoid() || t.IsFunction() {
		c.report.Extension(pos, operator.Kind.String()+" of 'void' or a function")
	} else if t.IsInvalid() || !t.IsComplete() && (operator.Kind == token.Sizeof || !t.IsArray()) {
		return c.fail(pos, "%s cannot be applied to the incomplete type '%s'", operator.Kind, t)
	}
	switch {
	case operator.Kind == token.Sizeof && t.Bound != nil:
		return c.After(d.Bounds, c.sizeOf(t, types.ULong, pos))
	case operator.Kind == token.Sizeof:
		return c.sizeOf(t, types.ULong, pos)
	case d.Align != 0:
		return c.constant(pos, types.ULong, int64(d.Align))
	}
	return c.constant(pos, types.ULong, t.Align())
}

// AtZero returns an object of type t at address 0, from which offsetof picks a member.
func (c *Checker) AtZero(t *types.Type, pos token.Pos) *ast.Expr {
	return c.deref(pos, c.constant(pos, types.PointerTo(t), 0))
}

// OffsetOf returns the offset of a part of what AtZero returned.
func (c *Checker) OffsetOf(part *ast.Expr, pos token.Pos) *ast.Expr {
	return c.Cast(pos, types.ULong, c.Unary(token.Token{Kind: token.Amp, Pos: pos}, part))
}

// TypesCompatible returns __builtin_types_compatible_p(a, b).
func (c *Checker) TypesCompatible(a, b *types.Type, pos token.Pos) *ast.Expr {
	return c.constant(pos, types.Int, truth(types.CompatibleUnqualified(a, b)))
}

// Selection is a _Generic expression while it is being read.
type Selection struct {
	Pos              token.Pos
	controlling      *types.Type
	listed           []*types.Type
	chosen, fallback *ast.Expr
}

// BeginSelection begins the associations of a _Generic.
func (c *Checker) BeginSelection(pos token.Pos, controlling *ast.Expr) Selection {
	return Selection{Pos: pos, controlling: controlling.Type.Decayed().Declared().Unqualified()}
}

// Associate adds the association of e with t, or for a nil t the default. It reports whether e may be the one chosen.
func (c *Checker) Associate(s *Selection, t *types.Type, e *ast.Expr, pos token.Pos) bool {
	switch {
	case t == nil && s.fallback != nil:
		c.report.Errorf(pos, "_Generic can have only one 'default'")
	case t == nil:
		s.fallback = e
		return s.chosen == nil
	case !t.IsComplete() || t.VariablyModified:
		c.fail(pos, "a type in _Generic must be complete and of fixed size, unlike '%s'", t)
	case slices.ContainsFunc(s.listed, func(other *types.Type) bool { return !other.IsInvalid() && types.Compatible(other, t) }):
		c.fail(pos, "_Generic lists the type '%s' twice", t)
	default:
		s.listed = append(s.listed, t)
		if types.Compatible(s.controlling, t) {
			s.chosen = e
			return true
		}
	}
	return false
}

// EndSelection returns the expression that was chosen.
func (c *Checker) EndSelection(s *Selection) *ast.Expr {
	switch {
	case s.controlling.IsInvalid():
		return c.Bad(s.Pos)
	case s.chosen != nil:
		return s.chosen
	case s.fallback != nil:
		return s.fallback
	}
	return c.fail(s.Pos, "_Generic has no association for '%s', and no 'default'", s.controlling)
}
