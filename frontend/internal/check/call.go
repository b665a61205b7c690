package check

// Calls, of declared functions and of the built-in ones.

import (
	"strings"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

// Call returns callee(args). It may overwrite args.
func (c *Checker) Call(callee *ast.Expr, args []*ast.Expr, closing token.Pos) *ast.Expr {
	var declared *ast.Symbol
	if callee.Op == ast.Ref {
		declared = callee.Symbol
	}
	callee = c.value(callee)
	pos := start(callee)
	if !callee.Type.IsPointer() || !callee.Type.Elem.IsFunction() {
		return c.fail(pos, "only a function can be called, not '%s'", callee.Type)
	}
	function, errors := callee.Type.Elem, c.report.Errors
	if !function.Elem.IsComplete() && !function.Elem.IsVoid() {
		return c.fail(pos, "cannot call a function that returns the incomplete type '%s'", function.Elem)
	}
	list := c.arguments(function, args, closing)
	switch {
	case declared == nil:
	case c.report.Errors > errors:
		c.report.Notef(declared.Pos, "'%s' is declared here", declared.Name)
	case function.Variadic && declared.Linkage == ast.External && !c.report.NoWarnings:
		c.checkFormat(declared, args)
	}
	return c.node(ast.Call, pos, function.Elem, callee, list)
}

// arguments converts args, in place, to what function takes, and returns them as a list of pairs.
func (c *Checker) arguments(function *types.Type, args []*ast.Expr, closing token.Pos) *ast.Expr {
	wanted := len(function.Params)
	switch {
	case len(args) < wanted:
		return c.fail(closing, "too few arguments: expected %d, have %d", wanted, len(args))
	case len(args) > wanted && !function.Variadic:
		return c.fail(start(args[wanted]), "too many arguments: expected %d, have %d%s", wanted, len(args), emptyParameterHint(function))
	}
	var list *ast.Expr
	link := &list
	for i, arg := range args {
		if i < wanted {
			args[i] = c.assigned(arg, function.Params[i], "passing")
		} else {
			args[i] = c.promoteArgument(arg)
		}
		*link = c.node(ast.Pair, arg.Pos, args[i].Type, args[i], nil)
		link = &(*link).Y
	}
	return list
}

// promoteArgument converts an argument that matches "...".
func (c *Checker) promoteArgument(e *ast.Expr) *ast.Expr {
	switch e = c.value(e); {
	case e.Type.IsVoid():
		return c.fail(start(e), "an argument cannot have type 'void'")
	case e.Type.IsFloating():
		return c.convert(e, types.Double)
	case e.Type.IsInteger():
		return c.convert(e, types.Promoted(e.Type))
	}
	return e
}

// Builtin returns the operation and type of a built-in function, or a nil type if name is not one.
func (c *Checker) Builtin(name string) (ir.Op, *types.Type) {
	vaList, floating := c.vaList.Decayed(), types.Double
	if strings.HasSuffix(name, "f") {
		floating = types.Float
	}
	switch name {
	case "__builtin_va_start":
		return ir.VaStart, types.FunctionOf(types.Void, true, vaList)
	case "__builtin_va_end":
		return ir.Nop, types.FunctionOf(types.Void, false, vaList)
	case "__builtin_va_copy":
		return ir.MemCopy, types.FunctionOf(types.Void, false, vaList, vaList)
	case "__builtin_syscall":
		return ir.Syscall, types.FunctionOf(types.Long, true, types.Long)
	case "__builtin_sqrt", "__builtin_sqrtf":
		return ir.Sqrt, types.FunctionOf(floating, false, floating)
	case "__builtin_fabs", "__builtin_fabsf":
		return ir.Abs, types.FunctionOf(floating, false, floating)
	case "__builtin_trap":
		return ir.Trap, types.FunctionOf(types.Void, false)
	}
	return ir.Nop, nil
}

// CallBuiltin returns a call of what Builtin returned.
func (c *Checker) CallBuiltin(op ir.Op, function *types.Type, pos token.Pos, args []*ast.Expr, closing token.Pos) *ast.Expr {
	switch op {
	case ir.VaStart:
		if c.function.symbol == nil || !c.function.symbol.Type.Variadic {
			return c.fail(pos, "va_start is used in a function that has no '...'")
		}
		args = args[:min(len(args), 1)] // where the variable arguments begin is known anyway
	case ir.Syscall:
		const mostArguments = 7
		if len(args) > mostArguments {
			return c.fail(pos, "a system call takes at most 6 arguments after its number")
		}
		for i, arg := range args {
			if args[i] = c.value(arg); args[i].Type.IsPointer() {
				args[i] = c.convert(args[i], types.Long)
			}
			args[i] = c.assigned(args[i], types.Long, "passing")
		}
	}
	return c.operation(ast.Builtin, op, pos, function.Elem, nil, c.arguments(function, args, closing))
}

// VaArg returns va_arg(list, t).
func (c *Checker) VaArg(pos token.Pos, list *ast.Expr, t *types.Type) *ast.Expr {
	list = c.assigned(list, c.vaList.Decayed(), "passing")
	switch {
	case !t.IsComplete() || t.IsArray():
		return c.fail(pos, "va_arg cannot fetch a value of type '%s'", t)
	case t.Kind == types.KindFloat || t.IsInteger() && t.Kind < types.KindInt:
		passed := c.promoteArgument(c.constant(pos, t, 0)).Type
		return c.fail(pos, "va_arg cannot fetch '%s', which is promoted to '%s' when passed through '...'", t, passed)
	}
	return c.operation(ast.Builtin, ir.VaArg, pos, t.Unqualified(), nil, c.node(ast.Pair, pos, list.Type, list, nil))
}
