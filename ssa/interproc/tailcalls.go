package interproc

// A call whose result is returned at once needs no frame of its own. A function that calls
// itself so becomes a loop, even if it first adds to or multiplies the result:
//
//	f(n): if n < 2 return 1          f(n): product = 1
//	      return n * f(n - 1)   =>   top:  if n < 2 return product
//	                                       product *= n; n -= 1; goto top

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa"
)

// A tail is a call at the end of a block, with the one operation on its result, if any.
type tail struct {
	block         *ir.Block
	call, combine *ir.Instr
}

// findTail reports whether b returns, perhaps through a block that does nothing else, what
// its last call gives.
func findTail(f *ir.Func, b *ir.Block) (t tail, ok bool) {
	returned, ok := returnedValues(b)
	body := b.Instrs[:len(b.Instrs)-1]
	if !ok || len(body) == 0 || len(returned) > 1 || f.Signature.ReturnedAggregate() != nil {
		return t, false
	}
	t = tail{block: b, call: body[len(body)-1]}
	if last := t.call; len(body) > 1 && len(returned) == 1 && last.Dst == returned[0] && last.Type.IsInt() && (last.Op == ir.Add || last.Op == ir.Mul) {
		t.call, t.combine = body[len(body)-2], last
		return t, t.call.Op == ir.Call && (last.Args[0] == t.call.Dst) != (last.Args[1] == t.call.Dst)
	}
	return t, t.call.Op == ir.Call && !t.call.Aux.Signature.HasAggregates() && (len(returned) == 0 || returned[0] == t.call.Dst)
}

func returnedValues(b *ir.Block) ([]ir.Value, bool) {
	end := b.Terminator()
	if end.Op == ir.Return {
		return end.Args, true
	}
	if end.Op != ir.Jump || len(b.Succ(0).Instrs) != 1 || b.Succ(0).Terminator().Op != ir.Return {
		return nil, false
	}
	values := slices.Clone(b.Succ(0).Terminator().Args)
	for _, phi := range b.Succ(0).Phis {
		if i := slices.Index(values, phi.Dst); i >= 0 {
			values[i] = phi.Args[b.Succs[0].Index]
		}
	}
	return values, true
}

// findTails lists the tails that satisfy wanted, or none if a callee could see f's frame.
func findTails(o *ssa.Optimizer, f *ir.Func, wanted func(tail) bool) (tails []tail) {
	for _, b := range f.Blocks {
		if t, ok := findTail(f, b); ok && wanted(t) {
			tails = append(tails, t)
		}
	}
	if tails == nil || f.Signature.Variadic || f.Signature.HasAggregates() {
		return nil
	}
	if len(f.Slots) > 0 {
		if o.Analyze(f); o.Alias.AnySlotEscapes() {
			return nil
		}
	}
	return tails
}

// MarkTailCalls flags the calls that can be jumps, and puts a Return straight after each.
func MarkTailCalls(o *ssa.Optimizer, f *ir.Func) {
	tails := findTails(o, f, func(t tail) bool { return t.combine == nil })
	for _, t := range tails {
		t.call.Flags |= ir.TailCall
		if end := t.block.Terminator(); end.Op == ir.Jump {
			end.Args, _ = returnedValues(t.block)
			end.Op, end.Flags = ir.Return, 0
			f.RemoveEdge(t.block, 0)
		}
	}
	if tails != nil {
		f.RemoveUnreachable()
	}
}

// LoopRecursion turns f's tail calls of itself into jumps to its start.
func LoopRecursion(o *ssa.Optimizer, f *ir.Func) {
	if !o.Program.Facts[f.Symbol.Index].Recursive {
		return
	}
	o.Simplify(f)
	combiner := ir.Nop
	tails := findTails(o, f, func(t tail) bool {
		if f.Callee(t.call) != f.Symbol || !ssa.CallsDirectly(f, t.call) {
			return false
		}
		if t.combine != nil && combiner == ir.Nop {
			combiner = t.combine.Op
		}
		return t.combine == nil || t.combine.Op == combiner
	})
	if tails == nil {
		return
	}
	calls := f.Calls
	for _, t := range tails {
		f.Calls -= calls * f.Frequencies().Of(t.block.ID)
	}
	entry, top := f.Entry(), f.NewBlock("top")
	top.Instrs, entry.Instrs = entry.Instrs, nil
	f.MoveSuccs(entry, top)
	f.Append(entry, f.NewInstr(ir.Jump, ir.Void, f.Pos, ir.None))
	f.AddEdge(entry, top, 0)
	total := ir.None
	if combiner != ir.Nop {
		total = startTotal(f, combiner)
	}
	for _, t := range tails {
		if t.block == entry {
			t.block = top
		}
		t.jumpBack(f, top, total)
	}
	for _, b := range f.Blocks {
		if end := b.Terminator(); end.Op == ir.Return && total != ir.None {
			result := f.NewVarLike(total)
			f.InsertAtEnd(b, f.NewInstr(combiner, f.Type(total), end.Pos, result, total, end.Args[0]))
			end.Args[0] = result
		}
	}
	f.RemoveUnreachable()
	f.IntoSSA()
	o.Changed()
}

func startTotal(f *ir.Func, combiner ir.Op) ir.Value {
	t, identity := f.Signature.Results[0].Type, int64(0)
	if combiner == ir.Mul {
		identity = 1
	}
	total := f.NewVar(t, "")
	f.InsertAtEnd(f.Entry(), f.NewInstr(ir.Copy, t, f.Pos, total, f.Int(t, identity)))
	return total
}

// jumpBack replaces the call with assignments to the parameters and a jump to top.
func (t tail) jumpBack(f *ir.Func, top *ir.Block, total ir.Value) {
	b, pos := t.block, t.call.Pos
	b.Instrs = b.Instrs[:slices.Index(b.Instrs, t.call)]
	if c := t.combine; c != nil {
		other := c.Args[0]
		if other == t.call.Dst {
			other = c.Args[1]
		}
		f.Append(b, f.NewInstr(c.Op, c.Type, c.Pos, total, total, other))
	}
	saved := make([]ir.Value, len(f.Params)) // an argument may be another parameter
	for i, arg := range t.call.CallArgs() {
		saved[i] = f.NewVarLike(f.Params[i])
		f.Append(b, f.NewInstr(ir.Copy, f.Type(arg), pos, saved[i], arg))
	}
	for i, param := range f.Params {
		f.Append(b, f.NewInstr(ir.Copy, f.Type(param), pos, param, saved[i]))
	}
	if len(b.Succs) > 0 {
		f.RemoveEdge(b, 0)
	}
	f.Append(b, f.NewInstr(ir.Jump, ir.Void, pos, ir.None))
	f.AddEdge(b, top, 0)
}
