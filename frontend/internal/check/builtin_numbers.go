package check

// The built-in functions on bits, on integers that may overflow, and on floating values.

import (
	"math"
	"strconv"
	"strings"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

// apply returns x operator y.
func (call builtinCall) apply(x *ast.Expr, operator token.Kind, y *ast.Expr) *ast.Expr {
	return call.Binary(token.Token{Kind: operator, Pos: call.pos}, x, y)
}

func (call builtinCall) integer(n int64) *ast.Expr { return call.constant(call.pos, types.Int, n) }

// cutLongs splits a name such as clzll into clz and the type that the l's stand for.
func cutLongs(name string) (string, *types.Type) {
	if stem, found := strings.CutSuffix(name, "ll"); found {
		return stem, types.LongLong
	}
	if stem, found := strings.CutSuffix(name, "l"); found {
		return stem, types.Long
	}
	return name, types.Int
}

func bitBuiltin(name string) builtin {
	switch stem, _ := cutLongs(name); {
	case stem == "clz" || stem == "ctz" || stem == "popcount" || stem == "parity" || stem == "ffs" || stem == "clrsb":
		return builtinCall.countBits
	case name == "bswap16" || name == "bswap32" || name == "bswap64":
		return builtinCall.swapBytes
	}
	return nil
}

// onBits returns an operation on all the bits of x, which has 32 or 64.
func (call builtinCall) onBits(op ir.Op, x *ast.Expr) *ast.Expr {
	t := x.Type.Unqualified()
	if x.Op != ast.Const {
		return call.operation(ast.Unary, op, call.pos, t, x, nil)
	}
	width := ir.I32
	if t.Size() == types.Long.Size() {
		width = ir.I64
	}
	value, _ := ir.Evaluate(op, width, width, width.Wrap(x.Value), 0)
	return setConstant(x, t, value)
}

func (call builtinCall) countBits() *ast.Expr {
	stem, t := cutLongs(call.name)
	if !call.takes(t) {
		return call.Bad(call.pos)
	}
	count := func(op ir.Op, x *ast.Expr) *ast.Expr { return call.convert(call.onBits(op, x), types.Int) }
	switch x := call.args[0]; stem {
	case "clz":
		return count(ir.LeadingZeros, x)
	case "ctz":
		return count(ir.TrailingZeros, x)
	case "popcount":
		return count(ir.PopCount, x)
	case "parity":
		return call.apply(count(ir.PopCount, x), token.Amp, call.integer(1))
	}
	x, evaluate := call.once(call.args[0])
	if stem == "ffs" {
		position := call.apply(count(ir.TrailingZeros, x()), token.Plus, call.integer(1))
		return call.After(evaluate, call.Choice(call.pos, x(), position, call.integer(0)))
	}
	unlikeSign := call.apply(x(), token.Caret, call.apply(x(), token.Shr, call.integer(t.Width()-1)))
	return call.After(evaluate, call.apply(count(ir.LeadingZeros, unlikeSign), token.Minus, call.integer(1)))
}

func (call builtinCall) swapBytes() *ast.Expr {
	width, _ := strconv.ParseInt(strings.TrimPrefix(call.name, "bswap"), 10, 64)
	t := types.IntegerOfSize(width/8, true)
	if !call.takes(t) {
		return call.Bad(call.pos)
	}
	if t != types.UShort {
		return call.onBits(ir.ByteSwap, call.args[0])
	}
	swapped := call.onBits(ir.ByteSwap, call.convert(call.args[0], types.UInt))
	return call.convert(call.apply(swapped, token.Shr, call.integer(width)), t)
}

// checkedBuiltin finds add_overflow, which takes any integers, add_overflow_p, which stores
// nothing, and those for one type, from sadd_overflow to umulll_overflow.
func checkedBuiltin(name string) builtin {
	stem, form, found := strings.Cut(name, "_overflow")
	if !found || form != "" && form != "_p" {
		return nil
	}
	operations := map[string]ir.Op{"add": ir.Add, "sub": ir.Sub, "mul": ir.Mul}
	if op, generic := operations[stem]; generic {
		return func(call builtinCall) *ast.Expr { return call.checked(op, form == "", nil, nil, nil) }
	}
	const stemLength = len("sadd")
	if len(stem) < stemLength || form != "" {
		return nil
	}
	op, known := operations[stem[1:stemLength]]
	rest, t := cutLongs(stem[stemLength:])
	if !known || rest != "" || stem[0] != 's' && stem[0] != 'u' {
		return nil
	}
	if stem[0] == 'u' {
		t = types.Basic(t.Kind + 1) // each unsigned kind follows its signed one
	}
	return func(call builtinCall) *ast.Expr { return call.checked(op, true, t, t, types.PointerTo(t)) }
}

func (call builtinCall) checked(op ir.Op, stores bool, params ...*types.Type) *ast.Expr {
	if !call.takes(params...) {
		return call.Bad(call.pos)
	}
	x, y, last := call.args[0].Type, call.args[1].Type, call.args[2].Type
	result := last
	if last.IsPointer() {
		result = last.Elem
	}
	if !x.IsInteger() || !y.IsInteger() || !result.IsInteger() || result.Kind == types.KindBool ||
		last.IsPointer() != stores || stores && result.Has(types.Const) {
		return call.fail(call.pos, "__builtin_%s cannot take '%s', '%s' and '%s'", call.name, x, y, last)
	}
	return call.operation(ast.Checked, op, call.pos, types.Bool, nil, call.pairs(call.args))
}

// formOf returns the type for which name is the form of stem, as inff is that of inf for float; or nil.
func formOf(name, stem string) *types.Type {
	switch name {
	case stem:
		return types.Double
	case stem + "f":
		return types.Float
	case stem + "l":
		return types.LongDouble
	}
	return nil
}

func floatBuiltin(name string) builtin {
	switch name {
	case "isnan", "isinf", "isinf_sign", "isfinite", "isnormal", "signbit", "signbitf", "signbitl",
		"isnanf", "isnanl", "isinff", "isinfl":
		return builtinCall.testClass
	case "fpclassify":
		return builtinCall.classify
	case "isgreater", "isgreaterequal", "isless", "islessequal", "islessgreater", "isunordered":
		return builtinCall.compareQuietly
	case "sqrt", "sqrtf":
		return builtinCall.squareRoot
	}
	for _, stem := range [...]string{"inf", "huge_val", "nan", "fabs"} {
		if t := formOf(name, stem); t != nil {
			return func(call builtinCall) *ast.Expr { return call.ofType(stem, t) }
		}
	}
	return nil
}

// ofType returns a call of inf, huge_val, nan or fabs, in its form for t.
func (call builtinCall) ofType(stem string, t *types.Type) *ast.Expr {
	switch {
	case stem == "fabs" && call.takes(t):
		return call.unary(ir.Abs, call.pos, call.args[0])
	case stem == "nan" && len(call.args) == 1 && stringLiteral(call.args[0]) != nil && call.args[0].Type.Len == 1:
		return call.floating(call.pos, t, ir.QuietNaN(ir.F64))
	case stem == "nan":
		call.report.Refuse(call.pos, `__builtin_`+call.name+` with any argument but "" is`)
	case stem != "fabs" && call.takes():
		return call.number(t, math.Inf(1))
	}
	return call.Bad(call.pos)
}

func (call builtinCall) number(t *types.Type, value float64) *ast.Expr {
	return call.floating(call.pos, t, ir.EncodeFloat(ir.F64, value))
}

// squareRoot is the bare instruction in the library's own files. Anywhere else it is sqrt, which sets errno.
func (call builtinCall) squareRoot() *ast.Expr {
	if file, _ := call.report.Map.Origin(call.pos); !strings.HasPrefix(file, ir.LibraryFolder) {
		name := token.Token{Kind: token.Ident, Pos: call.pos, Text: uint32(call.table.Intern(builtinPrefix + call.name))}
		return call.Call(call.LibraryFunction(name), call.args, call.closing)
	}
	t := formOf(call.name, "sqrt")
	if !call.takes(t) {
		return call.Bad(call.pos)
	}
	return call.operation(ast.Unary, ir.Sqrt, call.pos, t, call.args[0], nil)
}

// floatingLast is takes, for a function whose last parameter is of any floating type.
func (call builtinCall) floatingLast(before ...*types.Type) bool {
	if !call.takes(append(before, nil)...) {
		return false
	}
	x := call.args[len(before)]
	if !x.Type.IsFloating() {
		call.fail(start(x), "__builtin_%s needs a floating value, not '%s'", call.name, x.Type)
	}
	return x.Type.IsFloating()
}

// isOfClass returns whether the floating value x is nan, inf, finite or normal.
func (call builtinCall) isOfClass(x func() *ast.Expr, class string) *ast.Expr {
	t := x().Type.Unqualified()
	magnitudeIs := func(operator token.Kind, bound float64) *ast.Expr {
		return call.apply(call.unary(ir.Abs, call.pos, x()), operator, call.number(t, bound))
	}
	switch class {
	case "nan":
		return call.apply(x(), token.Ne, x())
	case "inf":
		return magnitudeIs(token.Eq, math.Inf(1))
	case "finite":
		return magnitudeIs(token.Lt, math.Inf(1))
	}
	leastNormal := 0x1p-1022
	if t.Kind == types.KindFloat {
		leastNormal = 0x1p-126
	}
	return call.apply(magnitudeIs(token.Ge, leastNormal), token.Amp, magnitudeIs(token.Lt, math.Inf(1)))
}

func (call builtinCall) testClass() *ast.Expr {
	isFloatForm := strings.HasSuffix(call.name, "f") && call.name != "isinf"
	if isFloatForm && !call.takes(types.Float) || !call.floatingLast() {
		return call.Bad(call.pos)
	}
	if strings.HasPrefix(call.name, "signbit") {
		return call.signBit(call.convert(call.args[0], types.Double))
	}
	x, evaluate := call.once(call.args[0])
	switch class := strings.TrimPrefix(call.name, "is"); class {
	case "inf_sign":
		equals := func(sign int) *ast.Expr {
			return call.apply(x(), token.Eq, call.number(x().Type.Unqualified(), math.Inf(sign)))
		}
		return call.After(evaluate, call.apply(equals(1), token.Minus, equals(-1)))
	case "finite", "normal":
		return call.After(evaluate, call.isOfClass(x, class))
	default:
		return call.After(evaluate, call.isOfClass(x, class[:len("nan")]))
	}
}

func (call builtinCall) signBit(x *ast.Expr) *ast.Expr {
	if x.Op == ast.Const {
		return call.integer(truth(x.Value < 0))
	}
	return call.apply(call.operation(ast.Unary, ir.Bitcast, call.pos, types.Long, x, nil), token.Lt, call.integer(0))
}

// classify returns fpclassify(nan, infinite, normal, subnormal, zero, x): the argument that names the class of x.
func (call builtinCall) classify() *ast.Expr {
	if !call.floatingLast(types.Int, types.Int, types.Int, types.Int, types.Int) {
		return call.Bad(call.pos)
	}
	answers := call.args
	x, evaluate := call.once(answers[5])
	e := call.Choice(call.pos, x(), answers[3], answers[4])
	e = call.Choice(call.pos, call.isOfClass(x, "normal"), answers[2], e)
	e = call.Choice(call.pos, call.isOfClass(x, "inf"), answers[1], e)
	return call.After(evaluate, call.Choice(call.pos, call.isOfClass(x, "nan"), answers[0], e))
}

func (call builtinCall) compareQuietly() *ast.Expr {
	if !call.takes(nil, nil) {
		return call.Bad(call.pos)
	}
	operators := map[string]token.Kind{"isgreater": token.Gt, "isgreaterequal": token.Ge, "isless": token.Lt, "islessequal": token.Le}
	if operator, plain := operators[call.name]; plain {
		return call.apply(call.args[0], operator, call.args[1])
	}
	x, evaluateX := call.once(call.args[0])
	y, evaluateY := call.once(call.args[1])
	either, or := call.apply(x(), token.Lt, y()), call.apply(x(), token.Gt, y())
	if call.name == "isunordered" {
		either, or = call.isOfClass(x, "nan"), call.isOfClass(y, "nan")
	}
	return call.After(evaluateX, call.After(evaluateY, call.apply(either, token.Pipe, or)))
}
