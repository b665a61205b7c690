package ir

// This file holds the typing rules of the generic operations, which the printer, the parser
// and the verifier share.

import (
	"strconv"
	"strings"
)

// MaxVectorSize is the size in bytes of the widest vector.
const MaxVectorSize = 32

// typeNamed is the inverse of Type.String.
func typeNamed(name string) (Type, bool) {
	lane, count, isVector := strings.Cut(name, "x")
	for t := I8; t <= F64; t++ {
		if t.String() != lane {
			continue
		}
		if !isVector {
			return t, true
		}
		lanes, _ := strconv.Atoi(count)
		return t.Vector(lanes), lanes > 1 && lanes <= MaxVectorSize/t.Size() && t.Vector(lanes).String() == name
	}
	return Void, false
}

// isValueType reports whether a variable can have the type t.
func isValueType(t Type) bool {
	lane := t.Lane()
	return lane == I32 || lane >= I64 && lane <= F64 || t.IsVector() && lane != Void && lane < I64
}

func isArithmetic(op Op) bool { return op >= Add && op <= ByteSwap }
func isShift(op Op) bool      { return op >= Shl && op <= Rotl }
func isConversion(op Op) bool { return op >= Extend && op <= Bitcast }

// typedByArgs returns how many of op's leading arguments have the instruction's Type, where
// nothing else in the text gives that type.
func typedByArgs(op Op) int {
	switch {
	case op == Compare || op == Select || op == Branch:
		return 2
	case op == Switch || isConversion(op) && op != Extend:
		return 1
	}
	return 0
}

// impliedResult returns the usual type of in's Dst where that differs from in.Type, or Void.
func impliedResult(in *Instr) Type {
	t := in.Type
	switch in.Op {
	case Compare:
		return I32
	case Load:
		return t.Widened()
	case Truncate:
		return I32.Vector(t.Lanes())
	case Extend, FloatToInt, FloatToUInt:
		return I64.Vector(t.Lanes())
	case IntToFloat, UIntToFloat:
		return F64.Vector(t.Lanes())
	case FloatResize:
		return [laneMask + 1]Type{F32: F64, F64: F32}[t.Lane()].Vector(t.Lanes())
	case Bitcast:
		return [laneMask + 1]Type{I32: F32, I64: F64, F32: I32, F64: I64}[t.Lane()].Vector(t.Lanes())
	}
	return Void
}

// operandType returns the type that in's argument number i should have, or Void if any will do.
// A shift's count, and an integer that is stored or extended, may have either integer type.
func (f *Func) operandType(in *Instr, i int) Type {
	switch op := in.Op; {
	case isShift(op) && i == 1 && in.Type.IsVector():
		return I64
	case op == Phi || op == Copy || isArithmetic(op) || i < typedByArgs(op) || op == Spill && i == 1:
		return in.Type
	case op == Select:
		return f.Type(in.Dst)
	case op == Extend || op == Store && i == 1:
		if in.Type.IsVector() {
			return Void
		}
		return in.Type.Widened()
	case op == Splat:
		return in.Type.Lane().Widened()
	case op == Call:
		if param := i - (len(in.Args) - len(in.Aux.Signature.Params)); param >= 0 {
			return in.Aux.Signature.Params[param].Type
		}
	case op == Return:
		if f.Machine != nil || i >= len(f.Signature.Results) {
			return Void
		}
		return f.Signature.Results[i].Type
	}
	return I64
}

// acceptsEitherInt reports whether in's argument number i may be an I32 or an I64.
func acceptsEitherInt(in *Instr, i int) bool {
	narrows := in.Op == Extend || in.Op == Store && i == 1
	return isShift(in.Op) && i == 1 || narrows && in.Type.Widened() == I32
}

// argCount returns the least and the most arguments that op takes.
func argCount(op Op) (least, most int) {
	const any = 1 << 30
	switch {
	case op == Phi || op == Return:
		return 0, any
	case op == Call:
		return 1, any
	case op == Syscall:
		return 1, 7
	case op == VaArg:
		return 1, 2
	case op == Select:
		return 4, 4
	case op >= Add && op <= Rotl || op == Compare || op == Store || op == MemCopy || op == Spill || op == Branch:
		return 2, 2
	case op == Nop || op == Result || op == Jump || op == Trap:
		return 0, 0
	}
	return 1, 1
}

// hasResult says whether op may and whether it must have a Dst.
func hasResult(op Op) (may, must bool) {
	switch op {
	case Call, Syscall, VaArg:
		return true, false
	case Nop, Store, MemCopy, MemZero, VaStart, Spill:
		return false, false
	}
	return op < Jump, op < Jump
}
