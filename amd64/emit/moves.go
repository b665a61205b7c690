// This file spells copies, loads and stores, of any type.

package emit

import (
	"math"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"example.com/minic/amd64/asm"
	"example.com/minic/amd64/isa"
	"example.com/minic/ir"
)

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
