package emit

import (
	"math"
	"math/bits"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"example.com/minic/amd64/asm"
	"example.com/minic/amd64/isa"
	"example.com/minic/ir"
)

// integerOpcodes gives the opcodes for operands of 1, 2, 4 and 8 bytes.
var integerOpcodes = [...][4]obj.As{
	isa.Add: {x86.AADDB, x86.AADDW, x86.AADDL, x86.AADDQ},
	isa.Sub: {x86.ASUBB, x86.ASUBW, x86.ASUBL, x86.ASUBQ},
	isa.And: {x86.AANDB, x86.AANDW, x86.AANDL, x86.AANDQ},
	isa.Or:  {x86.AORB, x86.AORW, x86.AORL, x86.AORQ},
	isa.Xor: {x86.AXORB, x86.AXORW, x86.AXORL, x86.AXORQ},
	isa.Neg: {x86.ANEGB, x86.ANEGW, x86.ANEGL, x86.ANEGQ},
	isa.Not: {x86.ANOTB, x86.ANOTW, x86.ANOTL, x86.ANOTQ},

	isa.Store:  {x86.AMOVB, x86.AMOVW, x86.AMOVL, x86.AMOVQ},
	isa.Cmp:    {x86.ACMPB, x86.ACMPW, x86.ACMPL, x86.ACMPQ},
	isa.CmpMem: {x86.ACMPB, x86.ACMPW, x86.ACMPL, x86.ACMPQ},
	isa.Test:   {x86.ATESTB, x86.ATESTW, x86.ATESTL, x86.ATESTQ},

	isa.Shl: {2: x86.ASHLL, x86.ASHLQ}, isa.Shlx: {2: x86.ASHLXL, x86.ASHLXQ},
	isa.Shr: {2: x86.ASHRL, x86.ASHRQ}, isa.Shrx: {2: x86.ASHRXL, x86.ASHRXQ},
	isa.Sar: {2: x86.ASARL, x86.ASARQ}, isa.Sarx: {2: x86.ASARXL, x86.ASARXQ},
	isa.Rol: {2: x86.AROLL, x86.AROLQ}, isa.Ror: {2: x86.ARORL, x86.ARORQ}, isa.Rorx: {2: x86.ARORXL, x86.ARORXQ},

	isa.Imul: {2: x86.AIMULL, x86.AIMULQ}, isa.ImulImm: {2: x86.AIMUL3L, x86.AIMUL3Q},
	isa.Div: {2: x86.ADIVL, x86.ADIVQ}, isa.Idiv: {2: x86.AIDIVL, x86.AIDIVQ},
	isa.MulWide: {3: x86.AMULQ}, isa.ImulWide: {3: x86.AIMULQ}, isa.SignFill: {2: x86.ACDQ, x86.ACQO},

	isa.Bswap: {2: x86.ABSWAPL, x86.ABSWAPQ}, isa.AndNot: {2: x86.AANDNL, x86.AANDNQ},
	isa.Lea: {2: x86.ALEAL, x86.ALEAQ}, isa.Bt: {2: x86.ABTL, x86.ABTQ},
}

func integerOpcode(op ir.Op, size int) obj.As {
	return integerOpcodes[op][bits.TrailingZeros(uint(size))]
}

func (e *Emitter) emitInstr(in *ir.Instr) {
	switch op := in.Op; {
	case op == ir.Copy:
		e.emitCopy(in.Type, in.Dst, in.Args[0])
	case op == ir.Spill:
		e.emitStore(in.Type, e.memory(isa.Address{Anchor: in.Args[0]}, 0), in.Args[1])
	case op == ir.Reload:
		e.emitLoad(in.Type, in.Type, in.Dst, e.memory(isa.Address{Anchor: in.Args[0]}, 0))
	case op == isa.Load:
		e.emitLoad(in.Type, isa.ResultType(in), in.Dst, e.last(in, in.Type.Size()))
	case op == isa.Store:
		e.emitStore(in.Type, e.last(in, 0), in.Args[0])
	case op == isa.Set || op == isa.SetLow || op == isa.Cmov:
		e.emitConditional(in)
	case op == isa.Ucomi || op >= isa.VAdd && op <= isa.MoveBits:
		e.emitVector(in)
	case op >= isa.Call:
		e.emitControl(in)
	case op >= isa.Add:
		e.emitInteger(in)
	default:
		panic("amd64: cannot emit " + e.f.Info(in).Name)
	}
}

func (e *Emitter) emitInteger(in *ir.Instr) {
	op, size := in.Op, in.Type.Size()
	if op >= isa.AddTo && op <= isa.NotTo {
		e.emitArithmetic(op-isa.AddTo+isa.Add, in, e.last(in, size))
		return
	}
	if e.f.Info(in).Has(ir.Tied) {
		if in.Dst != in.Args[0] {
			panic("amd64: the operands of " + e.f.Info(in).Name + " are not tied")
		}
		e.emitArithmetic(op, in, reg(in.Dst, size))
		return
	}
	switch opcode := integerOpcode(op, size); op {
	case isa.SignFill:
		e.add(opcode)
	case isa.Div, isa.Idiv, isa.MulWide, isa.ImulWide:
		e.add(opcode, e.last(in, size))
	case isa.Lea:
		e.add(opcode, e.last(in, size), reg(in.Dst, size))
	case isa.Cmp:
		e.add(opcode, e.last(in, size), reg(in.Args[0], size))
	case isa.CmpMem, isa.Test, isa.Bt:
		e.add(opcode, e.value(in.Args[0], size), e.last(in, size))
	case isa.AndNot:
		e.add(opcode, e.last(in, size), reg(in.Args[0], size), reg(in.Dst, size))
	default:
		e.add(opcode, e.value(in.Args[0], size), e.last(in, size), reg(in.Dst, size))
	}
}

