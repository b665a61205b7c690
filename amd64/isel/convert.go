// This file selects conversions between types.

package isel

import (
	"example.com/minic/amd64/isa"
	"example.com/minic/ir"
)

func (s *Selector) selectConversion(in *ir.Instr) {
	x := in.Args[0]
	switch in.Op {
	case ir.Extend:
		s.selectExtend(in.Type, in.Dst, x)
	case ir.Truncate:
		if n, ok := s.f.IntValue(x); ok {
			s.emit(ir.Copy, ir.I32, in.Dst, s.f.Int(ir.I32, n))
		} else if x.IsConst() {
			s.emit(ir.Copy, ir.I32, in.Dst, s.register(x))
		} else {
			s.emit(ir.Copy, ir.I32, in.Dst, x)
		}
	case ir.IntToFloat:
		s.emitWith(isa.IntToFloat, in.Type, in.Dst, s.registerOrMemory(x))
	case ir.FloatToInt:
		s.emitWith(isa.FloatToInt, in.Type, in.Dst, s.registerOrMemory(x))
	case ir.FloatResize:
		s.emitWith(isa.FloatResize, in.Type, in.Dst, s.registerOrMemory(x))
	case ir.Bitcast:
		s.emit(isa.MoveBits, in.Type, in.Dst, s.register(x))
	default:
		s.unsupported(in)
	}
}

// selectExtend widens the low bits of x, which it reads from memory if it can.
func (s *Selector) selectExtend(from ir.Type, dst, x ir.Value) {
	load := s.matchLoad(x)
	switch {
	case load == nil:
		s.emit(isa.Load, from, dst, s.register(x))
	case load.Type.Size() >= from.Size():
		s.emitWith(isa.Load, from, dst, s.memoryOf(load))
	case load.Type.IsUnsigned() || !from.IsUnsigned(): // widening twice is widening once
		s.emitWith(isa.Load, load.Type, dst, s.memoryOf(load))
	default:
		s.emit(isa.Load, from, dst, x)
	}
}

// integerLike returns the type with t's shape and integer lanes.
func integerLike(t ir.Type) ir.Type {
	if t.Lane().Size() == 8 {
		return ir.I64.Vector(t.Lanes())
	}
	return ir.I32.Vector(t.Lanes())
}
