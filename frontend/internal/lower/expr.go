package lower

import (
	"cmp"
	"slices"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

// value evaluates e. The value of a struct or union is its address, and that of a void expression is None.
func (l *lowerer) value(e *ast.Expr) ir.Value {
	switch e.Op {
	case ast.Const:
		if e.Type.IsFloating() {
			return l.f.Float(valueType(e.Type), e.Float())
		}
		return l.f.Int(valueType(e.Type), e.Value)
	case ast.Ref, ast.Init, ast.Deref, ast.Member:
		return l.read(l.place(e), e)
	case ast.Addr:
		p := l.place(e.X)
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
		return l.markNoWrap(l.b.Unary(e.Operation, l.operand(e)), e.Operation, e.Type)
	case ast.Binary:
		x, y := l.value(e.X), l.value(e.Y)
		l.at(e.Pos)
		return l.markNoWrap(l.b.Binary(e.Operation, x, y), e.Operation, e.Type)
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
		return l.assign(e)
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
		if p := l.place(e); isVolatile(e.Type) {
			l.read(p, e)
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

// operand evaluates the one operand of e, and makes e's position the current one.
func (l *lowerer) operand(e *ast.Expr) ir.Value {
	x := l.value(e.X)
	l.at(e.Pos)
	return x
}

// markNoWrap notes that result, just computed by op in the type t, cannot have overflowed if t is signed.
func (l *lowerer) markNoWrap(result ir.Value, op ir.Op, t *types.Type) ir.Value {
	if t.IsInteger() && !t.Unsigned && (op == ir.Add || op == ir.Sub || op == ir.Mul || op == ir.Neg) {
		l.b.Mark(ir.NoWrap)
	}
	return result
}

// convert turns x from one scalar type into another.
func (l *lowerer) convert(x ir.Value, from, to *types.Type) ir.Value {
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
	if wanted {
		result = l.f.NewVar(valueType(x.Type), "")
	}
	arm := func(block *ir.Block, e *ast.Expr) {
		if l.b.Start(block); wanted {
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
	return result
}

func (l *lowerer) assign(e *ast.Expr) ir.Value {
	value, p := l.value(e.Y), l.place(e.X)
	l.at(e.Pos)
	value = l.write(p, e.X.Type, value)
	if e.Type.IsRecord() {
		l.markVolatile(e.Y.Type)
	}
	return value
}

// update lowers a compound assignment, ++ or --.
func (l *lowerer) update(e *ast.Expr, wanted bool) ir.Value {
	t := e.Y.Type
	if e.Type.IsPointer() {
		t = e.Type
	} else if op := e.Operation; op == ir.Shl || op == ir.Shr || op == ir.UShr {
		t = types.Promoted(e.Type)
	}
	y := l.value(e.Y) // first: a call in it must not come between the read and the write
	p := l.place(e.X)
	old := l.read(p, e.X)
	l.at(e.Pos)
	result := old
	if e.Op == ast.PostUpdate && wanted && p.local != nil {
		result = l.b.Unary(ir.Copy, old)
	}
	updated := l.markNoWrap(l.b.Binary(e.Operation, l.convert(old, e.Type, t), y), e.Operation, t)
	updated = l.write(p, e.X.Type, l.convert(updated, t, e.Type))
	if e.Op == ast.PostUpdate {
		return result
	}
	return updated
}

// arguments evaluates the arguments of e from left to right, and appends them to args.
func (l *lowerer) arguments(e *ast.Expr, args []ir.Value) []ir.Value {
	for pair := e.Y; pair != nil; pair = pair.Y {
		args = append(args, l.value(pair.X))
	}
	l.at(e.Pos)
	return args
}

// call lowers a Call. A struct or union result goes to the address into, or to a new slot if that is None.
func (l *lowerer) call(e *ast.Expr, into ir.Value) ir.Value {
	var args []ir.Value
	if e.Type.IsRecord() {
		if into == ir.None {
			into = l.slot(e.Type, "")
		}
		args = append(args, into)
	}
	callee := l.value(e.X)
	result := l.b.Call(callee, l.callSignature(e), l.arguments(e, args)...)
	if symbol := l.f.SymbolOf(callee); symbol != nil && symbol.NoReturn {
		l.b.Trap()
	}
	return cmp.Or(into, result)
}

// callSignature returns the signature of the callee, with whatever the call passes for its "...".
func (l *lowerer) callSignature(e *ast.Expr) *ir.Signature {
	declared := l.signature(e.X.Type.Elem)
	if !declared.Variadic {
		return declared
	}
	signature := &ir.Signature{Params: slices.Clip(declared.Params), Results: declared.Results, Variadic: true}
	for i, pair := 0, e.Y; pair != nil; i, pair = i+1, pair.Y {
		if i >= len(declared.Params) {
			signature.Params = append(signature.Params, l.param(pair.X.Type))
		}
	}
	return signature
}

func (l *lowerer) builtin(e *ast.Expr) ir.Value {
	switch args := l.arguments(e, nil); e.Operation {
	case ir.VaStart:
		l.b.VaStart(args[0])
	case ir.MemCopy: // va_copy
		l.b.MemCopy(args[0], args[1], e.Y.X.Type.Elem.Size())
	case ir.VaArg:
		if !e.Type.IsRecord() {
			return l.b.VaArg(valueType(e.Type), args[0])
		}
		into := l.slot(e.Type, "")
		l.b.VaArgAggregate(l.layout(e.Type), args[0], into)
		return into
	case ir.Syscall:
		return l.b.Syscall(args...)
	case ir.Sqrt, ir.Abs:
		return l.b.Unary(e.Operation, args[0])
	case ir.Trap:
		l.b.Trap()
	}
	return ir.None
}
