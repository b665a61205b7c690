// Package isel selects x86-64 instructions. It takes a function in generic IR without
// Switch, and leaves it in the opcodes of package isa, still on virtual variables.
//
// It works in two passes. The first (expand.go) applies the calling convention and rewrites
// the operations that x86-64 lacks in terms of those it has. The second visits each
// instruction before the ones that define its arguments, and covers as many of those as it
// can with one machine instruction. A definition that nothing selected so far needs is gone:
//
//	t1 = shl i, 2
//	t2 = add a, t1           t4 = add.i32 sum, [a + i*4]
//	t3 = load.i32 t2    =>
//	t4 = add sum, t3
package isel

import (
	"slices"

	"example.com/minic/amd64/internal/isa"
	"example.com/minic/ir"
)

// Selector selects for one function after another, reusing its memory. The zero value is ready to use.
type Selector struct {
	options  isa.Options
	clobbers func(*ir.Symbol) (ir.RegSet, bool)
	f        *ir.Func
	pos      ir.Pos      // of the instruction being replaced
	out      []*ir.Instr // what replaces it
	block    *ir.Block

	convention convention
	avx        []avxUse              // by block
	data       map[string]*ir.Symbol // the selector's own, by name
	values     []value
	current    place // of the instruction being selected
	constants  constants
	reversed   []*ir.Instr // the block's selected instructions, last first
	spare      []*ir.Instr
}

// Select replaces f's generic instructions, among which is no Switch, with x86-64's. If clobbers
// is not nil, it returns the registers that a function is known to write.
func (s *Selector) Select(f *ir.Func, options isa.Options, clobbers func(*ir.Symbol) (ir.RegSet, bool)) {
	s.f, s.options, s.clobbers = f, options, clobbers
	s.spare = s.spare[:0]
	f.Machine = isa.Machine(options.CPU)
	if s.needsProtection() {
		s.protectFrame()
	}
	s.expand()
	s.findAVXBlocks()
	s.survey()
	s.constants.reset(f)
	for _, id := range slices.Backward(f.Graph().ReversePostorder()) {
		s.selectBlock(f.Blocks[id])
	}
	if s.convention.callsReturnsTwice {
		s.keepValuesForSecondReturns()
	}
}

func (s *Selector) selectBlock(b *ir.Block) {
	s.block = b
	s.reversed = s.reversed[:0]
	s.current = place{block: b.ID}
	for i, in := range slices.Backward(b.Instrs) {
		s.current.moveUp(i, in)
		if s.isCovered(in) {
			s.spare = append(s.spare, in)
			continue
		}
		s.begin(in.Pos)
		s.forgetLocalConstants(in)
		if i == len(b.Instrs)-1 {
			s.out = append(s.out, s.constants.pending[b.ID]...)
		}
		if in.Op == ir.Copy || in.Op == ir.Jump || in.Op >= ir.FirstMachineOp {
			s.out = append(s.out, in)
		} else {
			s.selectInstr(in)
			s.spare = append(s.spare, in)
		}
		for _, selected := range slices.Backward(s.out) {
			for _, arg := range selected.Args {
				s.about(arg).needed = true
			}
			if s.avx[b.ID] != noAVX {
				selected.Flags |= ir.Extended
			}
			s.reversed = append(s.reversed, selected)
		}
	}
	slices.Reverse(s.reversed)
	s.f.SetInstrs(b, slices.DeleteFunc(s.reversed, func(in *ir.Instr) bool { return in.Op == ir.Nop }))
}

