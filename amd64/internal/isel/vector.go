// This file selects arithmetic and memory access for vectors, filling the gaps of SSE2 and AVX2 with short sequences.

package isel

import (
	"math"

	"example.com/minic/amd64/internal/isa"
	"example.com/minic/ir"
)

const i32x4 = ir.I32 | 2<<4

// Immediates for VShuffle, which list the lanes to take from the highest down, two bits each.
const (
	lowLane   = 0b00_00_00_00
	lowPair   = 0b01_00_01_00
	oddLanes  = 0b11_11_01_01
	evenLanes = 0b10_00_10_00
)

func (s *Selector) selectVector(in *ir.Instr) {
	t, x := in.Type, in.Args[0]
	if VectorCost(in.Op, t) == 0 {
		s.unsupported(in)
	}
	switch in.Op {
	case ir.Load, ir.Peek:
		s.selectVectorLoad(in)
	case ir.Store:
		s.emitWith(isa.Store, t, ir.None, s.memoryOf(in), s.narrowLanes(t, in.Args[1]))
	case ir.MaskedLoad:
		s.selectMaskedLoad(in)
	case ir.MaskedStore:
		s.emitWith(isa.VMaskedStore, t.AsIntegers(), ir.None, s.memoryOf(in), s.register(in.Args[1]), s.register(in.Args[2]))
	case ir.Splat:
		s.selectSplat(in.Dst, x)
	case ir.Build, ir.Extract, ir.Shuffle, ir.Pack, ir.UPack, ir.Signs:
		s.selectLaneMove(in)
	case ir.Extend, ir.IntToFloat, ir.FloatToInt, ir.FloatResize:
		s.selectVectorConversion(in)
	case ir.Compare, ir.Select, ir.Mask, ir.Blend, ir.Min, ir.Max, ir.UMin, ir.UMax:
		s.selectVectorChoice(in)
	case ir.Bitcast:
		s.emit(ir.Copy, s.f.Type(in.Dst), in.Dst, x)
	case ir.Shl, ir.Shr, ir.UShr, ir.Rotl:
		s.selectVectorShift(in)
	default:
		s.selectVectorArithmetic(in)
	}
}

func (s *Selector) selectVectorArithmetic(in *ir.Instr) {
	t, x := in.Type, in.Args[0]
	switch {
	case t.Lane().IsFloat():
		s.selectFloat(in)
	case in.Op == ir.Not:
		s.emit(isa.VXor, t, in.Dst, s.register(x), s.splat(t, -1))
	case in.Op == ir.Neg:
		s.emit(isa.VSub, t, in.Dst, s.splat(t, 0), s.register(x))
	case in.Op == ir.Abs && t.Lane() == ir.I64:
		sign := s.compute(isa.VGreater, t, s.splat(t, 0), s.register(x))
		s.emit(isa.VSub, t, in.Dst, s.compute(isa.VXor, t, s.register(x), sign), sign)
	case in.Op == ir.Abs:
		s.emitWith(isa.VAbs, t, in.Dst, s.registerOrMemory(x))
	case in.Op == ir.And && s.selectVectorAndNot(in):
	case (in.Op == ir.Mul || in.Op == ir.MulHigh || in.Op == ir.UMulHigh) && t.Lane().Size() >= 4:
		s.selectVectorMultiply(in)
	default:
		s.selectFloat(in)
	}
}

func (s *Selector) selectVectorAndNot(in *ir.Instr) bool {
	for i, arg := range in.Args {
		if not := s.match(arg, ir.Not); not != nil {
			s.emitWith(isa.VAndNot, in.Type, in.Dst, s.registerOrMemory(in.Args[1-i]), s.register(not.Args[0]))
			return true
		}
	}
	return false
}

// splat returns a variable of type t with these bits in each lane.
func (s *Selector) splat(t ir.Type, bits int64) ir.Value { return s.constantAs(t, s.pattern(t, bits)) }

// pattern returns a constant that, repeated, has these bits in each lane of a t.
func (s *Selector) pattern(t ir.Type, bits int64) ir.Value {
	lane := t.Lane().AsIntegers()
	if lane.Size() < 4 {
		return s.f.Int(ir.I32, int64(lane.Unsigned(bits)*(math.MaxUint32/lane.Unsigned(-1))))
	}
	return s.f.Int(lane, bits)
}

func (s *Selector) shuffle(t ir.Type, x ir.Value, lanes int64) ir.Value {
	return s.compute(isa.VShuffle, t, s.int64(lanes), x)
}

