package check

import (
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/types"
)

// staticData evaluates the initializer of a static object, whose items end by extent.
func (c *Checker) staticData(s *ast.Symbol, items []ast.Item, extent int64) *ast.Data {
	if last := len(items) - 1; last == 0 && items[0].X != nil && stringLiteral(items[0].X) != nil {
		extent = min(extent, items[0].Offset+items[0].X.Type.Len)
	}
	c.dataBytes += int(extent)
	c.report.Limit(s.Pos, c.dataBytes, source.MaxDataBytes, "bytes of initialized data")
	data := &ast.Data{Bytes: make([]byte, extent)}

	// A later item overrides an earlier one, so addresses are kept by word until the end.
	const word = 8
	var addresses map[int64]ast.Address
	for _, item := range items {
		end := min(item.Offset+item.Size, extent)
		for at := item.Offset &^ (word - 1); at < end && len(addresses) > 0; at += word {
			delete(addresses, at)
		}
		if item.WriteConstant(data.Bytes[item.Offset:end]) {
			continue
		}
		address := addressOf(item.X)
		if address.Symbol == nil || item.Size != word {
			c.notConstant(item.X)
			break
		}
		if addresses == nil {
			addresses = map[int64]ast.Address{}
		}
		clear(data.Bytes[item.Offset:end])
		address.Offset = item.Offset
		addresses[item.Offset] = address
	}
	for at := int64(0); len(data.Addresses) < len(addresses); at += word {
		if address, ok := addresses[at]; ok {
			data.Addresses = append(data.Addresses, address)
		}
	}
	return data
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
