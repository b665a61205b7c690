// This file spells the instructions that work in vector registers, scalar floats included.
// It names VEX opcodes throughout; below V3, package asm uses their SSE forms.

package emit

import (
	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"example.com/minic/amd64/asm"
	"example.com/minic/amd64/isa"
	"example.com/minic/ir"
)

// vectorRow gives an operation's opcodes for scalars, and for vectors by their lanes.
type vectorRow struct{ f32, f64, f32s, f64s, i32s, i64s, i16s, i8s obj.As }

func bitwise(floats, integers obj.As) vectorRow {
	return vectorRow{f32: floats, f64: floats, f32s: floats, f64s: floats, i32s: integers, i64s: integers, i16s: integers, i8s: integers}
}

var vectorOpcodes = [...]vectorRow{
	isa.Ucomi: {f32: x86.AVUCOMISS, f64: x86.AVUCOMISD},

	isa.VAdd:  {f32: x86.AVADDSS, f64: x86.AVADDSD, f32s: x86.AVADDPS, f64s: x86.AVADDPD, i32s: x86.AVPADDD, i64s: x86.AVPADDQ, i16s: x86.AVPADDW, i8s: x86.AVPADDB},
	isa.VSub:  {f32: x86.AVSUBSS, f64: x86.AVSUBSD, f32s: x86.AVSUBPS, f64s: x86.AVSUBPD, i32s: x86.AVPSUBD, i64s: x86.AVPSUBQ, i16s: x86.AVPSUBW, i8s: x86.AVPSUBB},
	isa.VMul:  {f32: x86.AVMULSS, f64: x86.AVMULSD, f32s: x86.AVMULPS, f64s: x86.AVMULPD, i32s: x86.AVPMULLD, i16s: x86.AVPMULLW},
	isa.VDiv:  {f32: x86.AVDIVSS, f64: x86.AVDIVSD, f32s: x86.AVDIVPS, f64s: x86.AVDIVPD},
	isa.VMin:  {f32: x86.AVMINSS, f64: x86.AVMINSD, f32s: x86.AVMINPS, f64s: x86.AVMINPD, i32s: x86.AVPMINSD},
	isa.VMax:  {f32: x86.AVMAXSS, f64: x86.AVMAXSD, f32s: x86.AVMAXPS, f64s: x86.AVMAXPD, i32s: x86.AVPMAXSD},
	isa.VCmp:  {f32: x86.AVCMPSS, f64: x86.AVCMPSD, f32s: x86.AVCMPPS, f64s: x86.AVCMPPD},
	isa.VSqrt: {f32: x86.AVSQRTSS, f64: x86.AVSQRTSD, f32s: x86.AVSQRTPS, f64s: x86.AVSQRTPD},

	isa.VAnd: bitwise(x86.AVANDPS, x86.AVPAND), isa.VAndNot: bitwise(x86.AVANDNPS, x86.AVPANDN),
	isa.VOr: bitwise(x86.AVORPS, x86.AVPOR), isa.VXor: bitwise(x86.AVXORPS, x86.AVPXOR),

	isa.VEqual: {i32s: x86.AVPCMPEQD}, isa.VGreater: {i32s: x86.AVPCMPGTD},
	isa.VShl: {i32s: x86.AVPSLLD, i64s: x86.AVPSLLQ}, isa.VShr: {i32s: x86.AVPSRLD, i64s: x86.AVPSRLQ},
	isa.VSar: {i32s: x86.AVPSRAD}, isa.VMulEven: {i32s: x86.AVPMULUDQ}, isa.VMulHalves: {i32s: x86.AVPMADDWD},

	isa.VInterleave: {i32s: x86.AVPUNPCKLDQ, i16s: x86.AVPUNPCKLWD, i8s: x86.AVPUNPCKLBW},
	isa.VPack:       {i32s: x86.AVPACKSSDW, i16s: x86.AVPACKUSWB},
	isa.VBroadcast:  {f32s: x86.AVPBROADCASTD, f64s: x86.AVPBROADCASTQ, i32s: x86.AVPBROADCASTD, i64s: x86.AVPBROADCASTQ},

	isa.FloatResize: {f32: x86.AVCVTSS2SD, f64: x86.AVCVTSD2SS},
}

var widenOpcodes = [...]obj.As{ir.I8: x86.AVPMOVSXBD, ir.U8: x86.AVPMOVZXBD, ir.I16: x86.AVPMOVSXWD, ir.U16: x86.AVPMOVZXWD}

func vectorOpcode(op ir.Op, t ir.Type) obj.As {
	row := &vectorOpcodes[op]
	switch t {
	case ir.F32:
		return row.f32
	case ir.F64:
		return row.f64
	}
	return [...]obj.As{ir.F32: row.f32s, ir.F64: row.f64s, ir.I32: row.i32s, ir.I64: row.i64s, ir.I16: row.i16s, ir.I8: row.i8s}[t.Lane()]
}

// vectorMove returns the opcode that moves a t to or from memory of any alignment.
func vectorMove(t ir.Type) obj.As {
	switch t.Size() {
	case 4:
		return x86.AVMOVSS
	case 8:
		return x86.AVMOVSD
	}
	return x86.AVMOVUPS
}

