package ir

// This file checks the types of generic instructions whose structure is sound. The registers
// of an abstract machine have a class but no type.

import "slices"

func (v *verifier) signature(s *Signature) {
	if s == nil {
		v.fail("a signature is missing")
	}
	isAggregate := func(p Param) bool { return p.Aggregate != nil }
	if len(s.Results) > MaxResults || len(s.Results) > 1 && slices.ContainsFunc(s.Results, isAggregate) {
		v.fail("a function returns one aggregate or at most %d scalars", MaxResults)
	}
	for _, list := range [...][]Param{s.Params, s.Results} {
		for _, p := range list {
			if !isValueType(p.Type) || p.Type.IsVector() || isAggregate(p) && p.Type != I64 {
				v.fail("a parameter or result is an i32, i64, f32, f64 or aggregate, not %s", p.Type)
			}
			if isAggregate(p) {
				v.aggregate(p.Aggregate)
			}
		}
	}
}

func (v *verifier) aggregate(a *Aggregate) {
	if a.Size < 0 || !isAlignment(a.Align) {
		v.fail("an aggregate has size %d and alignment %d", a.Size, a.Align)
	}
	for _, field := range a.Fields {
		if !field.Type.IsInt() && !field.Type.IsFloat() || field.Offset < 0 || field.Offset+int64(field.Type.Size()) > a.Size {
			v.fail("the field at offset %d is no scalar within the aggregate's %d bytes", field.Offset, a.Size)
		}
	}
}

func (v *verifier) types(in *Instr) {
	if problem := v.problemWith(in); problem != "" {
		v.fail("%s", problem)
	}
	for i, arg := range in.Args {
		wanted, t := v.f.operandType(in, i), v.f.Type(arg)
		switch {
		case wanted == Void || t == wanted || t.IsInt() && acceptsEitherInt(in, i):
		case arg.IsReg() && v.f.Class(arg) == wanted.Class():
		case arg.IsReg():
			v.fail("the register %s cannot hold an %s", v.name(arg), wanted)
		case v.f.Machine != nil && in.Op == Copy && t == I64 && wanted == I32:
		default:
			v.fail("%s is an %s where an %s is needed", v.name(arg), t, wanted)
		}
	}
	if in.Dst.IsVirtual() && !givesResult(in, v.f.Type(in.Dst)) {
		v.fail("%s is an %s, which this instruction cannot give", v.name(in.Dst), v.f.Type(in.Dst))
	}
	if in.Dst.IsReg() && impliedResult(in) == Void && in.Op != Select && v.f.Class(in.Dst) != in.Type.Class() {
		v.fail("the register %s cannot hold an %s", v.name(in.Dst), in.Type)
	}
}

// problemWith says what is wrong with in besides the types of its operands, or returns "".
func (v *verifier) problemWith(in *Instr) string {
	f := v.f
	if !worksOn(in.Op, in.Type) {
		return in.Op.Info().Name + " does not work on " + in.Type.String()
	}
	switch in.Op {
	case Store, Extend:
		t := f.Type(in.Args[len(in.Args)-1])
		return when(in.Type.IsVector() && !holds(t, in.Type), "the operand has other lanes than "+in.Type.String())
	case MemCopy, MemZero:
		return when(in.Imm < 0, "the size is negative")
	case Call:
		s := in.Aux.Signature
		isScalar := len(s.Results) > 0 && s.ReturnedAggregate() == nil
		return when(in.Dst != None && (!isScalar || s.Results[0].Type != in.Type), "the call has no such result to assign")
	case VaStart:
		return when(!f.Signature.Variadic, "va_start is for a function whose parameters end in ...")
	case VaArg:
		return when(len(in.Args) == 2 && in.Dst != None, "an aggregate goes to an address, not to a variable")
	case Spill, Reload:
		return when(f.Machine == nil || f.Const(in.Args[0]).Kind != SlotConst, "spill and reload need a machine and a slot")
	case Switch:
		return caseProblem(in)
	case JumpTable:
		return when(len(in.Aux.Cases) == 0, "the table is empty")
	case Return:
		return when(f.Machine == nil && len(in.Args) != len(f.Signature.Results), "the function returns another number of values")
	}
	return ""
}

func caseProblem(in *Instr) string {
	values := make([]int64, len(in.Aux.Cases))
	for i, c := range in.Aux.Cases {
		if values[i] = c.Value; c.Value != in.Type.Wrap(c.Value) {
			return "a case is not sign-extended from the switch's type"
		}
	}
	slices.Sort(values)
	return when(len(slices.Compact(values)) < len(values), "a case is repeated")
}

// worksOn reports whether an instruction may have that opcode and Type.
func worksOn(op Op, t Type) bool {
	lane := t.Lane()
	switch op {
	case Phi, Copy, Add, Sub, Mul, Div, Neg, Compare, Select, Bitcast, Spill, Reload:
		return isValueType(t)
	case UDiv, Rem, URem, And, Or, Xor, Shl, Shr, UShr, Rotl, Not, ByteSwap:
		return isValueType(t) && lane.IsInt()
	case IntToFloat:
		return lane == I32 || lane == I64
	case MulHigh, UMulHigh, UIntToFloat, Truncate:
		return lane == I64
	case Abs, Sqrt, FloatToInt, FloatToUInt, FloatResize:
		return lane.IsFloat()
	case Extend:
		return lane.IsInt() && lane != I64
	case Splat:
		return t.IsVector()
	case Load, Store:
		return lane != Void
	case Switch:
		return t == I32 || t == I64
	case Branch, Result:
		return isValueType(t) && !t.IsVector()
	case VaArg:
		return t == Void || isValueType(t) && !t.IsVector()
	}
	return true
}

// givesResult reports whether in's Dst may have the type t.
func givesResult(in *Instr, t Type) bool {
	from, lane := in.Type, t.Lane()
	sameLanes := t.Lanes() == from.Lanes()
	switch in.Op {
	case Compare:
		return t == I32 && !from.IsVector() || from.IsVector() && sameLanes
	case Select:
		return sameLanes || !from.IsVector()
	case Load:
		return holds(t, from)
	case Extend:
		return sameLanes && lane.IsInt() && t.Size() > from.Size()
	case IntToFloat, UIntToFloat:
		return sameLanes && lane.IsFloat()
	case FloatToInt:
		return sameLanes && lane.IsInt()
	case Bitcast:
		return t != from && t.Size() == from.Size()
	case Truncate, FloatToUInt, FloatResize:
		return t == impliedResult(in)
	case Syscall:
		return t == I64
	}
	return t == from
}

// holds reports whether a value of type t is a cell of that type, perhaps widened.
func holds(t, cell Type) bool {
	return t == cell || t.Lanes() == cell.Lanes() && t.Lane().IsInt() && cell.Lane().IsInt() && t.Size() >= cell.Size()
}

// results checks that each Result in b belongs to a call.
func (v *verifier) results(b *Block) {
	var results []Param
	for _, v.in = range b.Instrs {
		switch in := v.in; in.Op {
		case Call:
			results = in.Aux.Signature.Results
		case Result:
			if in.Imm < 1 || in.Imm >= int64(len(results)) || results[in.Imm].Type != in.Type {
				v.fail("no call above in this block has a result %d of type %s", in.Imm, in.Type)
			}
		}
	}
}
