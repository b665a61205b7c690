package check

// Constants are folded as the tree is built, so a constant expression is simply a Const node.
// No node is shared, so a result may take the place of its operand.

import (
	"math"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

// constant returns a Const, whose value is an integer or the bits of a float64.
func (c *Checker) constant(pos token.Pos, t *types.Type, value int64) *ast.Expr {
	e := c.node(ast.Const, pos, t, nil, nil)
	e.Value = value
	return e
}

// setConstant gives the Const e a new type and value, which it wraps or rounds to fit.
func setConstant(e *ast.Expr, t *types.Type, value int64) *ast.Expr {
	e.Type, e.Value = t, value
	if t.Kind == types.KindFloat {
		e.Value = ir.EncodeFloat(ir.F64, float64(float32(e.Float())))
	} else {
		e.Value = t.Wrap(value)
	}
	return e
}

// widest returns the IR's type in which a Const of type t keeps its value.
func widest(t *types.Type) ir.Type {
	if t.IsFloating() {
		return ir.F64
	}
	return ir.I64
}

func convertConstant(e *ast.Expr, t *types.Type) *ast.Expr {
	switch from := e.Type; {
	case t.Kind == types.KindBool:
		return setConstant(e, t, truth(e.IsTrue()))
	case from.IsFloating() == t.IsFloating():
		return setConstant(e, t, e.Value)
	case from.IsFloating():
		return setConstant(e, t, truncate(e.Float(), t))
	case from.Unsigned:
		return setConstant(e, t, rounded(uint64(e.Value), t))
	}
	return setConstant(e, t, rounded(e.Value, t))
}

// rounded converts an integer to the floating type t, rounding once.
func rounded[T int64 | uint64](value T, t *types.Type) int64 {
	if t.Kind == types.KindFloat {
		return ir.EncodeFloat(ir.F64, float64(float32(value)))
	}
	return ir.EncodeFloat(ir.F64, float64(value))
}

// truncate converts x to the integer type t. Out of range C gives no result and Go one that depends
// on the host, so it saturates, as gcc does.
func truncate(x float64, t *types.Type) int64 {
	largest := t.Largest()
	switch {
	case x >= float64(largest):
		return int64(largest)
	case x > 0:
		return int64(uint64(x))
	case t.Unsigned || math.IsNaN(x):
		return 0
	}
	return int64(max(x, -float64(largest+1)))
}

// unary builds the operation op on a promoted operand.
func (c *Checker) unary(op ir.Op, pos token.Pos, x *ast.Expr) *ast.Expr {
	t := types.Promoted(x.Type)
	x = c.convert(x, t)
	if x.Op == ast.Const || x.Op == ast.ExtendedConst {
		value, _ := ir.Evaluate(op, widest(t), widest(t), x.Value, 0)
		x.Pos = pos
		return setConstant(x, t, value)
	}
	return c.convert(c.operation(ast.Unary, op, pos, t.Declared(), x, nil), t)
}

// binary builds the operation op on converted operands. A division by zero is left to trap when it runs.
func (c *Checker) binary(op ir.Op, pos token.Pos, x, y *ast.Expr) *ast.Expr {
	t := x.Type.Unqualified()
	if x.Op == ast.Const && y.Op == ast.Const {
		if (op == ir.Shl || op == ir.Shr || op == ir.UShr) && y.Value >= t.Width() {
			return setConstant(x, t, shiftedOut(op, x.Value))
		}
		value, ok := ir.Evaluate(op, widest(t), widest(t), x.Value, y.Value)
		if t.IsFloating() && math.IsNaN(ir.DecodeFloat(ir.F64, value)) { // its sign would depend on the host
			value = ir.QuietNaN(ir.F64)
		}
		if ok {
			return setConstant(x, t, value)
		}
	}
	return c.convert(c.operation(ast.Binary, op, pos, t.Declared(), x, y), t) // in a wide bit-field's type, it wraps at that width
}

// shiftedOut returns what is left of a value that is shifted by its width or more. C gives no result,
// but #if uses such shifts to measure types, and gcc does not cut the count short as the processor does.
func shiftedOut(op ir.Op, value int64) int64 {
	if op == ir.Shr && value < 0 {
		return -1
	}
	return 0
}

// compare builds a comparison of converted operands. The operators and the IR's conditions are in the same order.
func (c *Checker) compare(operator token.Token, x, y *ast.Expr) *ast.Expr {
	cond := ir.Eq + ir.Cond(operator.Kind-token.Eq)
	if cond >= ir.Lt && x.Type.Unsigned {
		cond += ir.ULt - ir.Lt
	}
	if x.Op == ast.Const && y.Op == ast.Const {
		return setConstant(x, c.truthType, truth(cond.Holds(widest(x.Type), x.Value, y.Value)))
	}
	e := c.node(ast.Compare, operator.Pos, types.Int, x, y)
	e.Cond = cond
	return e
}

// logical builds && or ||.
func (c *Checker) logical(op ast.Op, pos token.Pos, x, y *ast.Expr) *ast.Expr {
	switch {
	case x.Op != ast.Const:
	case x.IsTrue() == (op == ast.OrElse):
		return setConstant(x, c.truthType, truth(x.IsTrue()))
	case y.Op == ast.Const:
		return setConstant(x, c.truthType, truth(y.IsTrue()))
	}
	return c.node(op, pos, types.Int, x, y)
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
