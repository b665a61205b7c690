package fold

// This file holds the rules for a Select, once its condition is as simple as it can be.
//
//	y = x + 1
//	z = a < b ? y : x    =>    z = x + (a < b)

import (
	"math"

	"example.com/minic/ir"
)

func (e *Emitter) rewriteSelect(in *ir.Instr) ir.Value {
	holds, decided := e.Condition(in)
	x, y, then, otherwise := in.Args[0], in.Args[1], in.Args[2], in.Args[3]
	t := e.f.Type(in.Dst)
	switch {
	case then == otherwise || decided && holds:
		return then
	case decided:
		return otherwise
	case !t.IsInt():
		return ir.None
	}
	if v := e.selectBitCount(in); v != ir.None {
		return v
	}
	if v := e.selectSum(in.Cond, x, y, then, otherwise); v != ir.None {
		return v
	}
	return e.selectSum(in.Cond.Negated(in.Type), x, y, otherwise, then)
}

// selectBitCount removes the guard that C puts around a count of zeros, as in x ? ctz(x) : 32.
func (e *Emitter) selectBitCount(in *ir.Instr) ir.Value {
	ifZero, count := in.Args[2], in.Args[3]
	if in.Cond == ir.Ne {
		ifZero, count = count, ifZero
	}
	if in.Cond != ir.Eq && in.Cond != ir.Ne || !e.f.IsInt(in.Args[1], 0) || !e.f.IsInt(ifZero, int64(in.Type.Bits())) {
		return ir.None
	}
	def := e.defs.Instr(e.LowBits(count, 8, ir.Void))
	isCount := def != nil && (def.Op == ir.LeadingZeros || def.Op == ir.TrailingZeros) && def.Args[0] == in.Args[0]
	if !isCount || e.possibleBits(count) > math.MaxUint8 {
		return ir.None
	}
	return count
}

// pointerFlags returns the flags for adding so little to a t that, if it is an address, it keeps its object.
func pointerFlags(t ir.Type) ir.Flag {
	if t == ir.I64 {
		return ir.InObject
	}
	return 0
}

// selectSum simplifies a select whose first choice is the second plus something.
func (e *Emitter) selectSum(cond ir.Cond, x, y, then, otherwise ir.Value) ir.Value {
	t := e.f.Type(then)
	a, m := e.splitInt(then)
	if b, n := e.splitInt(otherwise); a == b && m == n+1 {
		return e.Flagged(pointerFlags(t), ir.Add, otherwise, e.Extend(ir.U32, t, e.Compare(cond, x, y)))
	}
	// Selecting what to add keeps the select off the path from one sum to the next.
	sum := e.defs.Match(then, ir.Add)
	if sum != nil && sum.Args[0] == otherwise && e.defs.Match(otherwise, ir.Phi) != nil && t == ir.I32 {
		return e.Binary(ir.Add, otherwise, e.Select(cond, x, y, sum.Args[1], e.f.Int(t, 0)))
	}
	return ir.None
}