func (s *Selector) selectSplat(dst, x ir.Value) {
	t := s.f.Type(dst)
	switch {
	case x.IsConst() && !s.f.Const(x).IsAddress():
		s.emit(isa.VConstant, t, dst, s.pattern(t, s.f.Const(x).Bits))
	case s.hasAVX() && s.loadOfLane(x, t) != nil:
		s.emitWith(isa.VBroadcast, t.AsIntegers(), dst, s.memoryOf(s.loadOfLane(x, t)))
	case s.hasAVX():
		s.emit(isa.VBroadcast, t.AsIntegers(), dst, s.toVectorRegister(x))
	case t.Lane().Size() == 4:
		s.emit(isa.VShuffle, t, dst, s.int64(lowLane), s.toVectorRegister(x))
	default:
		s.emit(isa.VShuffle, t, dst, s.int64(lowPair), s.toVectorRegister(x))
	}
}

// loadOfLane returns the load that gives the scalar x, if it reads just one lane of a t and the current instruction may do it instead.
func (s *Selector) loadOfLane(x ir.Value, t ir.Type) *ir.Instr {
	if load := s.matchLoad(x); load != nil && load.Type.Size() == t.Lane().Size() {
		return load
	}
	return nil
}

// toVectorRegister returns a variable with the scalar x in its lowest lane, and zeros above an integer.
func (s *Selector) toVectorRegister(x ir.Value) ir.Value {
	t := s.f.Type(x)
	if t.IsFloat() {
		return s.register(x)
	}
	return s.emit(isa.MoveBits, t, s.temp(i32x4), s.register(x)).Dst
}

func (s *Selector) selectVectorLoad(in *ir.Instr) {
	switch t, memory := in.Type, s.memoryOf(in); {
	case t.Size() == s.f.Type(in.Dst).Size():
		s.emitWith(isa.Load, t, in.Dst, memory)
	case s.hasAVX():
		s.emitWith(isa.VWiden, t, in.Dst, memory)
	default:
		s.widenLanes(t.Lane(), in.Dst, s.emitWith(isa.Load, t, s.temp(i32x4), memory).Dst)
	}
}

// selectMaskedLoad loads small lanes by the aligned words that hold one, which cannot reach into another page.
func (s *Selector) selectMaskedLoad(in *ir.Instr) {
	t, mask := in.Type, s.register(in.Args[1])
	if t.Lane().Size() >= 4 {
		s.emitWith(isa.VMaskedLoad, t.AsIntegers(), in.Dst, s.memoryOf(in), mask)
		return
	}
	words := ir.I32.Vector(t.Size() / 4)
	wanted := s.compute(isa.VXor, words, s.compute(isa.VEqual, words, mask, s.splat(words, 0)), s.splat(words, -1))
	s.emit(isa.VAnd, t, in.Dst, s.emitWith(isa.VMaskedLoad, words, s.temp(words), s.memoryOf(in), wanted).Dst, mask)
}

// widenLanes interleaves v's narrow lanes with zeros, or with themselves and then shifts the sign down.
func (s *Selector) widenLanes(lane ir.Type, dst, v ir.Value) {
	interleave := func(lanes ir.Type, dst ir.Value) ir.Value {
		if lane.IsUnsigned() {
			return s.emit(isa.VInterleave, lanes, dst, v, s.splat(i32x4, 0)).Dst
		}
		return s.emit(isa.VInterleave, lanes, dst, v, v).Dst
	}
	if lane.Size() == 1 {
		v = interleave(ir.I8.Vector(16), s.temp(i32x4))
	}
	if lane.IsUnsigned() {
		interleave(ir.I16.Vector(8), dst)
	} else {
		s.emit(isa.VSar, i32x4, dst, interleave(ir.I16.Vector(8), s.temp(i32x4)), s.int64(int64(32-lane.Bits())))
	}
}

// narrowLanes returns v as a t. It first brings the lanes into a range where packing does not saturate.
func (s *Selector) narrowLanes(t ir.Type, v ir.Value) ir.Value {
	switch wide := s.f.Type(v); {
	case wide != t && t.Lane().Size() == 1:
		v = s.pack(s.compute(isa.VAnd, wide, v, s.splat(wide, math.MaxUint8)))
		return s.emit(isa.VUPack, ir.I16.Vector(8), s.temp(i32x4), v, v).Dst
	case wide != t && t.Lane().Size() == 2:
		return s.pack(s.compute(isa.VSar, wide, s.compute(isa.VShl, wide, v, s.int64(16)), s.int64(16)))
	}
	return s.register(v)
}

