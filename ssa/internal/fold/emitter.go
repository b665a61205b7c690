// Package fold makes instructions, each as simple as it can be. In go computations, one at a
// time, in an order where definitions come before uses; out comes for each the value that
// stands for it: a constant, an earlier value, or the result of simpler instructions.
//
// The [Emitter] is how every pass adds code to a block:
//
//	e.Enter(b)                  or e.EnterVerbatim, to take instructions as they are written
//	x := e.Binary(ir.Add, …)    any number of these
//	e.InsertAtEnd()             or e.InsertBefore, or e.ReplaceInstrs
package fold

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/internal/buffer"
	"example.com/minic/ir"
)

// Phase says how far code may be taken from its written form. A rule that hides what later
// passes look for waits until they have run.
type Phase uint8

const (
	Early    Phase = iota // before inlining is over
	Middle                // divisions by powers of two become shifts
	Lowering              // all divisions and multiplications by constants take their cheapest form
)

// Emitter makes a list of instructions for a block, and keeps the table of definitions up to date.
type Emitter struct {
	Target *ir.Target
	Phase  Phase
	Pos    ir.Pos // given to new instructions

	f        *ir.Func
	defs     *ir.Defs
	block    *ir.Block
	list     []*ir.Instr // those kept or made since the block was entered, in order
	verbatim bool

	// What is known since Reset.
	dominators *cfg.DomTree
	table      valueTable
	zeros      []uint64 // for each variable, the bits known to be clear
	facts      []fact
	lastFact   []int32 // for each block, the newest fact that holds in it
}

// Reset starts on f, knowing no value. Edges may be removed from then on, but none added.
func (e *Emitter) Reset(f *ir.Func, defs *ir.Defs) {
	e.f, e.defs, e.dominators = f, defs, f.Dominators()
	e.table.reset(f)
	e.zeros = buffer.Zeroed(e.zeros, f.NumVars())
	e.facts = append(e.facts[:0], fact{})
	e.lastFact = buffer.Zeroed(e.lastFact, len(f.Blocks))
}

// Enter starts a list that is to replace b's instructions or go at its end. Each value known so
// far is used again in the blocks that its own dominates.
func (e *Emitter) Enter(b *ir.Block) {
	e.block, e.list, e.verbatim = b, e.list[:0], false
	e.learnFromEdge(b)
}

// EnterVerbatim starts a list for any place in b. It neither simplifies nor shares, and needs no Reset.
func (e *Emitter) EnterVerbatim(f *ir.Func, defs *ir.Defs, b *ir.Block) {
	e.f, e.defs = f, defs
	e.block, e.list, e.verbatim = b, e.list[:0], true
}

// ReplaceInstrs makes the list all of the block's instructions.
func (e *Emitter) ReplaceInstrs() { e.f.SetInstrs(e.block, e.list) }

// InsertAtEnd moves the list into the block, just before its terminator.
func (e *Emitter) InsertAtEnd() {
	for _, in := range e.list {
		e.f.InsertAtEnd(e.block, in)
	}
	e.list = e.list[:0]
}

// InsertBefore moves the list into the block, just before next.
func (e *Emitter) InsertBefore(next *ir.Instr) {
	e.block.Instrs = slices.Insert(e.block.Instrs, slices.Index(e.block.Instrs, next), e.list...)
	e.list = e.list[:0]
}

// Append adds in to the list, and learns nothing about it.
func (e *Emitter) Append(in *ir.Instr) { e.list = append(e.list, in) }

// Keep adds in to the list as it is, and returns its result.
func (e *Emitter) Keep(in *ir.Instr) ir.Value {
	e.Append(in)
	if in.Dst != ir.None {
		e.defs.Set(in, e.block.ID)
		if !e.verbatim {
			e.noteBits(in)
		}
	}
	return in.Dst
}

// Simplify returns the value of in, which computes from its arguments alone. That is in.Dst
// only if in, perhaps changed, has been added to the list.
func (e *Emitter) Simplify(in *ir.Instr) ir.Value {
	if e.verbatim {
		return e.Keep(in)
	}
	e.Pos = in.Pos
	if v := e.rewrite(in); v != ir.None {
		return v
	}
	return e.Number(in)
}

// New makes an instruction with a new temporary of type result, for Simplify or Keep.
func (e *Emitter) New(op ir.Op, t, result ir.Type, args ...ir.Value) *ir.Instr {
	dst := ir.None
	if result != ir.Void {
		dst = e.f.NewVar(result, "")
	}
	return e.f.NewInstr(op, t, e.Pos, dst, args...)
}

