package loop

// This file writes the loop that vectorize.go has planned:
//
//	preheader → guards → setup → copy → finish → original loop, or its exit
//
// A failed guard goes straight to the original, whose phis start from variables that both the
// preheader and finish assign. The copy keeps the scalar code, which then serves the first lane.

import (
	"cmp"
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa"
	"example.com/minic/ssa/fold"
)

// A writer appends instructions to a block.
type writer struct {
	f     *ir.Func
	block *ir.Block
	pos   ir.Pos
}

func (w writer) add(op ir.Op, t, result ir.Type, args ...ir.Value) *ir.Instr {
	in := w.f.NewInstr(op, t, w.pos, ir.None, args...)
	if result != ir.Void {
		in.Dst = w.f.NewVar(result, "")
	}
	w.f.Append(w.block, in)
	return in
}

func (w writer) binary(op ir.Op, x, y ir.Value) ir.Value {
	return w.add(op, w.f.Type(x), w.f.Type(x), x, y).Dst
}

func (w writer) assign(dst, v ir.Value) { w.add(ir.Copy, w.f.Type(v), ir.Void, v).Dst = dst }

// variable returns a new variable that starts as v.
func (w writer) variable(v ir.Value) ir.Value { return w.add(ir.Copy, w.f.Type(v), w.f.Type(v), v).Dst }

func (w writer) narrow(t ir.Type, v ir.Value) ir.Value {
	if w.f.Type(v) == t {
		return v
	}
	return w.add(ir.Truncate, ir.I64, t, v).Dst
}

// branch ends the block with a test that nearly always goes to likely.
func (w writer) branch(g guard, likely, unlikely *ir.Block) {
	w.add(ir.Branch, w.f.Type(g.x), ir.Void, g.x, g.y).Cond = g.cond
	w.f.AddEdge(w.block, likely, 15)
	w.f.AddEdge(w.block, unlikely, 1)
}

func (w writer) jump(to *ir.Block) *ir.Block {
	w.add(ir.Jump, ir.Void, ir.Void)
	w.f.AddEdge(w.block, to, 0)
	return to
}

// A widening is the state of writing one vector loop.
type widening struct {
	*plan
	setup   writer
	vectors map[part]ir.Value
}

// A part names one of the vectors that stand for a scalar.
type part struct {
	scalar ir.Value
	number int
}

func (p *plan) emit() {
	f, l := p.f, p.l
	at := func(b *ir.Block) writer { return writer{f, b, l.latch.Terminator().Pos} }
	w := widening{plan: p, setup: at(l.preheader), vectors: map[part]ir.Value{}}
	rest := f.SplitEdge(l.preheader, 0)
	f.RemoveEdge(l.preheader, 0)
	l.preheader.Instrs, l.preheader = l.preheader.Instrs[:len(l.preheader.Instrs)-1], rest
	for _, phi := range l.header.Phis {
		phi.Args[l.entry()] = w.setup.variable(l.initial(phi))
	}
	for _, g := range p.guards {
		next := f.NewBlock("")
		w.setup.branch(g, next, rest)
		w.setup.block = next
	}
	steps := make([]ir.Value, len(p.counters))
	for i, c := range p.counters {
		w.setup.assign(c.phi.Dst, l.initial(c.phi))
		steps[i] = w.setup.binary(ir.Mul, c.step, f.Int(c.phi.Type, int64(p.lanes*p.parts)))
	}
	tested := p.tested.phi
	end := w.setup.binary(ir.Add, tested.Dst, w.setup.binary(ir.Mul, w.setup.narrow(tested.Type, p.trips), p.tested.step))
	w.startReductions()

	first := f.NewBlock("vector")
	body := w.copyBlocks(at(first))
	for _, r := range p.reductions {
		for i := range p.parts {
			body.assign(w.vectors[part{r.phi.Dst, i}], w.vectors[part{l.next(r.phi), i}])
		}
	}
	for i, c := range p.counters {
		body.assign(c.phi.Dst, body.binary(ir.Add, c.phi.Dst, steps[i]))
	}
	finish := at(f.NewBlock(""))
	body.branch(guard{ir.Ne, tested.Dst, end}, first, finish.block)
	if f.Profiled {
		body.block.Succs[0].Weight = l.latch.Succs[l.backEdge()].Weight / float32(p.lanes*p.parts)
		body.block.Succs[1].Weight = l.latch.Succs[1-l.backEdge()].Weight
	}
	w.setup.jump(first)
	w.handOver(finish)
	// The original now runs only a few times.
	l.latch.Succs[l.backEdge()].Weight, l.latch.Succs[1-l.backEdge()].Weight = 2, 1
}

