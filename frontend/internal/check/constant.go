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
	if e.Type, e.Value = t, value; t.Kind == types.KindFloat {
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
	if x = c.convert(x, t); x.Op == ast.Const {
		value, _ := ir.Evaluate(op, widest(t), widest(t), x.Value, 0)
		x.Pos = pos
		return setConstant(x, t, value)
	}
	return c.operation(ast.Unary, op, pos, t, x, nil)
}

// binary builds the operation op on converted operands. A division by zero is left to trap when it runs.
func (c *Checker) binary(op ir.Op, pos token.Pos, x, y *ast.Expr) *ast.Expr {
	t := x.Type.Unqualified()
	if x.Op == ast.Const && y.Op == ast.Const {
		value, ok := ir.Evaluate(op, widest(t), widest(t), x.Value, y.Value)
		if t.IsFloating() && math.IsNaN(ir.DecodeFloat(ir.F64, value)) { // its sign would depend on the host
			value = 0x7ff8 << 48
		}
		if ok {
			return setConstant(x, t, value)
		}
	}
	return c.operation(ast.Binary, op, pos, t, x, y)
}

// compare builds a comparison of converted operands. The operators and the IR's conditions are in the same order.
func (c *Checker) compare(operator token.Token, x, y *ast.Expr) *ast.Expr {
	cond := ir.Eq + ir.Cond(operator.Kind-token.Eq)
	if cond >= ir.Lt && x.Type.Unsigned {
		cond += ir.ULt - ir.Lt
	}
	if x.Op == ast.Const && y.Op == ast.Const {
		return setConstant(x, types.Int, truth(cond.Holds(widest(x.Type), x.Value, y.Value)))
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
		return setConstant(x, types.Int, truth(x.IsTrue()))
	case y.Op == ast.Const:
		return setConstant(x, types.Int, truth(y.IsTrue()))
	}
	return c.node(op, pos, types.Int, x, y)
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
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
		case e.Op == ast.Binary && e.Operation == ir.Add && e.Y.Op == ast.Const:
			addend += e.Y.Value
		case e.Op == ast.Binary && e.Operation == ir.Sub && e.Y.Op == ast.Const:
			addend -= e.Y.Value
		case e.Op != ast.Cast:
			return ast.Address{}
		}
	}
}