// Int returns the constant n of type t.
func (e *Emitter) Int(t ir.Type, n int64) ir.Value { return e.f.Int(t, n) }

// Binary returns the value of x op y.
func (e *Emitter) Binary(op ir.Op, x, y ir.Value) ir.Value { return e.Flagged(0, op, x, y) }

// Flagged is Binary for an operation of which something is known.
func (e *Emitter) Flagged(flags ir.Flag, op ir.Op, x, y ir.Value) ir.Value {
	t := e.f.Type(x)
	in := e.New(op, t, t, x, y)
	in.Flags = flags
	return e.Simplify(in)
}

// BinaryInt returns the value of x op n.
func (e *Emitter) BinaryInt(op ir.Op, x ir.Value, n int64) ir.Value {
	isShift := op >= ir.Shl && op <= ir.Rotl
	if n == 0 && (op == ir.Add || isShift) || n == 1 && op == ir.Mul {
		return x
	}
	return e.Binary(op, x, e.f.Int(e.f.Type(x), n))
}

// Unary returns the value of op x.
func (e *Emitter) Unary(op ir.Op, x ir.Value) ir.Value { return e.Convert(op, e.f.Type(x), x) }

// Convert returns the value of x converted by op to the type to.
func (e *Emitter) Convert(op ir.Op, to ir.Type, x ir.Value) ir.Value {
	return e.Simplify(e.New(op, e.f.Type(x), to, x))
}

// Extend returns the low from bits of x, widened to the type to.
func (e *Emitter) Extend(from, to ir.Type, x ir.Value) ir.Value {
	return e.Simplify(e.New(ir.Extend, from, to, x))
}

// Compare returns 1 if x cond y, else 0.
func (e *Emitter) Compare(cond ir.Cond, x, y ir.Value) ir.Value {
	in := e.New(ir.Compare, e.f.Type(x), ir.I32, x, y)
	in.Cond = cond
	return e.Simplify(in)
}

// Select returns then if x cond y, else otherwise.
func (e *Emitter) Select(cond ir.Cond, x, y, then, otherwise ir.Value) ir.Value {
	if then == otherwise {
		return then
	}
	in := e.New(ir.Select, e.f.Type(x), e.f.Type(then), x, y, then, otherwise)
	in.Cond = cond
	return e.Simplify(in)
}

// Load returns the t at address + offset, widened to the type result.
func (e *Emitter) Load(t, result ir.Type, address ir.Value, offset int64) ir.Value {
	if t.IsInt() && t.Size() == result.Size() {
		t = result
	}
	in := e.New(ir.Load, t, result, address)
	in.Imm = offset
	return e.Keep(in)
}

// Store writes x as a t at address + offset.
func (e *Emitter) Store(t ir.Type, address ir.Value, offset int64, x ir.Value) {
	in := e.New(ir.Store, t, ir.Void, address, x)
	in.Imm = offset
	e.Keep(in)
}

// Assign copies x to dst, which may be assigned elsewhere too until SSA form is repaired.
func (e *Emitter) Assign(dst, x ir.Value) {
	e.Append(e.f.NewInstr(ir.Copy, e.f.Type(dst), e.Pos, dst, x))
}

// Current returns what such a variable holds here, as a value that the emitter may reason about.
func (e *Emitter) Current(variable ir.Value) ir.Value {
	now := e.f.NewVar(e.f.Type(variable), "")
	e.Assign(now, variable)
	return now
}

// Become turns in into another operation with the same result and position.
func Become(f *ir.Func, in *ir.Instr, op ir.Op, t ir.Type, args ...ir.Value) {
	*in = ir.Instr{Op: op, Type: t, Dst: in.Dst, Pos: in.Pos, Args: in.Args}
	f.SetArgs(in, args...)
}

// BecomeCopy turns in into a copy of v.
func BecomeCopy(f *ir.Func, in *ir.Instr, v ir.Value) { Become(f, in, ir.Copy, f.Type(v), v) }

// MatchInt takes v apart if it is x op n, for an integer constant n.
func (e *Emitter) MatchInt(v ir.Value, op ir.Op) (x ir.Value, n int64, ok bool) {
	def := e.defs.Match(v, op)
	if def == nil {
		return ir.None, 0, false
	}
	n, ok = e.f.IntValue(def.Args[1])
	return def.Args[0], n, ok
}

// splitInt returns x and n such that v is x + n; x is None if v is a number.
func (e *Emitter) splitInt(v ir.Value) (ir.Value, int64) {
	if n, ok := e.f.IntValue(v); ok {
		return ir.None, n
	}
	if x, n, ok := e.MatchInt(v, ir.Add); ok {
		return x, n
	}
	return v, 0
}
