package loop

// This file writes the loop that vectorize.go has planned:
//
//	preheader → guards → setup → vector loop → finish → original loop
//
// A failed guard goes straight to the original, whose phis start from variables that both the
// preheader and finish assign.

import (
	"slices"

	"example.com/minic/ir"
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

func (w writer) jump(to *ir.Block) {
	w.add(ir.Jump, ir.Void, ir.Void)
	w.f.AddEdge(w.block, to, 0)
}

func (p *plan) emit() {
	f, l, pos := p.f, p.l, p.l.header.Terminator().Pos
	at := func(b *ir.Block) writer { return writer{f, b, pos} }
	rest := f.SplitEdge(l.preheader, 0)
	f.RemoveEdge(l.preheader, 0)
	setup := at(l.preheader)
	setup.block.Instrs = setup.block.Instrs[:len(setup.block.Instrs)-1]
	l.preheader = rest
	for _, phi := range l.header.Phis {
		phi.Args[l.entry()] = setup.variable(l.initial(phi))
	}
	for _, g := range p.guards {
		next := f.NewBlock("")
		setup.branch(g, next, rest)
		setup.block = next
	}
	body, finish := at(f.NewBlock("vector")), at(f.NewBlock(""))
	p.vectors = map[ir.Value]ir.Value{}
	steps := p.startVectors(setup)
	index := setup.variable(f.Int(ir.I64, 0))
	for part := range p.copies {
		for _, in := range p.body {
			p.emitLanes(setup, body, in, index, int64(part*p.lanes))
		}
		for _, r := range p.reductions {
			body.assign(p.vectors[r.phi.Dst], p.vectors[l.next(r.phi)])
		}
		for i, in := range p.inductions {
			body.assign(p.vectors[in.Dst], body.binary(ir.Add, p.vectors[in.Dst], steps[i]))
		}
	}
	body.assign(index, body.binary(ir.Add, index, f.Int(ir.I64, int64(p.lanes*p.copies))))
	body.branch(guard{ir.Ne, index, p.trips}, body.block, finish.block)
	setup.jump(body.block)
	p.handOver(finish)
	finish.jump(rest)
	// The original now runs only a few times.
	l.latch.Succs[l.backEdge()].Weight, l.latch.Succs[1-l.backEdge()].Weight = 2, 1
}

// startVectors sets up the reductions and inductions, and returns the step of each induction.
func (p *plan) startVectors(setup writer) (steps []ir.Value) {
	f := p.f
	for _, r := range p.reductions {
		identity := int64(0)
		if r.op == ir.And {
			identity = -1
		}
		p.vectors[r.phi.Dst] = setup.variable(p.vectorOf(setup, f.Int(r.phi.Type, identity)))
	}
	for _, in := range p.inductions {
		t, source := f.Type(in.Dst), in.Dst
		if in.Op == ir.Truncate {
			source = in.Args[0]
		}
		c := p.counters[slices.IndexFunc(p.counters, func(c counter) bool { return c.phi.Dst == source })]
		value, step := setup.narrow(t, p.l.initial(c.phi)), setup.narrow(t, c.step)
		// The first lanes are put together in memory.
		lanes := f.SlotAddress(f.NewSlot(int64(p.Vectors.Width), int64(t.Size()), ""), 0)
		for lane := range p.lanes {
			setup.add(ir.Store, t, ir.Void, lanes, value).Imm = int64(lane * t.Size())
			value = setup.binary(ir.Add, value, step)
		}
		p.vectors[in.Dst] = setup.add(ir.Load, t.Vector(p.lanes), t.Vector(p.lanes), lanes).Dst
		steps = append(steps, p.vectorOf(setup, setup.binary(ir.Mul, step, f.Int(t, int64(p.lanes)))))
	}
	return steps
}

// vectorOf returns the vector that stands for a scalar. One that the loop does not compute is invariant.
func (p *plan) vectorOf(setup writer, v ir.Value) ir.Value {
	if p.vectors[v] == ir.None {
		t, lane := p.vectorType(p.f.Type(v)), v
		if p.packed != ir.Void {
			ones := 0xffffffff / p.packed.Wrap(-1) // a one in each element
			lane = setup.binary(ir.Mul, setup.add(ir.Extend, p.packed, ir.I32, v).Dst, p.f.Int(ir.I32, ones))
		}
		p.vectors[v] = setup.add(ir.Splat, t, t, lane).Dst
	}
	return p.vectors[v]
}

func (p *plan) vectorType(t ir.Type) ir.Type {
	if p.packed != ir.Void {
		return ir.I32.Vector(p.Vectors.Width / 4)
	}
	return t.Vector(p.lanes)
}

// emitLanes does in for the trips from index + skipped on.
func (p *plan) emitLanes(setup, body writer, in *ir.Instr, index ir.Value, skipped int64) {
	f := p.f
	body.pos = in.Pos
	if in.Op == ir.Extend {
		p.vectors[in.Dst] = p.extendLanes(setup, body, in)
		return
	}
	wide := f.CloneInstr(in)
	wide.Type, wide.Flags = p.vectorType(in.Type), 0
	for i, arg := range laneArgs(wide) {
		laneArgs(wide)[i] = p.vectorOf(setup, arg)
	}
	if at := slices.IndexFunc(p.accesses, func(a access) bool { return a.Instr == in }); at >= 0 {
		address, size := p.accesses[at].address, int64(in.Type.Size())
		wide.Args[0] = body.binary(ir.Add, address.base, body.binary(ir.Mul, index, f.Int(ir.I64, size)))
		wide.Imm = address.offset + skipped*size
	}
	if in.Dst != ir.None {
		wide.Dst = f.NewVar(p.vectorType(f.Type(in.Dst)), f.Name(in.Dst))
		p.vectors[in.Dst] = wide.Dst
	}
	f.Append(body.block, wide)
}

func (p *plan) extendLanes(setup, body writer, in *ir.Instr) ir.Value {
	x := p.vectorOf(setup, in.Args[0])
	if in.Type.IsUnsigned() {
		return body.binary(ir.And, x, p.vectorOf(setup, p.f.Int(ir.I32, in.Type.Wrap(-1))))
	}
	unused := p.f.Int(ir.I32, int64(32-in.Type.Bits()))
	return body.binary(ir.Shr, body.binary(ir.Shl, x, unused), unused)
}

// handOver brings the original loop's starting values up to where the vector loop stopped.
func (p *plan) handOver(finish writer) {
	for _, c := range p.counters {
		start := p.l.initial(c.phi)
		finish.assign(start, finish.binary(ir.Add, start, finish.binary(ir.Mul, finish.narrow(c.phi.Type, p.trips), c.step)))
	}
	for _, r := range p.reductions {
		start, lanes := p.l.initial(r.phi), p.vectors[r.phi.Dst]
		total := finish.add(ir.Reduce, p.f.Type(lanes), r.phi.Type, lanes)
		total.Imm = int64(r.op)
		finish.assign(start, finish.binary(r.op, start, total.Dst))
	}
}
