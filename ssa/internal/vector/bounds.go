package vector

// This file bounds each integer by interval arithmetic. C computes on bytes in 32 bits, and
// the bounds show how few of those bits matter:
//
//	(a[i] + b[i]) >> 1, on bytes    [0, 255] + [0, 255] = [0, 510], which fits lanes of 16 bits

import (
	"math"
	"math/bits"

	"example.com/minic/ir"
)

// bounds holds every value of an integer, taken as signed.
type bounds struct{ least, most int64 }

func limitsOf(t ir.Type) bounds {
	least, most := t.Limits()
	return bounds{least, most}
}

func (b bounds) within(outer bounds) bool { return outer.least <= b.least && b.most <= outer.most }

func (b bounds) union(c bounds) bounds { return bounds{min(b.least, c.least), max(b.most, c.most)} }

func (b bounds) isNonNegative() bool { return b.least >= 0 }

// fitsSigned reports whether a lane of that many bytes holds each value, if its sign is extended.
func (b bounds) fitsSigned(size int) bool { return b.within(limitsOf(ir.SignedOfSize(size))) }

// fitsUnsigned reports the same of a lane that is extended with zeros.
func (b bounds) fitsUnsigned(size int) bool {
	return b.isNonNegative() && bits.Len64(uint64(b.most)) <= 8*size
}

// size returns the narrowest lane that holds each value in one of those ways.
func (b bounds) size() int {
	size := 1
	for !b.fitsSigned(size) && !b.fitsUnsigned(size) {
		size *= 2
	}
	return size
}

// signedSize returns the narrowest lane that holds each value with its sign.
func (b bounds) signedSize() int {
	if size := b.size(); !b.fitsSigned(size) {
		return 2 * size
	}
	return b.size()
}

// cell returns the type by which a lane of that size, which holds each value, is extended.
func (b bounds) cell(size int) ir.Type {
	if size < 8 && b.isNonNegative() {
		return ir.UnsignedOfSize(size)
	}
	return ir.SignedOfSize(size)
}

// boundsOf bounds n from its arguments. A result that may wrap can be anything.
func (g *graph) boundsOf(n *node) bounds {
	anything := limitsOf(n.typ)
	if b, isKnown := g.exactBounds(n); isKnown && b.within(anything) {
		return b
	}
	return anything
}

func (g *graph) exactBounds(n *node) (b bounds, isKnown bool) {
	switch n.op {
	case ir.Nop:
		c, isConstant := g.f.IntValue(n.value)
		return bounds{c, c}, isConstant
	case ir.Mask:
		return bounds{-1, 0}, true
	case ir.Load:
		return limitsOf(n.cell), true
	case ir.Blend:
		return n.args[1].bounds.union(n.args[2].bounds), true
	}
	if len(n.args) == 0 || !n.args[0].typ.IsInt() {
		return b, false
	}
	x := n.args[0].bounds
	switch n.op {
	case ir.Extend:
		if x.within(limitsOf(n.cell)) {
			return x, true
		}
		return limitsOf(n.cell), true
	case ir.Truncate:
		return x, true
	case ir.Not:
		return bounds{^x.most, ^x.least}, true
	case ir.Neg:
		return bounds{-x.most, -x.least}, x.least > math.MinInt64
	case ir.Abs:
		return bounds{max(0, x.least, -x.most), max(-x.least, x.most)}, x.least > math.MinInt64
	}
	if len(n.args) != 2 {
		return b, false
	}
	return binaryBounds(n.op, n.typ, x, n.args[1].bounds)
}

