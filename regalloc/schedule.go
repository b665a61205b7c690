package regalloc

// This file reorders instructions within a block so that fewer ties need a copy. A tied instruction
// overwrites its first argument, which is free only at that argument's last use. So it is delayed
// until after the other uses, with all that depends on it:
//
//	t = a * b     needs a copy of a         u = a + 1     has a three-address form
//	v = t + c                        =>     t = a * b     a dies here
//	u = a + 1                               v = t + c
//
// Invariant: only pure instructions move, only later, and only if that saves a copy.

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/internal/buffer"
	"example.com/minic/ir"
	"example.com/minic/regalloc/internal/code"
)

// maxDelay is the most instructions that one is moved past. It keeps the work linear, and the
// delay within what the processor reorders anyway.
const maxDelay = 32

// maxSteps is how many instructions and joins are searched between a phi and its next value.
const maxSteps = 5

// Scheduler reorders functions, one after another, in memory that it keeps. The zero value is ready.
type Scheduler struct {
	code    code.Code
	block   *ir.Block
	lastUse []int32    // by variable: a position in the block in hand
	vars    []lifetime // by variable; empty until it is needed

	delayed       cfg.SparseSet // the results of the instructions that are to move
	before, later []*ir.Instr
}

// lifetime says where a variable is defined and used.
type lifetime struct {
	def     *ir.Instr
	block   cfg.Node
	escapes bool // it is used by a phi, or outside its block
}

// Schedule prepares f for allocation. It does nothing unless f is in SSA form. The target may be nil.
func (s *Scheduler) Schedule(f *ir.Func, target Target) {
	if !f.InSSA {
		return
	}
	s.code.F, s.code.Target = f, target
	s.vars = s.vars[:0]
	s.lastUse = buffer.Zeroed(s.lastUse, f.NumVars())
	s.delayed.Reset(f.NumVars())
	for _, b := range f.Blocks {
		if slices.ContainsFunc(b.Instrs, s.code.HasOpenTie) {
			s.scheduleBlock(b)
		}
	}
}

func (s *Scheduler) findLifetimes(f *ir.Func) {
	s.vars = buffer.Zeroed(s.vars, f.NumVars())
	for _, id := range f.Graph().ReversePostorder() {
		for in := range f.Blocks[id].All {
			for _, arg := range in.Args {
				if arg.IsVirtual() && (in.Op == ir.Phi || s.vars[arg].block != id) {
					s.vars[arg].escapes = true
				}
			}
			s.vars[in.Dst].def, s.vars[in.Dst].block = in, id
		}
	}
}

func (s *Scheduler) scheduleBlock(b *ir.Block) {
	s.block = b
	for i, in := range b.Instrs {
		for _, arg := range in.Args {
			s.lastUse[arg.VarOrNone()] = int32(i)
		}
	}
	copiesConstant := false
	for i := range b.Instrs {
		for s.needsCopy(b.Instrs[i], i) {
			if !s.delay(i) {
				copiesConstant = copiesConstant || s.isLocalConstant(b.Instrs[i].Args[0])
				break
			}
		}
	}
	if copiesConstant {
		s.repeatConstants()
	}
}

func (s *Scheduler) isLocal(v ir.Value) bool {
	if len(s.vars) == 0 {
		s.findLifetimes(s.code.F)
	}
	return v.IsVirtual() && !s.vars[v].escapes
}

// tiedArgs returns the arguments whose register in could write.
func (s *Scheduler) tiedArgs(in *ir.Instr) []ir.Value {
	if s.code.CanSwap(in) {
		return in.Args[:2]
	}
	return in.Args[:1]
}

// needsCopy reports whether the block has a later use of each argument that in, at that position, could overwrite.
func (s *Scheduler) needsCopy(in *ir.Instr, position int) bool {
	if !s.code.HasOpenTie(in) {
		return false
	}
	dies := func(v ir.Value) bool { return v.IsVirtual() && int(s.lastUse[v]) == position }
	return !slices.ContainsFunc(s.tiedArgs(in), dies) && !s.code.AbsorbsCopy(in)
}

// delay tries to move the instruction at start past the last use of an argument.
func (s *Scheduler) delay(start int) bool {
	for _, arg := range s.tiedArgs(s.block.Instrs[start]) {
		end := int(s.lastUse[arg.VarOrNone()]) + 1
		if end-start > maxDelay || !s.isLocal(arg) || s.isSteppedBy(arg, s.block.Instrs[end-1]) || !s.partition(start, end) {
			continue
		}
		window := s.block.Instrs[start:end]
		original, copies := slices.Clone(window), s.countCopies(start, end)
		s.reorder(start, append(s.before, s.later...))
		if s.countCopies(start, end) < copies {
			return true
		}
		s.reorder(start, original)
	}
	return false
}