func (e *Emitter) addVector(op obj.As, operands ...asm.Operand) {
	e.add(op, operands...).SSE = e.CPU < isa.V3
}

// addBinary appends dst = first op second. In SSE, dst must be first.
func (e *Emitter) addBinary(op obj.As, second, first, dst asm.Operand) {
	if e.CPU >= isa.V3 {
		e.addVector(op, second, first, dst)
	} else {
		e.addVector(op, second, dst)
	}
}

// addMerging appends a scalar instruction that keeps the upper lanes of some register. So
// that it does not wait for an unrelated value, that is its source or one just cleared.
func (e *Emitter) addMerging(op obj.As, source, dst asm.Operand) {
	upper := dst
	if source.Kind == asm.Register && source.Reg >= isa.XMM0 && (e.CPU >= isa.V3 || source == dst) {
		upper = source
	} else {
		e.addBinary(x86.AVXORPS, dst, dst, dst)
	}
	e.addBinary(op, source, upper, dst)
}

func (e *Emitter) emitVectorConstant(t ir.Type, dst, v ir.Value) {
	switch c := e.f.Const(v); {
	case c.Bits == 0:
		e.addBinary(x86.AVXORPS, reg(dst, 16), reg(dst, 16), reg(dst, 16))
	case c.Bits == -1:
		e.addBinary(x86.AVPCMPEQD, reg(dst, t.Size()), reg(dst, t.Size()), reg(dst, t.Size()))
	default:
		e.emitLoad(t, t, dst, e.memory(isa.Address{Anchor: v}, t.Size()))
	}
}

func (e *Emitter) emitVector(in *ir.Instr) {
	t, size := in.Type, in.Type.Size()
	dst := reg(in.Dst, size)
	switch op := in.Op; {
	case op >= isa.IntToFloat:
		e.emitConversion(in)
	case op == isa.VConstant:
		e.emitVectorConstant(t, in.Dst, in.Args[0])
	case op == isa.Ucomi:
		e.addVector(vectorOpcode(op, t), e.last(in, size), reg(in.Args[0], size))
	case op == isa.VSqrt && !t.IsVector():
		e.addMerging(vectorOpcode(op, t), e.last(in, size), dst)
	case op == isa.VSqrt:
		e.addVector(vectorOpcode(op, t), e.last(in, size), dst)
	case op == isa.VShuffle:
		e.addVector(x86.AVPSHUFD, e.value(in.Args[0], 1), e.last(in, size), dst)
	case op == isa.VUpperHalf:
		e.addVector(x86.AVEXTRACTI128, asm.Imm(1), reg(in.Args[0], 32), dst)
	case op == isa.VBroadcast:
		e.addVector(vectorOpcode(op, t), e.last(in, 16), dst)
	case op == isa.VWiden:
		e.addVector(widenOpcodes[t.Lane()], e.last(in, size), reg(in.Dst, t.Widened().Size()))
	case op == isa.VCmp && e.CPU >= isa.V3:
		e.addVector(vectorOpcode(op, t), asm.Imm(int64(in.Cond)), e.last(in, size), reg(in.Args[0], size), dst)
	case op == isa.VCmp:
		e.addVector(vectorOpcode(op, t), asm.Imm(int64(in.Cond)), e.last(in, size), dst)
	default:
		if op >= isa.VAnd && op <= isa.VXor {
			size = max(size, 16) // these have no scalar form
		} else if op >= isa.VShl && op <= isa.VSar {
			size = 16
		}
		e.addBinary(vectorOpcode(op, t), e.last(in, size), reg(in.Args[0], t.Size()), dst)
	}
}

// The scalar conversions, by the size of the float and then of the integer, over eight.
var (
	intToFloatOpcodes = [2][2]obj.As{{x86.AVCVTSI2SSL, x86.AVCVTSI2SSQ}, {x86.AVCVTSI2SDL, x86.AVCVTSI2SDQ}}
	floatToIntOpcodes = [2][2]obj.As{{x86.AVCVTTSS2SI, x86.AVCVTTSS2SIQ}, {x86.AVCVTTSD2SI, x86.AVCVTTSD2SIQ}}
)

func (e *Emitter) emitConversion(in *ir.Instr) {
	size := in.Type.Size()
	switch {
	case in.Op == isa.MoveBits:
		e.addVector([...]obj.As{x86.AVMOVD, x86.AVMOVQ}[size/8], e.last(in, size), reg(in.Dst, size))
	case in.Op == isa.FloatResize:
		e.addMerging(vectorOpcode(in.Op, in.Type), e.last(in, size), reg(in.Dst, size))
	case in.Op == isa.IntToFloat && in.Type.IsVector():
		e.addVector(x86.AVCVTDQ2PS, e.last(in, size), reg(in.Dst, size))
	case in.Op == isa.IntToFloat:
		e.addMerging(intToFloatOpcodes[isa.ResultType(in).Size()/8][size/8], e.last(in, size), reg(in.Dst, size))
	case in.Type.IsVector():
		e.addVector(x86.AVCVTTPS2DQ, e.last(in, size), reg(in.Dst, size))
	default:
		result := isa.ResultType(in).Size()
		e.addVector(floatToIntOpcodes[size/8][result/8], e.last(in, size), reg(in.Dst, result))
	}
}
