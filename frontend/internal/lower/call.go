package lower

import (
	"slices"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/ir"
)

// arguments evaluates the arguments of e from left to right, and returns them after first unless
// that is None. The result is good until more is lowered.
func (l *lowerer) arguments(e *ast.Expr, first ir.Value) []ir.Value {
	start := len(l.args)
	if first != ir.None {
		l.args = append(l.args, first)
	}
	for pair := e.Y; pair != nil; pair = pair.Y {
		value := l.value(pair.X)
		l.args = append(l.args, value)
	}
	args := l.args[start:]
	l.args = l.args[:start]
	l.at(e.Pos)
	return args
}

// call lowers a Call. A struct or union result goes to the address into, or to a new slot if that is None.
func (l *lowerer) call(e *ast.Expr, into ir.Value) ir.Value {
	if e.Type.IsRecord() && into == ir.None {
		into = l.slot(e.Type, "")
	}
	callee := l.value(e.X)
	result := l.b.Call(callee, l.callSignature(e), l.arguments(e, into)...)
	if symbol := l.f.SymbolOf(callee); symbol != nil && symbol.NoReturn {
		l.b.Trap()
	}
	if into != ir.None {
		return into
	}
	return result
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
	switch args := l.arguments(e, ir.None); e.Op {
	case ast.VaStart:
		l.b.VaStart(args[0])
	case ast.VaCopy:
		l.b.MemCopy(args[0], args[1], e.Y.X.Type.Elem.Size())
	case ast.VaArg:
		if !e.Type.IsRecord() {
			return l.b.VaArg(valueType(e.Type), args[0])
		}
		into := l.slot(e.Type, "")
		l.b.VaArgAggregate(l.layout(e.Type), args[0], into)
		return into
	case ast.Syscall:
		return l.b.Syscall(args...)
	case ast.Sqrt:
		return l.b.Unary(ir.Sqrt, args[0])
	case ast.Abs:
		return l.b.Unary(ir.Abs, args[0])
	case ast.Trap:
		l.b.Trap()
	}
	return ir.None
}