// emitArithmetic emits an instruction that changes target, which is in's Dst or its memory.
func (e *Emitter) emitArithmetic(op ir.Op, in *ir.Instr, target asm.Operand) {
	size := in.Type.Size()
	opcode := integerOpcode(op, size)
	if op >= isa.Shl && op <= isa.Ror {
		size = 1 // a count is in cl
	}
	switch {
	case op == isa.Neg || op == isa.Not || op == isa.Bswap:
		e.add(opcode, target)
	case in.Dst == ir.None:
		e.add(opcode, e.value(in.Args[0], size), target)
	default:
		e.add(opcode, e.last(in, size), target)
	}
}

// emitCopy leaves the flags alone.
func (e *Emitter) emitCopy(t ir.Type, dst, v ir.Value) {
	c := e.f.Const(v)
	switch size := t.Size(); {
	case v.IsVar() && dst.Reg() >= isa.XMM0:
		e.addVector(x86.AVMOVAPS, reg(v, size), reg(dst, size))
	case v.IsVar():
		e.add(integerOpcode(isa.Store, size), reg(v, size), reg(dst, size))
	case dst.Reg() >= isa.XMM0:
		e.emitVectorConstant(t, dst, v)
	case c.Kind == ir.SlotConst || c.Kind == ir.SymbolConst && e.PIC:
		e.emitAddress(dst, v)
	case size == 4 || c.Bits >= 0 && c.Bits <= math.MaxUint32: // writing the low half clears the rest
		e.add(x86.AMOVL, asm.Operand{Kind: asm.Immediate, Value: int64(int32(c.Bits)), Symbol: c.Symbol}, reg(dst, 4))
	default:
		e.add(x86.AMOVQ, e.value(v, 8), reg(dst, 8))
	}
}

func (e *Emitter) emitAddress(dst, v ir.Value) {
	c := e.f.Const(v)
	if c.Symbol == nil || !isa.NeedsGOT(c.Symbol) {
		e.add(x86.ALEAQ, e.memory(isa.Address{Anchor: v}, 0), reg(dst, 8))
		return
	}
	e.add(x86.AMOVQ, asm.Operand{Kind: asm.GOTEntry, Symbol: c.Symbol}, reg(dst, 8))
	if c.Bits != 0 {
		e.add(x86.ALEAQ, asm.Mem(dst.Reg(), c.Bits), reg(dst, 8))
	}
}

// loadOpcodes gives the moves from each integer type to 32 and to 64 bits.
var loadOpcodes = [...][2]obj.As{
	ir.I8: {x86.AMOVBLSX, x86.AMOVBQSX}, ir.U8: {x86.AMOVBLZX},
	ir.I16: {x86.AMOVWLSX, x86.AMOVWQSX}, ir.U16: {x86.AMOVWLZX},
	ir.I32: {x86.AMOVL, x86.AMOVLQSX}, ir.U32: {x86.AMOVL},
	ir.I64: {1: x86.AMOVQ},
}

func (e *Emitter) emitLoad(from, to ir.Type, dst ir.Value, source asm.Operand) {
	switch {
	case !from.IsInt():
		e.addVector(vectorMove(from), source, reg(dst, from.Size()))
	case to == ir.I64 && !from.IsUnsigned():
		e.add(loadOpcodes[from][1], source, reg(dst, 8))
	default:
		e.add(loadOpcodes[from][0], source, reg(dst, 4))
	}
}

func (e *Emitter) emitStore(t ir.Type, target asm.Operand, v ir.Value) {
	if t.IsInt() {
		e.add(integerOpcode(isa.Store, t.Size()), e.value(v, t.Size()), target)
	} else {
		e.addVector(vectorMove(t), reg(v, t.Size()), target)
	}
}

func (e *Emitter) emitConditional(in *ir.Instr) {
	c, size := isa.ConditionOf(in), in.Type.Size()
	if in.Op != isa.Cmov {
		e.add(asm.SetIf, reg(in.Dst, 1)).Cond = c
		if in.Op == isa.Set {
			e.add(x86.AMOVBLZX, reg(in.Dst, 1), reg(in.Dst, 4))
		}
		return
	}
	if c == isa.FloatNotEqual {
		e.add(asm.MoveIf, e.last(in, size), reg(in.Dst, size)).Cond = isa.Parity
		c = isa.NotEqual
	}
	e.add(asm.MoveIf, e.last(in, size), reg(in.Dst, size)).Cond = c
}

func (e *Emitter) emitControl(in *ir.Instr) {
	if in.Op <= isa.Ret && e.frame.usesWideVectors {
		e.add(x86.AVZEROUPPER) // SSE code elsewhere is slow while upper halves are in use
	}
	switch in.Op {
	case isa.Call:
		e.add(obj.ACALL, e.callee(in.Args[0]))
	case isa.TailCall:
		e.emitEpilogue()
		e.add(obj.AJMP, e.callee(in.Args[0]))
	case isa.Ret:
		e.emitEpilogue()
		e.add(obj.ARET)
	case isa.Syscall:
		e.add(x86.ASYSCALL)
	case isa.RepMovs:
		e.add(x86.AREP)
		e.add(x86.AMOVSB)
	case isa.RepStos:
		e.add(x86.AREP)
		e.add(x86.ASTOSB)
	case isa.Ud2:
		e.add(x86.AUD2)
	}
}

func (e *Emitter) callee(v ir.Value) asm.Operand {
	if v.IsVar() {
		return reg(v, 8)
	}
	return asm.Operand{Kind: asm.Function, Symbol: e.f.SymbolOf(v)}
}
