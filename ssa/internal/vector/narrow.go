package vector

// This file gives each integer the narrowest lanes that yield the same result, since a vector holds
// more of them. Two things make lanes narrow: the value may be small (bounds.go), or its users may
// look only at its low bytes, which in a sum, a product or a bit operation depend on no higher ones.
//
//	out[i] = a[i] + b[i], on bytes           the store needs one byte, so the sum has lanes of 1
//	out[i] = (a[i] + b[i]) >> 1, on bytes    the shift needs all 9 bits, so it has lanes of 2
//
// The invariant: a node's lanes hold the low bytes of its value, and all of it if they are narrower than a user needs.

import "example.com/minic/ir"

// A laneSize says, in bytes, how wide a node's lanes are.
type laneSize struct {
	// It gains nothing to go narrower than least, at which its arguments arrive, or wider than most.
	least, most int
	needed      int    // by its users
	size        int    // the choice
	holds       bounds // what a lane holds: the node's bounds, unless it is short of high bits that nobody needs
}

// isModular reports whether the low bytes of op's result depend only on the low bytes of its arguments.
func isModular(op ir.Op) bool {
	switch op {
	case ir.Add, ir.Sub, ir.Mul, ir.And, ir.Or, ir.Xor, ir.Neg, ir.Not, ir.Shl, ir.Blend, ir.Extend, ir.Truncate:
		return true
	}
	return false
}

// limitLanes sets the least and most of n's lanes. Its arguments have theirs.
func (p *plan) limitLanes(n *node) {
	l, whole := &n.lanes, n.typ.Size()
	switch {
	case !n.varies:
		return
	case n.cell != ir.Void && n.op != ir.Extend:
		l.least, l.most = n.cell.Size(), n.cell.Size()
	case n.isCounter() || n.op == ir.Build && n.typ.IsInt():
		l.least, l.most = 1, n.bounds.size()
	case n.op == ir.Phi && n.carried.kind == recurrent && n.typ.IsInt() && !n.inScalars:
		l.least, l.most = n.bounds.size(), n.bounds.size()
	case n.op == ir.Mask && !n.inScalars:
		l.least = max(operandSize(n), argumentLanes(n).least)
		l.most = l.least
	case n.inScalars || !n.typ.IsInt() || n.op == ir.Phi || !n.args[0].typ.IsInt() && n.op != ir.Blend:
		l.least, l.most = whole, whole
	default:
		*l = argumentLanes(n)
		if isModular(n.op) {
			l.most = max(l.most, n.bounds.size())
		} else {
			l.most = max(l.least, operandSize(n))
			l.least = l.most
		}
		l.least = max(l.least, p.narrowestFor(n))
		l.most = max(l.most, l.least)
		if n.op == ir.Extend {
			whole = n.args[0].typ.Size()
		}
		if !n.bounds.within(bounds{-1, 1}) || n.op == ir.Extend { // a mask may be as wide as what was compared
			l.least, l.most = min(l.least, whole), min(l.most, whole)
		}
	}
}

// argumentLanes returns the least of the least, and the greatest of the most, of n's arguments.
func argumentLanes(n *node) laneSize {
	l := laneSize{least: 8, most: 1}
	for _, arg := range n.args {
		if arg.varies {
			l.least, l.most = min(l.least, arg.lanes.least), max(l.most, arg.lanes.most)
		}
	}
	return l
}

// operandSize returns the narrowest lanes that hold the whole of n's operands, for an operation that is not modular.
func operandSize(n *node) int {
	x := n.args[0]
	switch {
	case !x.typ.IsInt():
	case n.op == ir.Mask || n.op == ir.Min || n.op == ir.Max || n.op == ir.UMin || n.op == ir.UMax:
		return x.bounds.union(n.args[1].bounds).size()
	case n.op == ir.Abs:
		return x.bounds.signedSize()
	case n.op == ir.Shr, n.op == ir.UShr && x.bounds.isNonNegative():
		return x.bounds.size()
	}
	return x.typ.Size()
}

// narrowestFor returns the narrowest lanes in which the machine has n's operation.
func (p *plan) narrowestFor(n *node) int {
	size := 1
	if isShift(n.op) {
		count, isConstant := n.args[1].asConstant()
		if !isConstant || count < 0 {
			return n.typ.Size()
		}
		for size < n.typ.Size() && count >= int64(8*size) {
			size *= 2
		}
	}
	for size < n.typ.Size() && n.op != ir.Extend && n.op != ir.Truncate && !p.hasOperation(n, size) {
		size *= 2
	}
	return size
}

