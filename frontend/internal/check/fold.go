package check

// Constants are folded as the tree is built, so a constant expression is simply a Const node.
// No node is shared, so a result may take the place of its operand.

import (
	"math"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
)

func (c *Checker) integer(pos token.Pos, t *types.Type, value int64) *ast.Expr {
	e := c.node(ast.Const, pos, t, nil, nil)
	e.Value = value
	return e
}

func (c *Checker) floating(pos token.Pos, t *types.Type, value float64) *ast.Expr {
	return setFloating(c.node(ast.Const, pos, t, nil, nil), t, value)
}

func setInteger(e *ast.Expr, t *types.Type, value int64) *ast.Expr {
	e.Type, e.Value = t, t.Wrap(value)
	return e
}

func setFloating(e *ast.Expr, t *types.Type, value float64) *ast.Expr {
	if t.Kind == types.KindFloat {
		value = float64(float32(value))
	}
	e.Type, e.Value = t, int64(math.Float64bits(value))
	return e
}

func (c *Checker) convertConstant(e *ast.Expr, t *types.Type) *ast.Expr {
	switch from := e.Type; {
	case t.Kind == types.KindBool:
		return setInteger(e, t, ast.Truth(e.IsTrue()))
	case from.IsFloating() && t.IsFloating():
		return setFloating(e, t, e.Float())
	case from.IsFloating():
		return setInteger(e, t, truncate(e.Float(), t))
	case t.IsFloating() && from.Unsigned:
		return setFloating(e, t, rounded(uint64(e.Value), t))
	case t.IsFloating():
		return setFloating(e, t, rounded(e.Value, t))
	}
	return setInteger(e, t, e.Value)
}

// rounded converts an integer to the floating type t, rounding once.
func rounded[T int64 | uint64](value T, t *types.Type) float64 {
	if t.Kind == types.KindFloat {
		return float64(float32(value))
	}
	return float64(value)
}

// truncate converts x to the integer type t. Out of range C gives no result and Go one that depends
// on the host, so it saturates, as gcc does.
func truncate(x float64, t *types.Type) int64 {
	bits := int(8 * t.Size())
	switch {
	case math.IsNaN(x) || t.Unsigned && x <= 0:
		return 0
	case t.Unsigned && x >= math.Ldexp(1, bits):
		return -1
	case t.Unsigned:
		return int64(uint64(x))
	case x >= math.Ldexp(1, bits-1):
		return 1<<(bits-1) - 1
	case x <= -math.Ldexp(1, bits-1):
		return -1 << (bits - 1)
	}
	return int64(x)
}

// unary builds Neg, Complement or Not.
func (c *Checker) unary(op ast.Op, pos token.Pos, x *ast.Expr) *ast.Expr {
	t := x.Type.Unqualified()
	if op == ast.Not {
		t = types.Int
	}
	if x.Op != ast.Const {
		return c.node(op, pos, t, x, nil)
	}
	switch x.Pos = pos; {
	case op == ast.Not:
		return setInteger(x, t, ast.Truth(!x.IsTrue()))
	case op == ast.Complement:
		return setInteger(x, t, ^x.Value)
	case t.IsFloating():
		return setFloating(x, t, -x.Float())
	}
	return setInteger(x, t, -x.Value)
}

// binary builds an arithmetic operation or comparison on converted operands.
func (c *Checker) binary(op ast.Op, pos token.Pos, x, y *ast.Expr) *ast.Expr {
	t := x.Type.Unqualified()
	if op.IsComparison() {
		t = types.Int
	}
	switch {
	case x.Op != ast.Const || y.Op != ast.Const:
	case x.Type.IsFloating():
		value := ast.Fold(op, x.Float(), y.Float())
		if op.IsComparison() {
			return setInteger(x, t, int64(value))
		}
		if math.IsNaN(value) { // its sign would depend on the host
			value = math.Float64frombits(0x7ff8 << 48)
		}
		return setFloating(x, t, value)
	default:
		if value, ok := op.FoldInteger(x.Value, y.Value, x.Type.Unsigned); ok {
			return setInteger(x, t, value)
		}
	}
	return c.node(op, pos, t, x, y)
}

// logical builds && or ||.
func (c *Checker) logical(op ast.Op, pos token.Pos, x, y *ast.Expr) *ast.Expr {
	switch {
	case x.Op != ast.Const:
	case x.IsTrue() == (op == ast.OrElse):
		return setInteger(x, types.Int, ast.Truth(x.IsTrue()))
	case y.Op == ast.Const:
		return setInteger(x, types.Int, ast.Truth(y.IsTrue()))
	}
	return c.node(op, pos, types.Int, x, y)
}
