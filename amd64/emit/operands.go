// This file turns values and addresses into the operands of package asm.

package emit

import (
	"bytes"
	"encoding/binary"
	"strconv"

	"example.com/minic/amd64/asm"
	"example.com/minic/amd64/isa"
	"example.com/minic/ir"
)

func reg(v ir.Value, size int) asm.Operand {
	if v.Reg() >= isa.XMM0 {
		size = max(size, 16)
	}
	return asm.Reg(v.Reg(), size)
}

// value returns the register or immediate v.
func (e *Emitter) value(v ir.Value, size int) asm.Operand {
	if v.IsVar() {
		return reg(v, size)
	}
	c := e.f.Const(v)
	return asm.Operand{Kind: asm.Immediate, Value: c.Bits, Symbol: c.Symbol}
}

// last returns in's last operand, which may be in memory.
func (e *Emitter) last(in *ir.Instr, size int) asm.Operand {
	if in.Form == 0 {
		return e.value(in.Args[len(in.Args)-1], size)
	}
	return e.memory(isa.AddressOf(in), size)
}

// memory returns the size bytes at a.
func (e *Emitter) memory(a isa.Address, size int) asm.Operand {
	m := asm.Mem(asm.NoReg, a.Offset)
	if a.Base != ir.None {
		m.Reg = a.Base.Reg()
	}
	if a.Index != ir.None {
		m.Index, m.Shift = a.Index.Reg(), a.Shift
	}
	switch c := e.f.Const(a.Anchor); c.Kind {
	case ir.SymbolConst:
		m.Symbol, m.Value = c.Symbol, m.Value+c.Bits
	case ir.SlotConst:
		m.Reg, m.Value = isa.RSP, m.Value+c.Bits+e.frame.offsets[c.Slot]+int64(e.depth)
	case ir.IntConst, ir.FloatConst:
		m.Symbol = e.literal(literal{c.Type.Unsigned(c.Bits), c.Type.Size(), size})
	}
	if m.Shift == 0 && m.Index != asm.NoReg && m.Symbol == nil && m.Value == 0 && (m.Reg == isa.RBP || m.Reg == isa.R13) {
		m.Reg, m.Index = m.Index, m.Reg // as a base, these two always take a displacement
	}
	return m
}

// A literal is size bytes of read-only data that repeat the low laneSize bytes of bits.
type literal struct {
	bits           uint64
	laneSize, size int
}

func (e *Emitter) literal(l literal) *ir.Symbol {
	sym := e.literals[l]
	if sym == nil {
		lane, lanes := binary.LittleEndian.AppendUint64(nil, l.bits)[:l.laneSize], l.size/l.laneSize
		name := isa.LocalPrefix + "const" + strconv.Itoa(8*l.laneSize) + "x" + strconv.Itoa(lanes) + "." + strconv.FormatUint(l.bits, 16)
		data := &ir.Data{Size: int64(l.size), Align: int64(l.size), Bytes: bytes.Repeat(lane, lanes), ReadOnly: true}
		sym = &ir.Symbol{Name: name, Index: isa.LocalIndex, Private: true, Data: data}
		if e.literals == nil {
			e.literals = map[literal]*ir.Symbol{}
		}
		e.literals[l] = sym
	}
	e.code.Literals = append(e.code.Literals, sym)
	return sym
}
