// Package emit takes a function whose registers are allocated and whose blocks are in order,
// and gives its machine code. It lays out the frame, places the prologue and epilogues,
// applies peephole rules, and spells each machine instruction for package asm.
package emit

import (
	"slices"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"example.com/minic/amd64/asm"
	"example.com/minic/amd64/isa"
	"example.com/minic/cfg"
	"example.com/minic/ir"
)

// Config says what to emit for.
type Config struct {
	CPU         isa.CPU
	PIC         bool
	RepeatTails bool // replace some jumps with a copy of the code that they go to
	KeepInsts   bool // fill Code.Insts
}

// Emitter emits one function after another, reusing its memory. The zero value is ready to use.
type Emitter struct {
	Config
	f     *ir.Func
	code  *Code
	frame frame

	list      []asm.Inst
	source    *ir.Instr // what is being emitted
	pos       ir.Pos
	depth     int32
	next      int32 // the ID of the block that comes next in the code
	repeating bool  // the current block has ended, and what follows is a copy of others
	labels    int32 // the blocks have the first ones
	stubs     []stub
	literals  map[literal]*ir.Symbol

	assembler asm.Assembler
	rewritten []*ir.Instr
}

// A stub holds the prologue or epilogue of an edge that has no other place for it.
type stub struct {
	label    int32
	from, to *ir.Block
}

// Emit returns the code of f. If aligned is not nil, it says which blocks start hot loops.
func (e *Emitter) Emit(f *ir.Func, aligned []bool, config Config) (*Code, error) {
	e.Config, e.f, e.code = config, f, &Code{Symbol: f.Symbol}
	e.list, e.stubs, e.labels = e.list[:0], e.stubs[:0], int32(len(f.Blocks))
	if err := e.frame.plan(f); err != nil {
		return nil, err
	}
	for _, b := range f.Blocks {
		e.improve(b)
	}
	// Instructions are large, so growing the list as it fills would dominate a huge function's time.
	count := f.NumInstrs() + len(f.Blocks)
	e.list = slices.Grow(e.list, count+count/8)
	for _, b := range f.Blocks {
		e.emitBlock(b, aligned != nil && aligned[b.ID])
	}
	for _, s := range e.stubs {
		e.setSource(s.from.Terminator())
		e.depth = e.frame.depthIn(s.from)
		e.add(asm.Label, asm.At(s.label))
		e.crossTo(s.to)
		e.add(asm.Jump, asm.At(s.to.ID))
	}
	return e.assemble()
}

func (e *Emitter) assemble() (code *Code, err error) {
	code = e.code
	if code.Bytes, code.Relocations, err = e.assembler.Assemble(e.list); err != nil {
		return nil, err
	}
	code.Align, code.Clobbers = asm.Alignment(e.list), e.frame.written&isa.CallerSaved
	for _, table := range code.Tables {
		for i, entry := range table.Entries {
			table.Entries[i].Offset = e.assembler.LabelOffset(e.list, entry.Label)
		}
	}
	if e.KeepInsts {
		code.Insts, code.Saved, code.Slots = slices.Clone(e.list), slices.Clone(e.frame.saved), slices.Clone(e.frame.offsets)
	}
	return code, nil
}

func (e *Emitter) setSource(in *ir.Instr) {
	e.source = in
	if in.Pos.IsKnown() {
		e.pos = in.Pos
	}
}

// add appends an instruction, which stays valid until the next is added.
func (e *Emitter) add(op obj.As, operands ...asm.Operand) *asm.Inst {
	e.list = cfg.Push(e.list, asm.Inst{})
	in := &e.list[len(e.list)-1]
	in.Op, in.Pos, in.Depth, in.Source = op, e.pos, e.depth, e.source
	copy(in.Operands[:], operands)
	return in
}

func (e *Emitter) emitBlock(b *ir.Block, aligned bool) {
	switch len(b.Preds) {
	case 0:
		e.source, e.pos, e.depth = nil, e.f.Pos, 0
	case 1:
		e.depth = e.frame.depthIn(b.Pred(0))
	default:
		e.depth = e.frame.depthIn(b)
	}
	if aligned {
		e.add(asm.LoopLabel, asm.At(b.ID))
	} else if b.ID > 0 {
		e.add(asm.Label, asm.At(b.ID))
	}
	e.next, e.repeating = b.ID+1, false
	e.crossTo(b)
	e.emitBody(b)
	if b.Terminator().Op == isa.JumpTable {
		e.addTable(b)
	}
}

func (e *Emitter) emitBody(b *ir.Block) {
	for _, in := range b.Instrs {
		e.setSource(in)
		switch in.Op {
		case ir.Jump:
			e.goTo(b.Succ(0))
		case isa.JumpIf:
			e.emitBranch(b, isa.ConditionOf(in))
		case isa.JumpTable:
			e.add(obj.AJMP, e.last(in, 8))
		default:
			e.emitInstr(in)
		}
	}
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

// Start returns the entry point of an executable, which passes its stack pointer to main.
func Start(main *ir.Symbol) (*Code, error) {
	e := &Emitter{Config: Config{KeepInsts: true}, code: &Code{Symbol: &ir.Symbol{Name: "_start", Index: isa.LocalIndex}}}
	e.add(x86.AMOVQ, asm.Reg(isa.RSP, 8), asm.Reg(isa.RDI, 8))
	e.add(obj.ACALL, asm.Operand{Kind: asm.Function, Symbol: main})
	e.add(x86.AUD2)
	return e.assemble()
}