func (s *Selector) selectInstr(in *ir.Instr) {
	if in.Type.IsVector() {
		s.selectVector(in)
		return
	}
	switch in.Op {
	case ir.Load, ir.Peek:
		s.emitWith(isa.Load, s.loadedAs(in), in.Dst, s.memoryOf(in))
	case ir.Store:
		s.selectStore(in)
	case ir.Compare:
		s.selectCompare(in)
	case ir.Select:
		s.selectSelect(in)
	case ir.Branch:
		s.emitIf(isa.JumpIf, s.compare(in), ir.Void, ir.None)
	case ir.JumpTable:
		s.selectJumpTable(in)
	case ir.Trap:
		s.emit(isa.Ud2, ir.Void, ir.None)
	case ir.Extend:
		s.selectExtend(in.Type, in.Dst, in.Args[0])
	case ir.Truncate:
		s.emit(ir.Copy, ir.I32, in.Dst, s.register(in.Args[0]))
	case ir.IntToFloat, ir.FloatToInt, ir.FloatResize:
		s.emitWith(scalarOps[in.Op], in.Type, in.Dst, s.registerOrMemory(in.Args[0]))
	case ir.Bitcast:
		s.selectBitcast(in)
	default:
		s.selectArithmetic(in)
	}
}

func (s *Selector) unsupported(in *ir.Instr) {
	panic("amd64: cannot select " + s.f.Info(in).Name + "." + in.Type.String())
}

// begin starts the replacement for an instruction.
func (s *Selector) begin(pos ir.Pos) {
	s.out = s.out[:0]
	s.pos = pos
}

// emit adds an instruction to the replacement for the current one.
func (s *Selector) emit(op ir.Op, t ir.Type, dst ir.Value, args ...ir.Value) *ir.Instr {
	in := s.newInstr(op, t, dst, args...)
	if isa.HasResultType(op) {
		in.To = s.f.Type(dst)
	}
	s.out = append(s.out, in)
	return in
}

// newInstr reuses a generic instruction that has been replaced. Nothing looks at that again,
// because all of its uses were selected before it.
func (s *Selector) newInstr(op ir.Op, t ir.Type, dst ir.Value, args ...ir.Value) *ir.Instr {
	last := len(s.spare) - 1
	if last < 0 {
		return s.f.NewInstr(op, t, s.pos, dst, args...)
	}
	in := s.spare[last]
	*in = ir.Instr{Op: op, Type: t, Pos: s.pos, Dst: dst, Args: in.Args}
	s.spare = s.spare[:last]
	s.f.SetArgs(in, args...)
	return in
}

// usualArgs is room for the operands of any instruction but a call, so that their list needs no allocation.
const usualArgs = 6

// emitWith emits an instruction whose last operand, which follows args, may be in memory.
func (s *Selector) emitWith(op ir.Op, t ir.Type, dst ir.Value, last operand, args ...ir.Value) *ir.Instr {
	all := append(make([]ir.Value, 0, usualArgs), args...)
	if !last.inMemory() {
		return s.emit(op, t, dst, append(all, last.value)...)
	}
	all, form := last.address.Append(all)
	in := s.emit(op, t, dst, all...)
	in.Form, in.Imm = form, last.address.Offset
	return in
}

func (s *Selector) emitIf(op ir.Op, c isa.Condition, t ir.Type, dst ir.Value, args ...ir.Value) ir.Value {
	isa.SetCondition(s.emit(op, t, dst, args...), c)
	return dst
}

// compute emits an instruction whose result is a new temporary of its Type.
func (s *Selector) compute(op ir.Op, t ir.Type, args ...ir.Value) ir.Value {
	return s.emit(op, t, s.temp(t), args...).Dst
}

func (s *Selector) temp(t ir.Type) ir.Value { return s.f.NewVar(t, "") }

func (s *Selector) int64(n int64) ir.Value { return s.f.Int(ir.I64, n) }

// copyTo puts v in a machine register, which it returns.
func (s *Selector) copyTo(r ir.Reg, v ir.Value) ir.Value {
	return s.emit(ir.Copy, s.f.Type(v), r.Value(), v).Dst
}

func (s *Selector) copyFrom(dst ir.Value, r ir.Reg) ir.Value {
	return s.emit(ir.Copy, s.f.Type(dst), dst, r.Value()).Dst
}