// pack halves the width of v's I32 lanes.
func (s *Selector) pack(v ir.Value) ir.Value {
	if s.f.Type(v).Size() > isa.XMMSize {
		return s.compute(isa.VPack, i32x4, v, s.upperHalf(v))
	}
	return s.compute(isa.VPack, i32x4, v, v)
}

// selectVectorConversion converts between lanes of one size, or widens to twice the size or more, or narrows doubles.
func (s *Selector) selectVectorConversion(in *ir.Instr) {
	from, to := in.Type.Lane().Size(), s.f.Type(in.Dst).Lane().Size()
	op := isa.VConvert
	switch {
	case in.Op == ir.Extend:
		op = isa.VWiden
	case to > from:
		op = isa.VToDoubles
	case to < from && in.Op == ir.FloatToInt:
		op = isa.VDoublesToInts
	case to < from:
		op = isa.VDoublesToFloats
	}
	x := in.Args[0]
	if load := s.matchLoad(x); load != nil && to > from && load.Type.Size() == in.Type.Size() && s.f.Type(in.Dst).Size() >= isa.XMMSize {
		s.emitWith(op, in.Type, in.Dst, s.memoryOf(load))
		return
	}
	if t := s.f.Type(x); t.Lane().Size() > from { // only the low bytes of each lane count
		x = s.lowBytesOfLanes(x, from)
	}
	s.emitWith(op, in.Type, in.Dst, s.registerOrMemory(x))
}

func (s *Selector) selectVectorShift(in *ir.Instr) {
	t, x, count := in.Type, s.register(in.Args[0]), in.Args[1]
	if in.Op != ir.Rotl {
		s.shift(in.Op, in.Dst, x, count)
		return
	}
	var back ir.Value
	if n, ok := s.f.IntValue(count); ok {
		back = s.int64(-n)
	} else {
		back = s.compute(isa.Neg, ir.I32, s.register(count))
	}
	right := s.shift(ir.UShr, s.temp(t), x, back)
	s.emit(isa.VOr, t, in.Dst, s.shift(ir.Shl, s.temp(t), x, count), right)
}

// shift sets dst to x shifted by op, and returns it.
func (s *Selector) shift(op ir.Op, dst, x, count ir.Value) ir.Value {
	t := s.f.Type(dst)
	switch {
	case op == ir.Shr && (t.Lane().Size() == 1 || t.Lane().Size() == 8): // shift in zeros, and then spread the sign
		sign := s.shiftConstant(ir.UShr, t, 1<<(t.Lane().Bits()-1), count)
		s.emit(isa.VSub, t, dst, s.compute(isa.VXor, t, s.shift(ir.UShr, s.temp(t), x, count), sign), sign)
	case s.f.Type(count).IsVector():
		each := [...]ir.Op{ir.Shl: isa.VShlEach, ir.Shr: isa.VSarEach, ir.UShr: isa.VShrEach}[op]
		s.emit(each, t, dst, x, s.compute(isa.VAnd, t, s.register(count), s.splat(t, int64(t.Lane().Bits()-1))))
	case t.Lane().Size() == 1: // shift pairs of bytes, and clear what has crossed over
		pairs := s.compute(vectorOps[op], ir.I16.Vector(t.Lanes()/2), x, s.vectorCount(count, t))
		s.emit(isa.VAnd, t, dst, pairs, s.shiftConstant(op, t, -1, count))
	default:
		s.emit(vectorOps[op], t, dst, x, s.vectorCount(count, t))
	}
	return dst
}

// shiftConstant returns a vector with bits, shifted by op, in each lane.
func (s *Selector) shiftConstant(op ir.Op, t ir.Type, bits int64, count ir.Value) ir.Value {
	lane := t.Lane().AsIntegers()
	if n, isConstant := s.f.IntValue(count); isConstant {
		shifted, _ := ir.Evaluate(op, lane, lane, bits, n)
		return s.splat(t, shifted)
	}
	if lane.Size() > 1 {
		return s.shift(op, s.temp(t), s.splat(t, bits), count)
	}
	low := s.compute(vectorOps[op], ir.I16.Vector(8), s.splat(ir.I16.Vector(8), ir.U8.Wrap(bits)), s.vectorCount(count, t))
	return s.compute(isa.VBroadcast, t, low)
}

// vectorCount takes a count modulo the width of t's lanes, which vector shifts do not.
func (s *Selector) vectorCount(count ir.Value, t ir.Type) ir.Value {
	mask := int64(t.Lane().Bits() - 1)
	if n, ok := s.f.IntValue(count); ok {
		return s.int64(n & mask)
	}
	return s.toVectorRegister(s.compute(isa.And, ir.I32, s.register(count), s.f.Int(ir.I32, mask)))
}
