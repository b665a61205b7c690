package check

// The bytes of static objects. Besides constants they may hold addresses, which are left for the linker.

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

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
		if address.Symbol == nil || address.Symbol.Kind == ast.Local || item.Size != word {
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
			bits = uint64(ir.EncodeFloat(ir.F32, e.Float()))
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

// addressOf returns the value of e if it is the address of an object or function, give or take a
// constant. Otherwise the result has no Symbol.
func addressOf(e *ast.Expr) ast.Address {
	var addend int64
	for inObject := false; ; e = e.X {
		switch {
		case inObject && e.Op == ast.Ref:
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
