package check

import (
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/types"
)

// value prepares e for use as an operand: an array or function becomes a pointer.
func (c *Checker) value(e *ast.Expr) *ast.Expr {
	if e.Type.Kind <= types.KindPointer && !c.static {
		return e
	}
	switch t := e.Type; {
	case t.IsArray() || t.IsFunction():
		return c.address(e, t.Decayed(), e.Pos)
	case t.IsRecord() && !t.IsComplete():
		return c.fail(e.Pos, "cannot use a value of the incomplete type '%s'", t)
	case c.static && !c.unevaluated && e.Op == ast.Ref && t.IsScalar() && t.Qualifiers == types.Const:
		// As gcc does, let one static object be initialized from another's constant value.
		if items := e.Symbol.Items; len(items) == 1 && items[0].X.Op == ast.Const {
			return c.integer(e.Pos, t.Unqualified(), items[0].X.Value)
		}
	}
	return e
}

// convert returns the value e as a t, which it may be cast to. Qualifiers alone make no conversion.
func (c *Checker) convert(e *ast.Expr, t *types.Type) *ast.Expr {
	switch {
	case e.Type.Unqualified() == t || e.Type.IsInvalid():
		return e
	case e.Op == ast.Const && t.IsScalar():
		return c.convertConstant(e, t)
	}
	return c.node(ast.Cast, e.Pos, t, e, nil)
}

// isNull reports whether e is a null pointer constant.
func isNull(e *ast.Expr) bool {
	return e.Op == ast.Const && e.Value == 0 && (e.Type.IsInteger() || e.Type.IsPointer() && e.Type.Elem == types.Void)
}

// assigned converts e to the unqualified type t as assignment does. Doing says where: "returning".
func (c *Checker) assigned(e *ast.Expr, t *types.Type, doing string) *ast.Expr {
	e = c.value(e)
	switch from := e.Type; {
	case t.IsArithmetic() && from.IsArithmetic(), t.Kind == types.KindBool && from.IsPointer(), t.IsPointer() && isNull(e):
	case t.IsRecord() && t.Tag == from.Tag:
		return e
	case t.IsPointer() && from.IsPointer():
		c.checkPointees(e, t, doing)
	case t.IsPointer() && from.IsInteger():
		return c.fail(start(e), "%s '%s' where '%s' is expected makes a pointer from an integer without a cast", doing, from, t)
	case t.IsInteger() && from.IsPointer():
		return c.fail(start(e), "%s '%s' where '%s' is expected makes an integer from a pointer without a cast", doing, from, t)
	default:
		return c.fail(start(e), "incompatible types: %s '%s' where '%s' is expected", doing, from, t)
	}
	return c.convert(e, t)
}

// checkPointees checks the implicit conversion of the pointer e to the pointer type t.
func (c *Checker) checkPointees(e *ast.Expr, t *types.Type, doing string) {
	var slip string
	switch to, from := t.Elem, e.Type.Elem; {
	case to.IsVoid() && from.IsFunction() || to.IsFunction() && from.IsVoid():
		slip = "converts between a function pointer and 'void *'"
	case types.CompatibleUnqualified(to, from) || to.IsVoid() || from.IsVoid():
		if from.Qualifiers&^to.Qualifiers == 0 || to.IsInvalid() {
			return
		}
		slip = "drops a qualifier"
	case types.DifferOnlyInSign(to, from):
		slip = "converts between pointers that differ in signedness"
	default:
		for to.IsPointer() && from.IsPointer() {
			to, from = to.Elem, from.Elem
		}
		if !types.CompatibleUnqualified(to, from) {
			c.fail(start(e), "incompatible pointer types: %s '%s' where '%s' is expected", doing, e.Type, t)
			return
		}
		slip = "can drop a qualifier of the inner pointer"
	}
	c.report.Pedanticf(start(e), "%s '%s' where '%s' is expected %s", doing, e.Type, t, slip)
}

// Condition checks an expression that is compared with zero.
func (c *Checker) Condition(e *ast.Expr) *ast.Expr {
	if e = c.value(e); !e.Type.IsScalar() {
		return c.fail(start(e), "a condition must be a number or a pointer, not '%s'", e.Type)
	}
	return e
}

// integerConstant returns the value of e, which must be an integer constant expression.
func (c *Checker) integerConstant(e *ast.Expr, what string) (int64, bool) {
	ok := e.Op == ast.Const && e.Type.IsInteger()
	if !ok && !e.Type.IsInvalid() {
		c.report.Errorf(start(e), "%s must be an integer constant", what)
	}
	return e.Value, ok
}