func binaryBounds(op ir.Op, t ir.Type, x, y bounds) (b bounds, isKnown bool) {
	// Sums and products of such numbers cannot overflow the arithmetic here.
	summable, multipliable := bounds{-1 << 62, 1<<62 - 1}, bounds{-1 << 31, 1 << 31}
	bothNonNegative := x.isNonNegative() && y.isNonNegative()
	isConstant, count := y.least == y.most, y.least&int64(t.Bits()-1)
	switch op {
	case ir.Add:
		return bounds{x.least + y.least, x.most + y.most}, x.union(y).within(summable)
	case ir.Sub:
		return bounds{x.least - y.most, x.most - y.least}, x.union(y).within(summable)
	case ir.Mul:
		corners := [...]int64{x.least * y.least, x.least * y.most, x.most * y.least, x.most * y.most}
		b = bounds{min(corners[0], corners[1], corners[2], corners[3]), max(corners[0], corners[1], corners[2], corners[3])}
		return b, x.union(y).within(multipliable)
	case ir.Shl:
		return bounds{x.least << count, x.most << count}, isConstant && count < 32 && x.within(multipliable)
	case ir.Shr, ir.UShr:
		switch {
		case op == ir.UShr && !x.isNonNegative():
			return bounds{0, int64(t.Unsigned(-1) >> count)}, isConstant && count > 0
		case isConstant:
			return bounds{x.least >> count, x.most >> count}, true
		}
		return x.union(bounds{}), true
	case ir.Div, ir.UDiv:
		if !isConstant || y.least <= 0 || op == ir.UDiv && !x.isNonNegative() {
			return b, false
		}
		return bounds{x.least / y.least, x.most / y.least}, true
	case ir.Rem, ir.URem:
		if op == ir.URem || x.isNonNegative() {
			return bounds{0, y.most - 1}, y.least > 0
		}
		return bounds{1 - y.most, y.most - 1}, y.least > 0
	case ir.And, ir.Or, ir.Xor:
		return logicBounds(op, x, y), true
	case ir.Min, ir.UMin:
		if op == ir.UMin && !bothNonNegative && y.isNonNegative() {
			return bounds{0, y.most}, true
		}
		return bounds{min(x.least, y.least), min(x.most, y.most)}, op == ir.Min || bothNonNegative
	case ir.Max, ir.UMax:
		return bounds{max(x.least, y.least), max(x.most, y.most)}, op == ir.Max || bothNonNegative
	}
	return b, false
}

func logicBounds(op ir.Op, x, y bounds) bounds {
	switch {
	case op == ir.And && x.isNonNegative() && y.isNonNegative():
		return bounds{0, min(x.most, y.most)}
	case op == ir.And && x.isNonNegative():
		return bounds{0, x.most}
	case op == ir.And && y.isNonNegative():
		return bounds{0, y.most}
	}
	both := x.union(y)
	ones := int64(1)<<bits.Len64(uint64(max(both.most, ^both.least, 0))) - 1
	if both.isNonNegative() {
		return bounds{0, ones}
	}
	return bounds{^ones, ones}
}

// outsideWithBounds returns the node of a value from before the vector code, bounded by what its definition shows.
func (p *plan) outsideWithBounds(v ir.Value) *node {
	n := p.outside(v)
	if n.typ.IsInt() && v.IsVar() {
		const depth = 3
		n.bounds = p.boundsOfValue(v, depth)
	}
	return n
}

func (p *plan) boundsOfValue(v ir.Value, depth int) bounds {
	anything := limitsOf(p.f.Type(v))
	if c, isConstant := p.f.IntValue(v); isConstant {
		return bounds{c, c}
	}
	b, isKnown := anything, false
	switch def := p.Defs.Instr(v); {
	case def == nil || depth == 0:
	case def.Op == ir.Load || def.Op == ir.Extend:
		b, isKnown = limitsOf(def.Type), true
	case def.Op >= ir.Add && def.Op <= ir.UShr:
		b, isKnown = binaryBounds(def.Op, def.Type, p.boundsOfValue(def.Args[0], depth-1), p.boundsOfValue(def.Args[1], depth-1))
	}
	if isKnown && b.within(anything) {
		return b
	}
	return anything
}
