package vector

// This file finds the computations that vector units do in one narrow instruction, and scalar code
// in several wide ones:
//
//	min(a + b, 255)     =>    add with saturation
//	(a + b + 1) >> 1    =>    average
//	a * b >> 16         =>    the high half of a product
//	a / 255             =>    the high half of a product with the reciprocal

import (
	"math/bits"

	"example.com/minic/ir"
)

// useIdiom changes n, in place, into a cheaper computation of the same value, if there is one.
func (g *graph) useIdiom(n *node) {
	if !n.varies || n.inScalars || !n.typ.IsInt() {
		return
	}
	g.pos = n.pos
	var better *node
	switch n.op {
	case ir.Min, ir.Max:
		better = g.saturatingArithmetic(n)
	case ir.Abs:
		better = g.absoluteDifference(n.args[0])
	case ir.Shr, ir.UShr:
		better = g.average(n)
		if better == nil {
			better = g.highProduct(n)
		}
	case ir.Div, ir.UDiv, ir.Rem, ir.URem:
		better = g.byReciprocal(n)
	}
	if better == nil {
		return
	}
	n.op, n.cell, n.args, n.flags = better.op, better.cell, better.args, 0
	if better.access != nil || better.carried != nil || len(better.args) == 0 { // such a node has no twin
		n.op, n.args = ir.Or, []*node{better, g.constant(n.typ, 0)}
	}
}

// inLanes makes an operation that works in lanes of one type only.
func (g *graph) inLanes(op ir.Op, cell ir.Type, x, y *node) *node {
	n := g.share(node{op: op, typ: x.typ, cell: cell, args: []*node{x, y}})
	if limitsOf(cell).within(limitsOf(n.typ)) {
		n.bounds = limitsOf(cell)
	}
	return n
}

// narrowCells are the lanes that have saturating arithmetic.
var narrowCells = [...]ir.Type{ir.U8, ir.I8, ir.U16, ir.I16}

// unclamped returns v if n is v brought within the limits of cell, and otherwise nil.
func (n *node) unclamped(cell ir.Type) *node {
	limits, v := limitsOf(cell), n
	for v.op == ir.Min && v.args[1].is(limits.most) || v.op == ir.Max && v.args[1].is(limits.least) {
		v = v.args[0]
	}
	if v == n || !n.bounds.within(limits) {
		return nil
	}
	return v
}

func (g *graph) saturatingArithmetic(n *node) *node {
	for _, cell := range narrowCells {
		v := n.unclamped(cell)
		if v == nil || v.op != ir.Add && v.op != ir.Sub || !v.args[0].bounds.union(v.args[1].bounds).within(limitsOf(cell)) {
			continue
		}
		op := [...]ir.Op{ir.Add: ir.AddSat, ir.Sub: ir.SubSat}[v.op]
		if cell.IsUnsigned() {
			op = [...]ir.Op{ir.Add: ir.UAddSat, ir.Sub: ir.USubSat}[v.op]
		}
		return g.inLanes(op, cell, v.args[0], v.args[1])
	}
	return nil
}

// absoluteDifference computes |a - b| as max - min, which needs no more bits than a and b have.
func (g *graph) absoluteDifference(difference *node) *node {
	if difference.op != ir.Sub {
		return nil
	}
	a, b := difference.args[0], difference.args[1]
	if a.bounds.union(b.bounds).size() >= difference.bounds.signedSize() {
		return nil
	}
	return g.binary(ir.Sub, g.binary(ir.Max, a, b), g.binary(ir.Min, a, b))
}

// differenceOfBytes returns a and b if n is |a - b| of bytes, as absoluteDifference writes it.
func (n *node) differenceOfBytes() (a, b *node, found bool) {
	if n.op != ir.Sub || n.args[0].op != ir.Max || n.args[1].op != ir.Min {
		return nil, nil, false
	}
	a, b = n.args[0].args[0], n.args[0].args[1]
	return a, b, n.args[1].args[0] == a && n.args[1].args[1] == b && a.bounds.union(b.bounds).fitsUnsigned(1)
}

