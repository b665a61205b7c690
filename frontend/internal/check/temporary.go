package check

// Helpers for the constructs that are rewritten into plainer ones.

import (
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/types"
)

// After returns an expression that evaluates first and then has the value of e. Either may be nil.
func (c *Checker) After(first, e *ast.Expr) *ast.Expr {
	switch {
	case first == nil:
		return e
	case e == nil:
		return first
	}
	return c.node(ast.Comma, e.Pos, e.Type.Unqualified(), first, e)
}

// temporary returns a new local, and an expression that sets it to the value e.
func (c *Checker) temporary(e *ast.Expr) (*ast.Symbol, *ast.Expr) {
	s := c.newLocal("", e.Pos, e.Type.Declared().Unqualified())
	s.Items = []ast.Item{{Size: s.Type.Size(), X: e}}
	set := c.ref(s, e.Pos)
	set.Op = ast.Init
	return s, set
}

// once lets the value e be mentioned many times. Each call of mention gives a new node for it, which
// is good after evaluate. That is nil for a constant.
func (c *Checker) once(e *ast.Expr) (mention func() *ast.Expr, evaluate *ast.Expr) {
	if e.Op == ast.Const || e.Type.IsInvalid() {
		return func() *ast.Expr { return new(*e) }, nil
	}
	s, set := c.temporary(e)
	if e.Type.Bits.Width != 0 { // the local has lost the width, which decides how a bit-field is promoted
		return func() *ast.Expr { return c.convert(c.ref(s, e.Pos), types.Promoted(e.Type)) }, set
	}
	return func() *ast.Expr { return c.ref(s, e.Pos) }, set
}