// hasOperation reports whether the machine can do n in lanes of that size.
func (p *plan) hasOperation(n *node, size int) bool {
	op, _ := n.inLanesOf(size)
	return p.Target.VectorCost(op, laneType(n, size).Vector(p.Target.VectorSize/size)) > 0
}

// inLanesOf returns the operation that does n in lanes of that size. Values that fit such a lane
// only without a sign need the unsigned kind.
func (n *node) inLanesOf(size int) (ir.Op, ir.Cond) {
	if len(n.args) != 2 || !n.args[0].typ.IsInt() {
		return n.op, n.cond
	}
	x, y := n.args[0].bounds, n.args[1].bounds
	hasNoSign := !x.union(y).fitsSigned(size)
	switch {
	case n.op == ir.Shr && x.isNonNegative():
		return ir.UShr, n.cond
	case n.op == ir.Min && hasNoSign:
		return ir.UMin, n.cond
	case n.op == ir.Max && hasNoSign:
		return ir.UMax, n.cond
	case n.op == ir.Mask && n.cond == ir.Lt && hasNoSign:
		return ir.Mask, ir.ULt
	case n.op == ir.Mul && size == 8 && x.union(y).fitsSigned(4):
		return ir.WideMul, n.cond
	case n.op == ir.Mul && size == 8 && x.union(y).fitsUnsigned(4):
		return ir.UWideMul, n.cond
	}
	return n.op, n.cond
}

func laneType(n *node, size int) ir.Type {
	if n.typ.IsFloat() {
		return n.typ
	}
	return ir.SignedOfSize(size)
}

// need notes that a user of n needs its low size bytes, and passes on what follows for its arguments.
func (p *plan) need(n *node, size int) {
	l := &n.lanes
	if !n.varies || size <= l.needed {
		return
	}
	l.needed, l.size, l.holds = size, min(max(size, l.least), l.most), n.bounds
	if narrower, possible := p.shiftOfLowBits(n); possible {
		l.size, l.holds = narrower, bounds{0, ir.UnsignedOfSize(narrower).Wrap(-1) >> n.args[1].bounds.least}
	}
	for _, arg := range n.valueArgs() {
		p.need(arg, argumentSize(n, arg))
	}
}

// needWhole notes that a user needs all of n.
func (p *plan) needWhole(n *node) { p.need(n, n.typ.Size()) }

// shiftOfLowBits finds narrower lanes for a right shift of which only low bits are needed, as in (char)(x >> 8).
func (p *plan) shiftOfLowBits(n *node) (size int, possible bool) {
	const narrow = 2
	if n.op != ir.Shr && n.op != ir.UShr || n.inScalars || n.lanes.size <= narrow || n.args[0].lanes.least > narrow {
		return 0, false
	}
	count, isConstant := n.args[1].asConstant()
	return narrow, isConstant && count >= 0 && count+int64(8*n.lanes.needed) <= 8*narrow
}

// argumentSize returns the lanes in which n takes one of its arguments.
func argumentSize(n, arg *node) int {
	switch {
	case n.access != nil && arg != n.args[addressArg]:
		return n.cell.Size()
	case n.inScalars || n.access != nil || !arg.typ.IsInt():
		return arg.typ.Size()
	case n.op == ir.IntToFloat:
		return 4
	}
	return n.lanes.size
}

// canVectorize reports whether the machine has n's operation on vectors. If not, n is done a lane at a time.
func (p *plan) canVectorize(n *node) bool {
	switch n.op {
	case ir.Nop, ir.Build, ir.Phi, ir.Load, ir.Store, ir.Extend, ir.Truncate, ir.Mask, ir.Blend, ir.Bitcast, ir.FloatResize, ir.ByteSwap:
		return true
	case ir.IntToFloat:
		return n.args[0].bounds.fitsSigned(4)
	case ir.FloatToInt:
		return n.typ == ir.I32
	case ir.Rotl:
		return !n.args[1].varies
	}
	if n.cell != ir.Void {
		return true
	}
	return p.hasOperation(n, n.typ.Size()) || n.op == ir.Shr && n.args[0].bounds.fitsSigned(4) && n.lanes.most <= 4
}
