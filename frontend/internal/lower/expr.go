package lower

import (
	"cmp"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

// value evaluates e. The value of a struct or union is its address, and that of a void expression is None.
func (l *lowerer) value(e *ast.Expr) ir.Value {
	if e.Type.IsExtended() {
		l.refuseExtended(e.Type, e.Pos)
		return l.zero(e.Type)
	}
	switch e.Op {
	case ast.Const:
		if e.Type.IsFloating() {
			return l.f.Float(valueType(e.Type), e.Float())
		}
		return l.f.Int(valueType(e.Type), e.Value)
	case ast.Ref, ast.Init, ast.Deref, ast.Member:
		return l.read(l.place(e), e)
	case ast.Addr:
		p := l.addressed(e.X)
		l.at(e.Pos)
		return l.address(p)
	case ast.Cast:
		if e.Type.IsVoid() {
			l.effect(e.X)
			return ir.None
		}
		if e.Type.Kind == types.KindBool && e.X.Op.IsTest() {
			return l.value(e.X)
		}
		return l.convert(l.operand(e), e.X.Type, e.Type)
	case ast.Unary:
		if e.Operation == ir.Bitcast {
			return l.b.Convert(e.Operation, valueType(e.Type), l.operand(e))
		}
		return l.markPromises(l.b.Unary(e.Operation, l.operand(e)), e.Operation, e.Type)
	case ast.Expect:
		return l.convert(l.operand(e), e.X.Type, e.Type)
	case ast.Block:
		return l.blockValue(e)
	case ast.Allocate:
		l.allocate(e)
		return ir.None
	case ast.Assembly:
		l.refuse(e.Pos, "inline assembly is")
		return ir.None
	case ast.Checked:
		return l.checked(e)
	case ast.Binary:
		x, y := l.value(e.X), l.value(e.Y)
		l.at(e.Pos)
		if e.Type.IsPointer() && e.X.Op == ast.Const { // in no object, as in (char *)0 + address
			return l.b.Binary(e.Operation, x, y)
		}
		return l.markPromises(l.b.Binary(e.Operation, x, y), e.Operation, e.Type)
	case ast.Compare, ast.Not:
		return l.b.Compare(l.test(e))
	case ast.AndAlso, ast.OrElse:
		return l.choice(e, &ast.Expr{Op: ast.Const, Type: types.Int, Value: 1}, &ast.Expr{Op: ast.Const, Type: types.Int}, true)
	case ast.Choice:
		return l.choice(e.X, e.Y.X, e.Y.Y, !e.Type.IsVoid())
	case ast.Comma:
		l.effect(e.X)
		return l.value(e.Y)
	case ast.Assign:
		return l.cutToWidth(l.assign(e), e.Type)
	case ast.Update, ast.PostUpdate:
		return l.update(e, true)
	case ast.Call:
		result := l.call(e, ir.None)
		if isNarrow(e.Type) { // callees compiled by others may leave anything in the upper bits
			return l.b.Extend(cellType(e.Type), ir.I32, result)
		}
		return result
	}
	return l.builtin(e)
}

// effect evaluates e for its side effects alone.
func (l *lowerer) effect(e *ast.Expr) {
	switch e.Op {
	case ast.Ref, ast.Deref, ast.Member:
		if isVolatile(e.Type) {
			l.value(e)
		} else {
			l.place(e)
		}
	case ast.Assign:
		l.assign(e)
	case ast.Block:
		l.statements(l.definition.Blocks[e.Value])
		if e.X != nil {
			l.effect(e.X)
		}
	case ast.Init:
		l.initialize(e)
	case ast.Update, ast.PostUpdate:
		l.update(e, false)
	case ast.Call:
		l.call(e, ir.None)
	case ast.Comma:
		l.effect(e.X)
		l.effect(e.Y)
	case ast.Choice:
		l.choice(e.X, e.Y.X, e.Y.Y, false)
	default:
		l.value(e)
	}
}

// blockValue evaluates a statement expression.
func (l *lowerer) blockValue(e *ast.Expr) ir.Value {
	l.statements(l.definition.Blocks[e.Value])
	if e.X == nil {
		return ir.None
	}
	value := l.value(e.X)
	if e.Type.IsScalar() { // it may be a variable, which another statement expression can set before this one is used
		return l.b.Unary(ir.Copy, value)
	}
	return value
}

// operand evaluates the one operand of e, and makes e's position the current one.
func (l *lowerer) operand(e *ast.Expr) ir.Value {
	x := l.value(e.X)
	l.at(e.Pos)
	return x
}

// markPromises notes what C promises of result, just computed by op in the type t: that a pointer
// stays in its object, and that a signed number does not overflow.
func (l *lowerer) markPromises(result ir.Value, op ir.Op, t *types.Type) ir.Value {
	switch {
	case t.IsPointer():
		l.b.Mark(ir.InObject)
	case !t.IsInteger() || t.Unsigned || l.options.WrapOverflow:
	case op == ir.Add || op == ir.Sub || op == ir.Mul || op == ir.Neg:
		l.b.Mark(ir.NoWrap)
	}
	return result
}

// convert turns x from one scalar type into another.
func (l *lowerer) convert(x ir.Value, from, to *types.Type) ir.Value {
	if to.Bits.Width != 0 {
		return l.cutToWidth(l.convert(x, from, to.Declared()), to)
	}
	have, want := valueType(from), valueType(to)
	switch {
	case from.Kind == to.Kind:
		return x
	case to.Kind == types.KindBool:
		return l.b.Compare(ir.Ne, x, l.zero(from))
	case have.IsFloat() && want.IsFloat():
		return l.b.Convert(ir.FloatResize, want, x)
	case want.IsFloat() && from.Kind == types.KindUInt:
		return l.b.Convert(ir.IntToFloat, want, l.convert(x, from, types.Long))
	case want.IsFloat() && have == ir.I64 && from.Unsigned:
		return l.b.Convert(ir.UIntToFloat, want, x)
	case want.IsFloat():
		return l.b.Convert(ir.IntToFloat, want, x)
	case have.IsFloat() && to.Kind == types.KindUInt:
		return l.convert(l.convert(x, from, types.Long), types.Long, to)
	case have.IsFloat() && want == ir.I64 && to.Unsigned:
		return l.b.Convert(ir.FloatToUInt, want, x)
	case have.IsFloat():
		x = l.b.Convert(ir.FloatToInt, want, x)
	case have == ir.I32 && want == ir.I64 && from.Unsigned:
		return l.b.Extend(ir.U32, want, x)
	case have == ir.I32 && want == ir.I64:
		return l.b.Extend(ir.I32, want, x)
	case have != want:
		x = l.b.Convert(ir.Truncate, want, x)
	}
	if isNarrow(to) && cellType(to) != cellType(from) {
		return l.b.Extend(cellType(to), ir.I32, x)
	}
	return x
}

// choice evaluates x if test is not zero and y otherwise, and if wanted returns that value.
func (l *lowerer) choice(test, x, y *ast.Expr, wanted bool) (result ir.Value) {
	then, otherwise, end := l.b.NewBlock("then"), l.b.NewBlock("else"), l.newLabel("endif")
	outer := l.unset.choice
	if wanted {
		result = l.f.NewVar(valueType(x.Type), "")
		l.unset.choice = cmp.Or(outer, l.b.Block())
	}
	arm := func(block *ir.Block, e *ast.Expr) {
		l.b.Start(block)
		if wanted {
			l.b.Move(result, l.value(e))
		} else {
			l.effect(e)
		}
	}
	l.branch(test, then, otherwise)
	arm(then, x)
	l.jump(end)
	arm(otherwise, y)
	l.b.Start(l.block(end))
	l.unset.choice = outer
	return result
}

func (l *lowerer) assign(e *ast.Expr) ir.Value {
	value := l.valueBefore(e.Y, e.Type.IsRecord() && e.X.HasEffects())
	p := l.place(e.X)
	l.at(e.Pos)
	stored := l.write(p, e.X.Type, value)
	if isVolatile(e.X.Type) { // to use the value is not to read the object again
		return value
	}
	return stored
}

// update lowers a compound assignment, ++ or --.
func (l *lowerer) update(e *ast.Expr, wanted bool) ir.Value {
	if e.Type.IsExtended() {
		return l.value(e)
	}
	t := e.Y.Type
	if e.Type.IsPointer() {
		t = e.Type
	} else if op := e.Operation; op == ir.Shl || op == ir.Shr || op == ir.UShr {
		t = types.Promoted(e.Type)
	}
	p, y := l.updateOperands(e)
	old := l.read(p, e.X)
	l.at(e.Pos)
	result := old
	if e.Op == ast.PostUpdate && wanted && p.local != nil {
		result = l.b.Unary(ir.Copy, old)
	}
	updated := l.markPromises(l.b.Binary(e.Operation, l.convert(old, e.Type, t), y), e.Operation, t)
	updated = l.write(p, e.X.Type, l.convert(updated, t, e.Type.Declared()))
	if e.Op == ast.PostUpdate || !wanted {
		return result
	}
	return l.cutToWidth(updated, e.Type)
}

// updateOperands evaluates the right side of an update, and then its target. The read comes after
// both, so that no call comes between it and the write.
func (l *lowerer) updateOperands(e *ast.Expr) (target place, y ir.Value) {
	if !e.Type.IsPointer() || e.Type.Elem.Bound == nil {
		y = l.value(e.Y)
		return l.place(e.X), y
	}
	// The right side is count * stride, and it may be the target that computes the stride: ++*(int (**)[n])p.
	count := l.value(e.Y.X)
	target = l.place(e.X)
	return target, l.markPromises(l.b.Binary(ir.Mul, count, l.value(e.Y.Y)), ir.Mul, e.Y.Type)
}
