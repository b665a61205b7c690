package check

// Constants are folded as the tree is built, so a constant expression is simply a Const node.
// No node is shared, so a result may take the place of its operand.
// A static initializer may also hold addresses, which are left for the linker.

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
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
		return setInteger(e, t, truth(e.IsTrue()))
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
		return setInteger(x, t, truth(!x.IsTrue()))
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
		value := fold(op, x.Float(), y.Float())
		if op.IsComparison() {
			return setInteger(x, t, int64(value))
		}
		if math.IsNaN(value) { // its sign would depend on the host
			value = math.Float64frombits(0x7ff8 << 48)
		}
		return setFloating(x, t, value)
	case y.Value == 0 && (op == ast.Div || op == ast.Rem): // left to trap when it runs
	case x.Type.Unsigned:
		return setInteger(x, t, int64(foldInteger(op, uint64(x.Value), uint64(y.Value))))
	default:
		return setInteger(x, t, foldInteger(op, x.Value, y.Value))
	}
	return c.node(op, pos, t, x, y)
}

// logical builds && or ||.
func (c *Checker) logical(op ast.Op, pos token.Pos, x, y *ast.Expr) *ast.Expr {
	switch {
	case x.Op != ast.Const:
	case x.IsTrue() == (op == ast.OrElse):
		return setInteger(x, types.Int, truth(x.IsTrue()))
	case y.Op == ast.Const:
		return setInteger(x, types.Int, truth(y.IsTrue()))
	}
	return c.node(op, pos, types.Int, x, y)
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// foldInteger computes a binary operation in 64 bits. A divisor must not be zero.
func foldInteger[T int64 | uint64](op ast.Op, x, y T) T {
	switch op {
	case ast.Rem:
		return x % y
	case ast.And:
		return x & y
	case ast.Or:
		return x | y
	case ast.Xor:
		return x ^ y
	case ast.Shl:
		return x << uint64(y)
	case ast.Shr:
		return x >> uint64(y)
	}
	return fold(op, x, y)
}

// fold computes one of the binary operations that integer and floating types share.
func fold[T int64 | uint64 | float64](op ast.Op, x, y T) T {
	switch op {
	case ast.Add:
		return x + y
	case ast.Sub:
		return x - y
	case ast.Mul:
		return x * y
	case ast.Div:
		return x / y
	}
	holds := [...]bool{ast.Eq: x == y, ast.Ne: x != y, ast.Lt: x < y, ast.Le: x <= y, ast.Gt: x > y, ast.Ge: x >= y}
	return T(truth(holds[op]))
}

// staticData evaluates the initializer of a static object, whose items end by extent.
func (c *Checker) staticData(s *ast.Symbol, items []ast.Item, extent int64) *ast.Data {
	if first := items[0]; len(items) == 1 && first.X.Type.IsArray() { // a short string in a large buffer
		extent = min(extent, first.Offset+first.X.Type.Len)
	}
	var written int64 // more than extent if parts are initialized over and over
	for _, item := range items {
		written += min(item.Size, extent)
	}
	c.dataBytes += int(max(extent, written))
	c.report.Limit(s.Pos, c.dataBytes, source.MaxDataBytes, "bytes of initialized data")
	data := &ast.Data{Bytes: make([]byte, extent)}

	// A later item overrides an earlier one, so addresses are kept by word until the end.
	const word = 8
	addresses := map[int64]ast.Address{}
	for _, item := range items {
		end := min(item.Offset+item.Size, extent)
		for at := item.Offset &^ (word - 1); at < end && len(addresses) > 0; at += word {
			delete(addresses, at)
		}
		if isConstant(item) {
			writeConstant(data.Bytes[item.Offset:end], item.X)
			continue
		}
		address := addressOf(item.X)
		if address.Symbol == nil || item.Size != word {
			c.notConstant(item.X)
			break
		}
		clear(data.Bytes[item.Offset:end])
		address.Offset = item.Offset
		addresses[item.Offset] = address
	}
	data.Addresses = slices.SortedFunc(maps.Values(addresses), func(a, b ast.Address) int { return cmp.Compare(a.Offset, b.Offset) })
	return data
}

// isConstant reports whether the bytes of an item are known: it is zeros, a number or a string.
func isConstant(item ast.Item) bool {
	return item.X == nil || item.X.Op == ast.Const || stringLiteral(item.X) != nil
}

func writeConstant(bytes []byte, e *ast.Expr) {
	switch {
	case e == nil:
		clear(bytes)
	case e.Op != ast.Const:
		clear(bytes[copy(bytes, e.Symbol.Data.Bytes):])
	default:
		bits := uint64(e.Value)
		if e.Type.Kind == types.KindFloat {
			bits = uint64(math.Float32bits(float32(e.Float())))
		}
		copy(bytes, binary.LittleEndian.AppendUint64(make([]byte, 0, 8), bits))
	}
}

// asTemplate replaces a long, dense and constant initializer of a local by one item that copies it
// from static data.
func (c *Checker) asTemplate(local *ast.Symbol, items []ast.Item, extent int64) []ast.Item {
	const fewestItems, bytesPerItem = 17, 32
	if len(items) < fewestItems || extent > bytesPerItem*int64(len(items)) ||
		slices.ContainsFunc(items, func(item ast.Item) bool { return !isConstant(item) }) {
		return items
	}
	s := c.newGlobal(ast.Global, "", local.Pos, types.ArrayOf(types.Char.Qualified(types.Const), extent))
	s.Defined, s.Data = true, c.staticData(s, items, extent)
	c.use(s, s.Pos)
	return append(items[:0], ast.Item{Size: local.Type.Size(), X: c.ref(s, s.Pos)})
}

func (c *Checker) notConstant(e *ast.Expr) {
	if e.Op == ast.Ref && e.Symbol.Name == "" {
		c.report.RefuseGNU(e.Pos, "compound literals as the values of static objects")
		return
	}
	c.report.Errorf(start(e), "the initializer of a static object must be a constant")
}

// addressOf returns the value of e if it is the address of something static, give or take a
// constant. Otherwise the result has no Symbol.
func addressOf(e *ast.Expr) ast.Address {
	var addend int64
	for inObject := false; ; e = e.X {
		switch {
		case inObject && e.Op == ast.Ref && e.Symbol.Kind != ast.Local:
			return ast.Address{Symbol: e.Symbol, Addend: addend}
		case inObject && e.Op == ast.Member:
			addend += e.Value
		case inObject && e.Op == ast.Deref:
			inObject = false
		case inObject || !e.Type.IsPointer() && (!e.Type.IsInteger() || e.Type.Size() != types.Long.Size()):
			return ast.Address{}
		case e.Op == ast.Addr:
			inObject = true
		case e.Op == ast.Add && e.Y.Op == ast.Const:
			addend += e.Y.Value
		case e.Op == ast.Sub && e.Y.Op == ast.Const:
			addend -= e.Y.Value
		case e.Op != ast.Cast:
			return ast.Address{}
		}
	}
}