func (w *widening) startReductions() {
	for _, r := range w.reductions {
		// Where repeating a value changes nothing, each lane may start from the total so far.
		start := w.l.initial(r.phi)
		if r.op == ir.Add || r.op == ir.Xor {
			start = w.f.Int(r.phi.Type, 0)
		}
		for i := range w.parts {
			w.vectors[part{r.phi.Dst, i}] = w.setup.variable(w.splat(w.setup, start))
		}
	}
}

// copyBlocks writes one trip of the vector loop, and returns its last block, still open.
func (w *widening) copyBlocks(out writer) writer {
	w.copyInstrs(out, w.l.header)
	if w.inner == nil {
		return out
	}
	inner := w.inner.header
	w.setInnerPhis(out, w.inner.initial)
	out.block = out.jump(w.f.NewBlock(inner.Name))
	w.copyInstrs(out, inner)
	test, after := inner.Terminator(), w.f.NewBlock("")
	again := w.f.NewBlock("")
	out.branch(guard{fold.EdgeCond(test, w.inner.backEdge()), test.Args[0], test.Args[1]}, again, after)
	back := writer{w.f, again, out.pos}
	w.setInnerPhis(back, w.inner.next)
	back.jump(out.block)
	out.block = after
	w.copyInstrs(out, w.l.latch)
	return out
}

// setInnerPhis assigns the inner loop's phis all at once, as one may be the argument of another.
func (w *widening) setInnerPhis(out writer, argument func(*ir.Instr) ir.Value) {
	var copies [][2]ir.Value
	for _, phi := range w.inner.header.Phis {
		copies = append(copies, [2]ir.Value{phi.Dst, out.variable(argument(phi))})
		for i := 0; i < w.parts && slices.Contains(w.body, phi); i++ {
			if w.vectors[part{phi.Dst, i}] == ir.None {
				w.vectors[part{phi.Dst, i}] = w.f.NewVar(w.vectorType(phi.Type), w.f.Name(phi.Dst))
			}
			copies = append(copies, [2]ir.Value{w.vectors[part{phi.Dst, i}], out.variable(w.vectorOf(out, argument(phi), i))})
		}
	}
	for _, c := range copies {
		out.assign(c[0], c[1])
	}
}

func (w *widening) copyInstrs(out writer, b *ir.Block) {
	for _, in := range b.Instrs[:len(b.Instrs)-1] {
		out.pos = in.Pos
		if in.Op != ir.Store { // if it is needed in all lanes, this copy is dead
			w.f.Append(out.block, w.f.CloneInstr(in))
		}
		for i := 0; i < w.parts && slices.Contains(w.body, in); i++ {
			w.vectors[part{in.Dst, i}] = w.emitLanes(out, in, i)
		}
	}
}

func (w *widening) vectorType(t ir.Type) ir.Type { return cmp.Or(w.packed, t).Vector(w.lanes) }

func (w *widening) splat(out writer, v ir.Value) ir.Value {
	t := w.vectorType(w.f.Type(v))
	if w.packed == ir.Void {
		return out.add(ir.Splat, t, t, v).Dst
	}
	element, words := fold.UnsignedOfSize(w.packed.Size()), ir.I32.Vector(w.Vectors.Width/4)
	ones := w.f.Int(ir.I32, 0xffffffff/element.Wrap(-1)) // a one in each element
	word := out.binary(ir.Mul, out.add(ir.Extend, element, ir.I32, v).Dst, ones)
	return out.add(ir.Bitcast, words, t, out.add(ir.Splat, words, words, word).Dst).Dst
}