// isSteppedBy reports whether v is a phi whose next value is made by overwriting it, beginning with in.
// If another instruction took v's register, the copy would only move to the loop's back edge.
func (s *Scheduler) isSteppedBy(v ir.Value, in *ir.Instr) bool {
	def := s.vars[v].def
	return def != nil && def.Op == ir.Phi && s.overwritesResultOf(def, in, maxSteps)
}

// overwritesResultOf reports whether a chain of phis and ties leads from first to last.
func (s *Scheduler) overwritesResultOf(last, first *ir.Instr, steps int) bool {
	var sources []ir.Value
	switch {
	case last == first:
		return true
	case last == nil || steps == 0:
	case last.Op == ir.Phi && len(last.Args) == 2:
		sources = last.Args
	case s.code.HasOpenTie(last):
		sources = s.tiedArgs(last)
	}
	return slices.ContainsFunc(sources, func(v ir.Value) bool {
		return v.IsVirtual() && int(v) < len(s.vars) && s.overwritesResultOf(s.vars[v].def, first, steps-1)
	})
}

// partition puts the instruction at start, and those up to end that depend on it, in s.later, and the
// others in s.before. It reports whether the two lists may run in that order.
func (s *Scheduler) partition(start, end int) bool {
	f := s.code.F
	s.before, s.later = s.before[:0], s.later[:0]
	s.delayed.Clear()
	isDelayed := func(v ir.Value) bool { return v.IsVirtual() && s.delayed.Has(int32(v)) }
	for i, in := range s.block.Instrs[start:end] {
		info := f.Info(in)
		if info.Has(ir.UsesFlags|ir.Terminator) || f.Clobbers(in) != 0 || in.Dst.IsReg() || slices.ContainsFunc(in.Args, ir.Value.IsReg) {
			return false
		}
		switch {
		case i > 0 && !slices.ContainsFunc(in.Args, isDelayed):
			s.before = append(s.before, in)
		case !info.IsPure() || in.Dst == ir.None:
			return false
		default:
			s.later = append(s.later, in)
			s.delayed.Add(int32(in.Dst))
		}
	}
	// An operand in memory must still hold the same when it is read, and so must the flags.
	readsMemory := slices.ContainsFunc(s.later, func(in *ir.Instr) bool { return in.Form != 0 })
	writesMemory := slices.ContainsFunc(s.before, func(in *ir.Instr) bool { return f.Info(in).Has(ir.WritesMemory) })
	setsFlags := slices.ContainsFunc(s.later, func(in *ir.Instr) bool { return f.Info(in).Has(ir.SetsFlags) })
	return !(readsMemory && writesMemory) && !(setsFlags && s.mayReadFlags(s.block.Instrs[end:]))
}

// mayReadFlags reports whether the code may read the flags before it sets them.
func (s *Scheduler) mayReadFlags(instrs []*ir.Instr) bool {
	for _, in := range instrs[:min(len(instrs), maxDelay)] {
		if info := s.code.F.Info(in); info.Has(ir.UsesFlags | ir.SetsFlags | ir.IsCall) {
			return info.Has(ir.UsesFlags)
		}
	}
	return len(instrs) > maxDelay
}

func (s *Scheduler) countCopies(start, end int) (count int) {
	for i := start; i < end; i++ {
		if s.needsCopy(s.block.Instrs[i], i) {
			count++
		}
	}
	return count
}

// reorder puts the instructions from start on in a new order, and keeps the last uses true.
func (s *Scheduler) reorder(start int, order []*ir.Instr) {
	for i, in := range order {
		s.block.Instrs[start+i] = in
		for _, arg := range in.Args {
			if arg.IsVirtual() && int(s.lastUse[arg]) < start+len(order) {
				s.lastUse[arg] = int32(start + i)
			}
		}
	}
}

// repeatConstants sets a constant of this block again where it would be copied, which costs the same
// and waits for nothing.
func (s *Scheduler) repeatConstants() {
	f := s.code.F
	for i, in := range s.block.Instrs {
		if s.needsCopy(in, i) && s.isLocalConstant(in.Args[0]) {
			again := f.CloneInstr(s.vars[in.Args[0]].def)
			again.Dst, again.Pos = f.NewVarLike(again.Dst), in.Pos
			in.Args[0] = again.Dst
			s.code.Emit(again)
		}
		s.code.Emit(in)
	}
	s.code.ReplaceInstrs(s.block)
}

func (s *Scheduler) isLocalConstant(v ir.Value) bool {
	if s.code.Target == nil || !s.isLocal(v) {
		return false
	}
	def := s.vars[v].def
	return def != nil && !slices.ContainsFunc(def.Args, ir.Value.IsVar) && s.code.Target.Rematerializable(s.code.F, def)
}
