// This file spells integer arithmetic, comparisons and conditional moves.

package emit

import (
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

func (e *Emitter) emitConditional(in *ir.Instr) {
	c, size := isa.ConditionOf(in), in.Type.Size()
	if in.Op != isa.Cmov {
		e.add(asm.SetIf, reg(in.Dst, 1)).Cond = c
		if in.Op == isa.Set {
			e.add(x86.AMOVBLZX, reg(in.Dst, 1), reg(in.Dst, 4))
		}
		return
	}
	e.add(asm.MoveIf, e.last(in, size), reg(in.Dst, size)).Cond = c
}
