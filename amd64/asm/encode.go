package asm

import (
	"bytes"
	"debug/elf"
	"fmt"
	"sync"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"example.com/minic/amd64/isa"
	"example.com/minic/ir"
)

// Relocation asks the linker to fill the field at Offset from the address of Symbol.
type Relocation struct {
	Offset int64
	Type   elf.R_X86_64
	Symbol *ir.Symbol
	Addend int64
}

// Assembler encodes one function after another, reusing its memory. The zero value is ready to use.
type Assembler struct {
	context *obj.Link
	outside obj.LSym // stands for every symbol: the relocations are our own
	batch   obj.LSym
	info    obj.FuncInfo
	progs   [batchSize]obj.Prog
	middles [batchSize][2]obj.Addr
	pending []*Inst // the instructions that progs stand for

	encoded []byte // every instruction but the jumps, back to back
	fields  []field
	labels  []int32 // by label: its index in the list
	jumps   []int32 // the indexes of the jumps
}

// A field is a relocation whose Offset counts from the start of its instruction.
type field struct {
	Relocation
	inst *Inst
}

// Progs are large, so they are encoded in batches that stay in the cache.
const batchSize = 64

// placeholder forces a 32-bit field where an absolute address will go, and marks that field.
const (
	placeholder      = 0x7fedcba9
	placeholderBytes = "\xa9\xcb\xed\x7f"
)

// golang-asm builds global tables, and races if two goroutines do so.
var initTables = sync.OnceFunc(func() { x86.Linkamd64.Init(obj.Linknew(&x86.Linkamd64)) })

// Assemble returns the bytes of list, which must be placed at a multiple of Alignment(list),
// and their relocations. It sets each instruction's Offset and Size.
func (a *Assembler) Assemble(list []Inst) ([]byte, []Relocation, error) {
	if err := a.encodeAll(list); err != nil {
		return nil, nil, err
	}
	code, err := a.layOut(list)
	if err != nil {
		return nil, nil, err
	}
	relocations := make([]Relocation, len(a.fields))
	for i, f := range a.fields {
		relocations[i] = f.Relocation
		relocations[i].Offset += int64(f.inst.Offset)
	}
	return code, relocations, nil
}

func (a *Assembler) encodeAll(list []Inst) (err error) {
	if a.context == nil {
		initTables()
		a.context = obj.Linknew(&x86.Linkamd64)
		a.context.IsAsm = true // no padding of jumps
		// After some diagnostics golang-asm ends the process, so they must not return.
		a.context.DiagFunc = func(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
	}
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("cannot encode: %v", problem)
		}
	}()
	a.encoded, a.fields, a.pending = a.encoded[:0], a.fields[:0], a.pending[:0]
	for i := range list {
		in := &list[i]
		if in.IsLabel() || in.isJump() {
			continue
		}
		if err := in.check(); err != nil {
			return fmt.Errorf("cannot encode %q: %w", in.AppendText(nil, ""), err)
		}
		a.queue(in)
		if len(a.pending) == batchSize {
			a.flush()
		}
	}
	a.flush()
	return nil
}

// queue adds in to the batch. Go's operand order is AT&T's, but for the comparisons.
func (a *Assembler) queue(in *Inst) {
	n := len(a.pending)
	a.pending = append(a.pending, in)
	p := &a.progs[n]
	*p = obj.Prog{} // a used Prog remembers its operands' classes
	p.Ctxt, p.As = a.context, in.opcode()
	if n > 0 {
		a.progs[n-1].Link = p
	}
	operands := in.operands()
	switch p.As {
	case x86.ACMPB, x86.ACMPW, x86.ACMPL, x86.ACMPQ:
		operands = []Operand{operands[1], operands[0]}
	case x86.ACMPSS, x86.ACMPSD, x86.ACMPPS, x86.ACMPPD:
		operands = []Operand{operands[1], operands[2], operands[0]}
	}
	switch last := len(operands) - 1; {
	case last == 0 && (p.As == obj.ACALL || p.As == obj.AJMP || x86.Linkamd64.UnaryDst[p.As]):
		a.convert(&p.To, &operands[0])
	case last == 0:
		a.convert(&p.From, &operands[0])
	case last > 0:
		a.convert(&p.From, &operands[0])
		a.convert(&p.To, &operands[last])
		for i := 1; i < last; i++ {
			p.RestArgs = a.middles[n][:i]
			p.RestArgs[i-1] = obj.Addr{}
			a.convert(&p.RestArgs[i-1], &operands[i])
		}
	}
}

func (a *Assembler) convert(to *obj.Addr, o *Operand) {
	to.Offset = o.Value
	if o.Symbol != nil {
		to.Offset = placeholder
	}
	switch {
	case o.Kind == Register:
		to.Type, to.Reg = obj.TYPE_REG, register(o.Reg, o.Size)
	case o.Kind == Immediate:
		to.Type = obj.TYPE_CONST
	case o.Kind == Function:
		to.Type, to.Sym, to.Offset = obj.TYPE_BRANCH, &a.outside, 0
	case o.isRIPRelative():
		to.Type, to.Name, to.Sym, to.Offset = obj.TYPE_MEM, obj.NAME_EXTERN, &a.outside, 0
	default:
		to.Type, to.Reg, to.Index = obj.TYPE_MEM, register(o.Reg, 8), register(o.Index, 8)
		if o.Index != NoReg {
			to.Scale = 1 << o.Shift
		}
	}
}

func register(r ir.Reg, size uint8) int16 {
	switch {
	case r == NoReg:
		return x86.REG_NONE
	case r < isa.XMM0:
		return x86.REG_AX + int16(r)
	case size == 32:
		return x86.REG_Y0 + int16(r-isa.XMM0)
	}
	return x86.REG_X0 + int16(r-isa.XMM0)
}

// flush encodes the batch.
func (a *Assembler) flush() {
	if len(a.pending) == 0 {
		return
	}
	a.info.Text = &a.progs[0]
	a.batch.Func, a.batch.P = &a.info, nil // with any bytes at all, it counts as assembled
	x86.Linkamd64.Assemble(a.context, &a.batch, nil)
	for i, in := range a.pending {
		in.Size = int32(a.progs[i].Isize)
		for j := range in.Operands {
			if o := &in.Operands[j]; o.Symbol != nil {
				a.fields = append(a.fields, field{a.relocation(&a.progs[i], o), in})
			}
		}
	}
	a.encoded = append(a.encoded, a.batch.P...)
	a.pending = a.pending[:0]
}

// relocation finds the field of the encoded p that holds the symbolic operand o, and clears it.
func (a *Assembler) relocation(p *obj.Prog, o *Operand) Relocation {
	code := a.batch.P[p.Pc:][:p.Isize]
	size := int64(len(code))
	r := Relocation{Offset: size - 4, Type: elf.R_X86_64_32S, Symbol: o.Symbol, Addend: o.Value}
	switch {
	case o.Kind == Function:
		r.Type, r.Addend = elf.R_X86_64_PLT32, o.Value-4
	case o.Kind == GOTEntry:
		r.Type, r.Addend = elf.R_X86_64_REX_GOTPCRELX, -4
	case o.isRIPRelative():
		for _, found := range a.batch.R {
			if at := int64(found.Off) - p.Pc; found.Siz == 4 && at >= 0 && at < size {
				r.Offset, r.Type, r.Addend = at, elf.R_X86_64_PC32, o.Value-(size-at)
			}
		}
	case o.Kind == Memory:
		r.Offset = int64(bytes.Index(code, []byte(placeholderBytes)))
	}
	clear(code[r.Offset:][:4])
	return r
}