func (g *graph) average(n *node) *node {
	rounded := n.args[0]
	if !n.args[1].is(1) || rounded.op != ir.Add || !rounded.args[1].is(1) || rounded.args[0].op != ir.Add {
		return nil
	}
	a, b := rounded.args[0].args[0], rounded.args[0].args[1]
	if both := a.bounds.union(b.bounds); both.fitsUnsigned(2) {
		return g.inLanes(ir.Average, both.cell(both.size()), a, b)
	}
	return nil
}

func (g *graph) highProduct(n *node) *node {
	product, half := n.args[0], n.typ.Size()/2
	count, isConstant := n.args[1].asConstant()
	if product.op != ir.Mul || !isConstant || count < int64(8*half) || count >= int64(n.typ.Bits()) {
		return nil
	}
	a, b := product.args[0], product.args[1]
	var high *node
	switch both := a.bounds.union(b.bounds); {
	case both.fitsSigned(half) && n.op == ir.Shr:
		high = g.inLanes(ir.MulHigh, ir.SignedOfSize(half), a, b)
	case both.fitsUnsigned(half) && (n.op == ir.UShr || product.bounds.isNonNegative()):
		high = g.inLanes(ir.UMulHigh, ir.UnsignedOfSize(half), a, b)
	default:
		return nil
	}
	return g.binaryInt(n.op, high, count-int64(8*half))
}

// byReciprocal divides by a constant. A signed number is divided without its sign, which then goes back on.
func (g *graph) byReciprocal(n *node) *node {
	x := n.args[0]
	divisor, isConstant := n.args[1].asConstant()
	if !isConstant || divisor < 2 || divisor >= 1<<31 {
		return nil
	}
	var quotient *node
	switch isSigned := n.op == ir.Div || n.op == ir.Rem; {
	case x.bounds.isNonNegative():
		quotient = g.unsignedQuotient(x, uint64(x.bounds.most), uint64(divisor))
	case !isSigned:
		quotient = g.unsignedQuotient(x, x.typ.Unsigned(-1), uint64(divisor))
	default:
		quotient = g.unsignedQuotient(g.unary(ir.Abs, x), max(uint64(-x.bounds.least), uint64(max(x.bounds.most, 0))), uint64(divisor))
		if quotient != nil {
			sign := g.extend(ir.I32, x.typ, g.mask(ir.Lt, x, g.constant(x.typ, 0)))
			quotient = g.binary(ir.Sub, g.binary(ir.Xor, quotient, sign), sign)
		}
	}
	if quotient == nil || n.op == ir.Div || n.op == ir.UDiv {
		return quotient
	}
	return g.binary(ir.Sub, x, g.binary(ir.Mul, quotient, n.args[1]))
}

// unsignedQuotient divides x, which is at most most, as x * m >> shift. With m = ⌈2^shift / divisor⌉,
// that is exact if x times the error in m stays under 2^shift (Granlund and Montgomery). The
// smaller x is, the narrower the lanes that can do it.
func (g *graph) unsignedQuotient(x *node, most, divisor uint64) *node {
	for _, cell := range [...]ir.Type{ir.U16, ir.U32} {
		limit := cell.Unsigned(-1)
		for shift := cell.Bits(); most <= limit && shift < 2*cell.Bits(); shift++ {
			m := (1<<shift + divisor - 1) / divisor
			overflow, excess := bits.Mul64(m*divisor-1<<shift, most)
			if m <= limit && overflow == 0 && excess < 1<<shift {
				high := g.inLanes(ir.UMulHigh, cell, x, g.constant(x.typ, int64(m)))
				return g.binaryInt(ir.UShr, high, int64(shift-cell.Bits()))
			}
		}
	}
	return nil
}
