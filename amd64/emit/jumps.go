// This file emits transfers of control: calls, returns, and the jumps that the block order leaves to make.

package emit

import (
	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"example.com/minic/amd64/asm"
	"example.com/minic/amd64/isa"
	"example.com/minic/ir"
)

// The most instructions that are repeated to save a jump, by how they end.
const (
	maxRepeatedReturn   = 2
	maxRepeatedDispatch = 16
)

// maxDispatchingBlocks is past any real interpreter, and past what a branch predictor could remember.
const maxDispatchingBlocks = 4000

// goTo ends a block by going to the block to.
func (e *Emitter) goTo(to *ir.Block) {
	switch {
	case to.ID == e.next:
		e.leaveFor(to)
	case e.RepeatTails && e.isWorthRepeating(to):
		e.repeating = true
		e.crossTo(to)
		e.emitBody(to)
	default:
		e.leaveFor(to)
		e.add(asm.Jump, asm.At(to.ID))
	}
}

// leaveFor adjusts the frame for to, unless this is its only way in: then it does that itself.
func (e *Emitter) leaveFor(to *ir.Block) {
	if len(to.Preds) > 1 {
		e.crossTo(to)
	}
}

// isWorthRepeating reports whether b soon returns or jumps through a table, so that a copy of
// the way there makes one taken branch of two. In an interpreter that gives each case a
// dispatch of its own, which is also far easier to predict.
func (e *Emitter) isWorthRepeating(b *ir.Block) bool {
	if b.Terminator().Op == isa.Ret {
		return len(b.Instrs) <= maxRepeatedReturn && len(e.frame.saved) <= 2
	}
	if len(e.f.Blocks) > maxDispatchingBlocks {
		return false
	}
	for size := len(b.Instrs); size <= maxRepeatedDispatch && len(b.Succs) > 0; size += len(b.Instrs) {
		if b.Terminator().Op == isa.JumpTable {
			return true
		}
		b = b.Succ(likelier(b))
	}
	return false
}

// likelier returns the number of the successor that a jump or a branch usually takes.
func likelier(b *ir.Block) int {
	if len(b.Succs) > 1 && b.Succs[1].Weight > b.Succs[0].Weight {
		return 1
	}
	return 0
}

// labelFor returns what a conditional or computed jump along an edge goes to.
func (e *Emitter) labelFor(from, to *ir.Block) int32 {
	if len(to.Preds) == 1 || e.frame.depthIn(from) == e.frame.depthIn(to) {
		return to.ID
	}
	label := e.newLabel()
	e.stubs = append(e.stubs, stub{label, from, to})
	return label
}

func (e *Emitter) newLabel() int32 {
	e.labels++
	return e.labels - 1
}

// branchSide returns the number of the successor that b's conditional jump should go to.
func (e *Emitter) branchSide(b *ir.Block) int {
	switch {
	case e.repeating: // keep to the way that isWorthRepeating measured, which has an end
		return 1 - likelier(b)
	case b.Succ(0).ID == e.next:
		return 1
	case b.Succ(1).ID == e.next:
		return 0
	}
	return likelier(b)
}

func (e *Emitter) emitBranch(b *ir.Block, c isa.Condition) {
	side := e.branchSide(b)
	taken, other := b.Succ(side), b.Succ(1-side)
	if taken == other {
		e.goTo(other)
		return
	}
	if side == 1 {
		c = c.Negated()
	}
	target := asm.At(e.labelFor(b, taken))
	switch c {
	case isa.FloatEqual:
		e.add(asm.JumpIf, asm.At(e.labelFor(b, other))).Cond = isa.Parity
		e.add(asm.JumpIf, target).Cond = isa.Equal
	case isa.FloatNotEqual:
		e.add(asm.JumpIf, target).Cond = isa.NotEqual
		e.add(asm.JumpIf, target).Cond = isa.Parity
	default:
		e.add(asm.JumpIf, target).Cond = c
	}
	e.goTo(other)
}

func (e *Emitter) addTable(b *ir.Block) {
	in, labels := b.Terminator(), make([]int32, len(b.Succs))
	for i := range labels {
		labels[i] = e.labelFor(b, b.Succ(i))
	}
	table := Table{e.f.SymbolOf(in.Args[0]), make([]Entry, len(in.Aux.Cases))}
	for i, c := range in.Aux.Cases {
		table.Entries[i].Label = labels[c.Succ]
	}
	e.code.Tables = append(e.code.Tables, table)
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