// trip returns which trip, counting from the first of a vector loop's trip, a lane does.
func (w *widening) trip(number, lane int) int64 {
	if w.backward {
		lane = w.lanes - 1 - lane
	}
	return int64(number*w.lanes + lane)
}

// vectorOf returns one of the vectors that stand for v.
func (w *widening) vectorOf(out writer, v ir.Value, number int) ir.Value {
	if !slices.Contains(w.leaves, v) {
		return w.vectors[part{v, number}]
	}
	stride, _ := w.strideOf(v, false, maxStrideDepth)
	if stride == 0 {
		return w.splat(out, v)
	}
	t, offsets := w.f.Type(v), w.newVectorSlot()
	for lane := range w.lanes {
		w.setup.add(ir.Store, t, ir.Void, offsets, w.f.Int(t, stride*w.trip(number, lane))).Imm = int64(lane * t.Size())
	}
	return out.binary(ir.Add, w.splat(out, v), w.setup.add(ir.Load, w.vectorType(t), w.vectorType(t), offsets).Dst)
}

// newVectorSlot returns memory in which to put lanes together or take them apart.
func (w *widening) newVectorSlot() ir.Value {
	return w.f.SlotAddress(w.f.NewSlot(int64(w.Vectors.Width), 8, ""), 0)
}

// emitLanes does in for the trips of one part.
func (w *widening) emitLanes(out writer, in *ir.Instr, number int) ir.Value {
	if in.Op == ir.Extend {
		x, unused := w.vectorOf(out, in.Args[0], number), w.f.Int(ir.I32, int64(32-in.Type.Bits()))
		if in.Type.IsUnsigned() {
			return out.binary(ir.And, x, w.splat(out, w.f.Int(ir.I32, in.Type.Wrap(-1))))
		}
		return out.binary(ir.Shr, out.binary(ir.Shl, x, unused), unused)
	}
	wide := w.f.CloneInstr(in)
	wide.Type, wide.Flags = w.vectorType(in.Type), 0
	for i, arg := range laneArgs(wide) {
		laneArgs(wide)[i] = w.vectorOf(out, arg, number)
	}
	if in.Op == ir.Load || in.Op == ir.Store {
		stride, _ := w.strideOf(in.Args[0], false, maxStrideDepth)
		wide.Imm += stride * w.trip(number, 0)
	}
	if in.Dst != ir.None {
		wide.Dst = w.f.NewVar(w.vectorType(w.f.Type(in.Dst)), w.f.Name(in.Dst))
	}
	w.f.Append(out.block, wide)
	return wide.Dst
}

// handOver brings the original loop's starting values up to where the vector loop stopped.
func (w *widening) handOver(finish writer) {
	l := w.l
	for _, c := range w.counters {
		finish.assign(l.initial(c.phi), c.phi.Dst)
	}
	for _, r := range w.reductions {
		combine := func(x, y ir.Value) ir.Value {
			in := finish.add(r.op, w.f.Type(x), w.f.Type(x))
			w.setOperands(in, r.operation, x, y)
			return in.Dst
		}
		lanes, total, memory := w.vectors[part{r.phi.Dst, 0}], l.initial(r.phi), w.newVectorSlot()
		for i := 1; i < w.parts; i++ {
			lanes = combine(lanes, w.vectors[part{r.phi.Dst, i}])
		}
		finish.add(ir.Store, w.f.Type(lanes), ir.Void, memory, lanes)
		for lane := range w.lanes {
			load := finish.add(ir.Load, r.phi.Type, r.phi.Type, memory)
			load.Imm, total = int64(lane*r.phi.Type.Size()), combine(total, load.Dst)
		}
		finish.assign(l.initial(r.phi), total)
		finish.assign(l.next(r.phi), total)
	}
	if !w.mayFinish {
		finish.jump(l.preheader)
		return
	}
	exit := l.latch.Succs[1-l.backEdge()]
	finish.add(ir.Branch, ir.I64, ir.Void, w.trips, w.allTrips).Cond = ir.Eq
	ssa.CopyEdge(w.f, finish.block, exit.Block, exit)
	w.f.AddEdge(finish.block, l.preheader, exit.Weight)
}
