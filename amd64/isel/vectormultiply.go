// This file multiplies vectors of I32. SSE2 has no instruction for that, but most such
// products are of pixels, samples or small constants, for which there are short ways.

package isel

import (
	"math"

	"example.com/minic/amd64/isa"
	"example.com/minic/ir"
)

func (s *Selector) selectVectorMultiply(in *ir.Instr) {
	const searchDepth = 3
	t, x, y := in.Type, in.Args[0], in.Args[1]
	xs, ys := s.boundsOf(x, searchDepth), s.boundsOf(y, searchDepth)
	switch op, shift := shiftAndAdd(ys.least); {
	case xs.fits(ir.I16) && ys.fits(ir.I16):
		if xs.least < 0 && ys.least < 0 { // the high halves must contribute nothing
			y = s.compute(isa.VAnd, t, y, s.splat(t, math.MaxUint16))
		}
		s.emit(isa.VMulHalves, t, in.Dst, x, y)
	case ys.least == ys.most && op != ir.Nop:
		s.emit(vectorOps[op], t, in.Dst, s.compute(isa.VShl, t, x, s.int64(shift)), x)
	case s.options.CPU >= isa.V3:
		s.selectFloat(in)
	default:
		s.multiplyLanes(in.Dst, x, y)
	}
}

// multiplyLanes multiplies the even and the odd lanes apart, since SSE2 has only pmuludq.
func (s *Selector) multiplyLanes(dst, x, y ir.Value) {
	odd := func(v ir.Value) ir.Value {
		if s.match(v, ir.Splat) != nil {
			return v
		}
		return s.shuffle(i32x4, v, oddLanes)
	}
	odds := s.shuffle(i32x4, s.compute(isa.VMulEven, i32x4, odd(x), odd(y)), evenLanes)
	evens := s.shuffle(i32x4, s.compute(isa.VMulEven, i32x4, x, y), evenLanes)
	s.emit(isa.VInterleave, i32x4, dst, evens, odds)
}

// bounds holds every lane of an I32 value or vector.
type bounds struct{ least, most int64 }

func boundsOfType(t ir.Type) bounds {
	if t.IsUnsigned() && t.Size() < 4 {
		return bounds{0, 1<<t.Bits() - 1}
	}
	half := int64(1) << (min(t.Bits(), 32) - 1)
	return bounds{-half, half - 1}
}

func (b bounds) fits(t ir.Type) bool {
	limits := boundsOfType(t)
	return b.least >= limits.least && b.most <= limits.most
}

func (s *Selector) boundsOf(v ir.Value, depth int) bounds {
	if n, ok := s.f.IntValue(v); ok {
		return bounds{n, n}
	}
	in, b := s.definition(v), boundsOfType(ir.I32)
	switch {
	case in == nil:
	case in.Op == ir.Splat:
		b = s.boundsOf(in.Args[0], depth)
	case in.Op == ir.Load || in.Op == ir.Extend:
		b = boundsOfType(in.Type.Lane())
	case depth > 0 && (in.Op == ir.Add || in.Op == ir.Sub):
		x, y := s.boundsOf(in.Args[0], depth-1), s.boundsOf(in.Args[1], depth-1)
		if in.Op == ir.Sub {
			y = bounds{-y.most, -y.least}
		}
		if sum := (bounds{x.least + y.least, x.most + y.most}); sum.fits(ir.I32) {
			b = sum
		}
	case depth > 0 && in.Op == ir.And:
		if mask := s.boundsOf(in.Args[1], depth-1); mask.least >= 0 {
			b = bounds{0, mask.most}
		}
	}
	return b
}
