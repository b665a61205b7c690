package fold

// This file holds the rules for operations with one argument, which are mostly conversions. An
// extension is needless if its operand is in range already, or if only the low bits are used.
//
//	a = load.u8 p
//	b = extend.i16 a    =>    b is a

import "example.com/minic/ir"

func (e *Emitter) rewriteUnary(in *ir.Instr) ir.Value {
	x, def := in.Args[0], e.defs.Instr(in.Args[0])
	isOwnInverse := in.Op == ir.Neg || in.Op == ir.Not || in.Op == ir.ByteSwap || in.Op == ir.Bitcast
	switch {
	case in.Op == ir.Extend:
		return e.extend(in)
	case in.Op == ir.Truncate:
		return e.truncate(in)
	case in.Op == ir.UIntToFloat && e.hasClearSign(x):
		in.Op = ir.IntToFloat
	case def == nil:
	case def.Op == in.Op && (isOwnInverse || in.Op == ir.FloatResize && in.Type == ir.F64):
		return def.Args[0]
	case in.Op == ir.Neg && def.Op == ir.Sub && in.Type.IsInt():
		return e.Binary(ir.Sub, def.Args[1], def.Args[0])
	}
	return ir.None
}

func (e *Emitter) extend(in *ir.Instr) ir.Value {
	from, to := in.Type, e.f.Type(in.Dst)
	if wide := e.untruncated(in.Args[0], from); wide != ir.None && to == ir.I64 {
		return wide
	}
	x := e.LowBits(in.Args[0], from.Bits(), ir.Void)
	if e.f.Type(in.Args[0]) == to && e.isExtended(in.Args[0], from) {
		return in.Args[0]
	}
	if from.Size() < ir.I32.Size() {
		x = e.recomputeLowBits(x, from.Bits())
	}
	in.Args[0] = x
	def := e.defs.Instr(x)
	switch {
	case from.Bits() == to.Bits() && e.f.Type(x) == to:
		return x
	case from.Bits() == to.Bits():
		return e.Convert(ir.Truncate, to, x)
	case x.IsConst():
		return Constant(e.f, in, x, x)
	case e.f.Type(x) == to && e.isExtended(x, from):
		return x
	case def != nil && def.Op == ir.Extend && fitsIn(def.Type, from):
		return e.Extend(def.Type, to, def.Args[0])
	case from == ir.I32 && e.Phase == Lowering && e.f.Type(x) == ir.I32 && e.isNonNegative(x):
		in.Type = ir.U32 // which costs nothing after most instructions
	}
	return ir.None
}

// untruncated returns the I64 that v is cut from, if extending v as the type as gives it back.
func (e *Emitter) untruncated(v ir.Value, as ir.Type) ir.Value {
	def := e.defs.Match(v, ir.Truncate)
	if def == nil {
		return ir.None
	}
	wide := def.Args[0]
	if as == ir.I32 && def.Has(ir.NoWrap) || as == ir.U32 && (def.Has(ir.FitsUnsigned) || def.Has(ir.NoWrap) && e.hasClearSign(wide)) {
		return wide
	}
	return ir.None
}

// isExtended reports whether v is known to be in the range of the narrow type t.
func (e *Emitter) isExtended(v ir.Value, t ir.Type) bool {
	valueBits := t.Bits()
	if !t.IsUnsigned() {
		valueBits--
	}
	if e.possibleBits(v)>>valueBits == 0 || e.staysInRange(v, t) {
		return true
	}
	def := e.defs.Instr(v)
	return def != nil && (def.Op == ir.Load || def.Op == ir.Extend) && fitsIn(def.Type, t)
}

// fitsIn reports whether every number of the integer type a is one of type b.
func fitsIn(a, b ir.Type) bool {
	return a == b || a.Size() < b.Size() && (a.IsUnsigned() || !b.IsUnsigned())
}

func (e *Emitter) truncate(in *ir.Instr) ir.Value {
	switch x := e.LowBits(in.Args[0], 32, ir.Void); {
	case e.f.Type(x) == ir.I32:
		return x
	case x != in.Args[0]:
		return e.Convert(ir.Truncate, ir.I32, x)
	case e.defs.Match(x, ir.Extend) != nil:
		return e.Extend(e.defs.Instr(x).Type, ir.I32, e.defs.Instr(x).Args[0])
	}
	return ir.None
}

// LowBits returns the simplest value that agrees with the integer v in its low count bits.
// It has the type t, or either integer type if t is Void.
func (e *Emitter) LowBits(v ir.Value, count int, t ir.Type) ir.Value {
	low := ^uint64(0) >> (64 - count)
	for {
		def, next := e.defs.Instr(v), ir.None
		switch {
		case def == nil:
		case def.Op == ir.Extend && def.Type.Bits() >= count, def.Op == ir.Truncate && count <= 32:
			next = def.Args[0]
		case def.Op == ir.And:
			if mask, ok := e.f.IntValue(def.Args[1]); ok && def.Type.Unsigned(mask)&low == low {
				next = def.Args[0]
			}
		case def.Op == ir.Or && e.possibleBits(def.Args[1])&low == 0:
			next = def.Args[0]
		}
		if next == ir.None || t != ir.Void && e.f.Type(next) != t {
			return v
		}
		v = next
	}
}

// Reinterpret returns what a load of type t into the type result gives, after v has been
// stored there in as many bytes.
func (e *Emitter) Reinterpret(v ir.Value, t, result ir.Type) ir.Value {
	if have := e.f.Type(v); have.IsFloat() && (have != t || t != result) {
		v = e.Convert(ir.Bitcast, ir.SignedOfSize(have.Size()), v)
	}
	switch have := e.f.Type(v); {
	case have == t && t == result:
		return v
	case !t.IsFloat():
		return e.Extend(t, result, v)
	case have.Size() > t.Size():
		v = e.Convert(ir.Truncate, ir.I32, v)
	}
	return e.Convert(ir.Bitcast, t, v)
}
