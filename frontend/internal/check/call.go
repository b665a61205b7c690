package check

// Calls: of declared functions, of the built-in ones, and the formats of printf and scanf.

import (
	"slices"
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

// formatCall is a call of the printf or scanf family whose arguments are being matched with its format.
type formatCall struct {
	*Checker
	pos      token.Pos   // of the format
	args     []*ast.Expr // those not matched yet
	scanning bool
}

// checkFormat warns where the arguments of a call do not fit its format, if that is a literal.
func (c *Checker) checkFormat(callee *ast.Symbol, args []*ast.Expr) {
	if !slices.Contains([]string{"printf", "fprintf", "sprintf", "snprintf", "scanf", "fscanf", "sscanf"}, callee.Name) {
		return
	}
	fixed := len(callee.Type.Params)
	literal := args[fixed-1]
	for literal.Op == ast.Cast || literal.Op == ast.Addr {
		literal = literal.X
	}
	if stringLiteral(literal) == nil || callee.Defined {
		return
	}
	format, _, _ := strings.Cut(string(literal.Symbol.Data.Bytes), "\x00")
	f := formatCall{c, literal.Pos, args[fixed:], strings.HasSuffix(callee.Name, "scanf")}
	for i := strings.IndexByte(format, '%'); i >= 0; i = strings.IndexByte(format, '%') {
		length := f.conversion(format[i:])
		if length == 0 {
			return
		}
		format = format[i+length:]
	}
	if len(f.args) > 0 {
		c.report.Warnf(start(f.args[0]), "the format has no conversion for this argument")
	}
}

// conversion matches the conversion at the start of text. It returns its length, or 0 to give up.
func (f *formatCall) conversion(text string) int {
	afterWidth := strings.TrimLeft(text[1:], "-+ #'0123456789.*")
	rest := strings.TrimLeft(afterWidth, "hljztL")
	if rest == "" {
		f.report.Warnf(f.pos, "the format ends in the middle of the conversion '%s'", text)
		return 0
	}
	letter, modifier := rest[0], afterWidth[:len(afterWidth)-len(rest)]
	stars := strings.Count(text[:len(text)-len(rest)], "*")
	if rest = rest[1:]; letter == '[' && f.scanning {
		set := strings.TrimPrefix(strings.TrimPrefix(rest, "^"), "]")
		_, rest, _ = strings.Cut(set, "]")
	}
	written := text[:len(text)-len(rest)]
	if letter == '%' || f.scanning && stars > 0 {
		return len(written)
	}
	want := f.operandType(letter, modifier)
	if want == nil {
		f.report.Warnf(f.pos, "invalid conversion '%s' in the format", written)
		return 0
	}
	for _, t := range append(slices.Repeat([]*types.Type{types.Int}, stars), want) {
		if !f.match(written, t) {
			return 0
		}
	}
	return len(written)
}

// operandType returns the type of argument that a conversion takes, or nil if there is no such conversion.
func (f *formatCall) operandType(letter byte, modifier string) *types.Type {
	var t *types.Type
	switch {
	case strings.IndexByte("diouxXn", letter) >= 0:
		if i := slices.Index([]string{"", "h", "hh", "ll", "l", "z", "j", "t"}, modifier); i >= 0 {
			signed := [...]types.Kind{types.KindInt, types.KindShort, types.KindSChar, types.KindLongLong, types.KindLong}[min(i, 4)]
			t = types.Basic(signed + types.Kind(truth(strings.IndexByte("ouxX", letter) >= 0))) // each unsigned kind follows its signed one
		}
	case strings.IndexByte("aefgAEFG", letter) >= 0 && (modifier == "" || modifier == "l"):
		if t = types.Double; f.scanning && modifier == "" {
			t = types.Float
		}
	case modifier != "":
	case letter == 's' || letter == '[' && f.scanning:
		return types.PointerTo(types.Char)
	case letter == 'c':
		t = types.Char
	case letter == 'p':
		t = types.PointerTo(types.Void)
	}
	switch {
	case t == nil:
	case f.scanning || letter == 'n':
		t = types.PointerTo(t)
	case t.IsInteger():
		t = types.Promoted(t)
	}
	return t
}

// match takes the next argument, and reports whether there was one.
func (f *formatCall) match(conversion string, want *types.Type) bool {
	if len(f.args) == 0 {
		f.report.Warnf(f.pos, "the conversion '%s' has no argument; it takes '%s'", conversion, want)
		return false
	}
	arg := f.args[0]
	f.args = f.args[1:]
	if !fitsFormat(arg.Type, want) {
		f.report.Warnf(start(arg), "the conversion '%s' takes '%s', but the argument has type '%s'", conversion, want, arg.Type)
	}
	return true
}

// fitsFormat ignores signedness and qualifiers, as gcc and clang do.
func fitsFormat(have, want *types.Type) bool {
	if have.IsPointer() && want.IsPointer() {
		return want.Elem.IsVoid() || fitsFormat(have.Elem, want.Elem)
	}
	return have.IsInvalid() || have.Kind == want.Kind || types.DifferOnlyInSign(have, want)
}
