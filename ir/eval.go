package ir

import (
	"math"
	"math/bits"
)

// Evaluate computes a scalar operation from Add to Bitcast, other than Compare and Select,
// exactly as the machine does. Numbers are encoded as in Const.Bits; t is the instruction's
// Type and result is its Dst's. It reports false if the operation traps.
func Evaluate(op Op, t, result Type, a, b int64) (int64, bool) {
	switch {
	case op >= Extend:
		return convert(op, t, result, a), true
	case t.IsFloat():
		return evaluateFloat(op, t, a, b), true
	case op >= Div && op <= URem:
		overflows := b == -1 && a == -1<<(t.Bits()-1) && (op == Div || op == Rem)
		if b == 0 || overflows {
			return 0, false
		}
	}
	return t.Wrap(evaluateInt(op, t, a, b)), true
}

func evaluateInt(op Op, t Type, a, b int64) int64 {
	count := int(b) & (t.Bits() - 1)
	switch op {
	case Add:
		return a + b
	case Sub:
		return a - b
	case Mul:
		return a * b
	case Div:
		return a / b
	case UDiv:
		return int64(t.Unsigned(a) / t.Unsigned(b))
	case Rem:
		return a % b
	case URem:
		return int64(t.Unsigned(a) % t.Unsigned(b))
	case MulHigh:
		high, _ := bits.Mul64(uint64(a), uint64(b))
		return int64(high) - a>>63&b - b>>63&a
	case UMulHigh:
		high, _ := bits.Mul64(uint64(a), uint64(b))
		return int64(high)
	case And:
		return a & b
	case Or:
		return a | b
	case Xor:
		return a ^ b
	case Shl:
		return a << count
	case Shr:
		return a >> count
	case UShr:
		return int64(t.Unsigned(a) >> count)
	case Rotl:
		return a<<count | int64(t.Unsigned(a)>>(t.Bits()-count))
	case Neg:
		return -a
	case Not:
		return ^a
	case ByteSwap:
		return int64(bits.ReverseBytes64(uint64(a)) >> (64 - t.Bits()))
	}
	panic("ir: " + op.Info().Name + " is no integer operation")
}

// evaluateFloat works in float64, which rounds these operations correctly for F32 too.
func evaluateFloat(op Op, t Type, a, b int64) int64 {
	sign := int64(1) << (t.Bits() - 1)
	x, y := DecodeFloat(t, a), DecodeFloat(t, b)
	switch op {
	case Neg:
		return a ^ sign
	case Abs:
		return a &^ sign
	case Add:
		return EncodeFloat(t, x+y)
	case Sub:
		return EncodeFloat(t, x-y)
	case Mul:
		return EncodeFloat(t, x*y)
	case Div:
		return EncodeFloat(t, x/y)
	case Sqrt:
		return EncodeFloat(t, math.Sqrt(x))
	}
	panic("ir: " + op.Info().Name + " is no floating operation")
}

func convert(op Op, from, to Type, a int64) int64 {
	switch op {
	case Extend:
		return to.Wrap(from.Wrap(a))
	case Truncate:
		return to.Wrap(a)
	case IntToFloat:
		return roundInteger(to, a)
	case UIntToFloat:
		return roundInteger(to, uint64(a))
	case FloatToInt:
		return truncateFloat(to, DecodeFloat(from, a))
	case FloatToUInt:
		if x := DecodeFloat(from, a); x >= 1<<63 {
			return truncateFloat(I64, x-1<<63) | math.MinInt64
		}
		return truncateFloat(I64, DecodeFloat(from, a))
	case FloatResize:
		return EncodeFloat(to, DecodeFloat(from, a))
	case Bitcast:
		if to.IsFloat() {
			return int64(to.Unsigned(a))
		}
		return to.Wrap(a)
	}
	panic("ir: " + op.Info().Name + " is no conversion")
}

// roundInteger rounds once: going through float64 to reach F32 would round twice.
func roundInteger[N int64 | uint64](to Type, n N) int64 {
	if to == F32 {
		return int64(math.Float32bits(float32(n)))
	}
	return EncodeFloat(F64, float64(n))
}

func truncateFloat(to Type, x float64) int64 {
	least := int64(-1) << (to.Bits() - 1)
	if x > float64(least) && x < -float64(least) {
		return int64(x)
	}
	return least
}

// Holds reports whether a c b, for two scalars of type t encoded as in Const.Bits.
func (c Cond) Holds(t Type, a, b int64) bool {
	less, equal := a < b, a == b
	if t.IsFloat() {
		x, y := DecodeFloat(t, a), DecodeFloat(t, b)
		if math.IsNaN(x) || math.IsNaN(y) {
			return c == Ne || c.IsUnsigned()
		}
		less, equal = x < y, x == y
	} else if c.IsUnsigned() {
		less = uint64(a) < uint64(b)
	}
	switch c {
	case Eq:
		return equal
	case Ne:
		return !equal
	case Lt, ULt:
		return less
	case Le, ULe:
		return less || equal
	case Gt, UGt:
		return !less && !equal
	}
	return !less
}
