package vector

// This file puts the code that the writers have made in front of the scalar loop:
//
//	preheader → guards → vector loop → smaller vector loop → any trips left? → scalar loop → exit
//	              └────────────────────── a guard fails ───────────────────────┘
//
// The scalar loop's phis start from variables that the preheader sets and each vector loop brings up to date.

import (
	"example.com/minic/ir"
	"example.com/minic/ssa/internal/flow"
)

// The weights of a branch that nearly always goes one way.
const usually, seldom = 15, 1

func (p *loopPlan) rewrite() {
	f, l := p.f, p.loop
	entry, toScalar := l.Entry(), f.SplitEdge(l.Preheader, 0)
	out := flow.Reopen(f, l.Preheader)
	out.Pos = l.Latch.Terminator().Pos
	// These may add to the code before the loops, so they come before it is placed.
	w := p.writers[0]
	allTrips := w.scalar(p.allTrips, 0)
	initials := map[*carried]ir.Value{}
	for _, c := range p.carried {
		if c.stretch == firstStretch {
			initials[c] = w.scalar(c.initial, 0)
		}
		if c.memory != nil {
			w.scalar(c.memory.address, 0)
		}
		if c.phi != nil && c.stretch == firstStretch {
			out.Copy(c.resume, c.phi.Args[entry])
			c.phi.Args[entry] = c.resume
		}
	}
	p.placeGuards(out, toScalar)
	p.place(out, p.afterGuards())
	for _, c := range p.carried {
		if c.phi == nil {
			out.Copy(c.resume, initials[c])
		}
	}
	left := out.Unary(ir.Copy, allTrips)
	for _, w := range p.writers {
		p.placeLoop(out, w, left)
	}
	for _, c := range p.carried {
		if c.memory != nil {
			p.storeBack(out, c, initials[c])
		}
	}
	p.handOver(out, left, toScalar)
}

// placeGuards adds the guards, and leaves out in the block where they have all held.
func (p *plan) placeGuards(out *ir.Builder, otherwise *ir.Block) {
	for i, g := range p.guards {
		p.place(out, &p.checks[i])
		next := out.NewBlock("")
		branch(out, g.test, next, otherwise, usually*float32(len(p.guards)), seldom)
		out.Start(next)
	}
}

func branch(out *ir.Builder, t test, then, otherwise *ir.Block, thenWeight, otherwiseWeight float32) {
	from := out.Block()
	out.Branch(t.cond, t.x, t.y, then, otherwise)
	flow.Weigh(from, thenWeight, otherwiseWeight)
}

// placeLoop adds a vector loop, which runs while it has enough of the trips that are left.
func (p *loopPlan) placeLoop(out *ir.Builder, w *writer, left ir.Value) {
	f, trips := p.f, int64(w.trips/w.copies)
	setUp, top, finish, after := out.NewBlock(""), out.NewBlock("vector"), out.NewBlock(""), out.NewBlock("")
	branch(out, test{ir.UGe, left, f.Int(ir.I64, trips)}, setUp, after, usually, seldom)
	out.Start(setUp)
	own := out.Binary(ir.And, left, f.Int(ir.I64, -trips))
	out.Copy(left, out.Binary(ir.Sub, left, own))
	again, countDown := p.endTest(out, own)
	p.place(out, &w.stretches[beforeLoop])
	out.Jump(top)
	out.Start(top)
	for stretch := firstStretch; stretch <= p.lastStretch; stretch++ {
		if !isInnerLoop(stretch) {
			p.place(out, &w.stretches[stretch])
			continue
		}
		original := p.inner[stretch/2-1]
		inner, rest := out.NewBlock(original.Header.Name), out.NewBlock("")
		out.Jump(inner)
		out.Start(inner)
		p.place(out, &w.stretches[stretch])
		edges := original.Latch.Succs
		branch(out, w.stretches[stretch].again, inner, rest, edges[original.BackEdge()].Weight, edges[flow.Other(original.BackEdge())].Weight)
		out.Start(rest)
	}
	if countDown {
		out.Copy(again.x, out.Binary(ir.Sub, again.x, f.Int(ir.I64, trips)))
	}
	rounds := float32(usually)
	if w != p.writers[0] {
		rounds = seldom
	}
	if p.runsOnce(w) {
		out.Jump(finish)
	} else {
		branch(out, again, top, finish, rounds, seldom)
	}
	out.Start(finish)
	p.place(out, &w.finish)
	out.Jump(after)
	out.Start(after)
}

// runsOnce reports whether a vector loop is known never to go round again.
func (p *loopPlan) runsOnce(w *writer) bool {
	known, isKnown := p.allTrips.asConstant()
	return isKnown && (w != p.writers[0] || known < int64(2*w.trips/w.copies))
}

// endTest returns the test that a vector loop, which is to do that many trips, makes at its end. It
// looks at a counter that the loop has anyway or, failing that, at one that must be counted down.
func (p *loopPlan) endTest(out *ir.Builder, trips ir.Value) (again test, countDown bool) {
	for _, c := range p.carried {
		if c.kind != counted || c.stretch != firstStretch || c.typ != ir.I64 {
			continue
		}
		if step, isConstant := c.step.asConstant(); isConstant && step != 0 && c.step.bounds.fitsSigned(2) {
			return test{ir.Ne, c.resume, out.Binary(ir.Add, c.resume, out.Binary(ir.Mul, trips, p.f.Int(ir.I64, step)))}, false
		}
	}
	return test{ir.Ne, out.Unary(ir.Copy, trips), p.f.Int(ir.I64, 0)}, true
}

// storeBack writes a place that was carried in a variable. If the program might never have
// written it, and it has not changed, the store goes to a spare slot instead.
func (p *loopPlan) storeBack(out *ir.Builder, c *carried, initial ir.Value) {
	pl, f := c.memory, p.f
	address := out.Binary(ir.Add, p.writers[0].scalar(pl.address, 0), f.Int(ir.I64, pl.first.Imm))
	if pl.written.table != always {
		bits := func(v ir.Value) ir.Value {
			if c.typ.IsFloat() {
				return out.Convert(ir.Bitcast, c.typ.AsIntegers(), v)
			}
			return v
		}
		size := int64(c.typ.Size())
		address = out.Select(ir.Ne, bits(c.resume), bits(initial), address, f.SlotAddress(f.NewSlot(size, size, ""), 0))
	}
	out.Store(pl.first.Type, address, 0, c.resume)
}

// handOver leaves the loop if no trip is left, and otherwise goes on to the scalar loop.
func (p *loopPlan) handOver(out *ir.Builder, left ir.Value, toScalar *ir.Block) {
	l := p.loop
	back, exit := &l.Latch.Succs[l.BackEdge()], &l.Latch.Succs[flow.Other(l.BackEdge())]
	back.Weight, exit.Weight = 3, 2 // the scalar loop now makes only a few trips
	if !p.mayFinish {
		out.Jump(toScalar)
		return
	}
	done := out.NewBlock("")
	branch(out, test{ir.Eq, left, p.f.Int(ir.I64, 0)}, done, toScalar, 1, 1)
	out.Start(done)
	for _, in := range p.leaving {
		switch c := p.carrierOf(in.Dst); {
		case c == nil:
			p.f.Append(done, p.f.CloneInstr(in))
		case c.nextValue == in.Dst:
			out.Copy(in.Dst, c.resume)
		default:
			out.Copy(in.Dst, out.Binary(ir.Sub, c.resume, c.step.value))
		}
	}
	out.Emit(ir.Jump, ir.Void, ir.None)
	flow.CopyEdge(p.f, done, exit.Block, *exit)
}

// place adds code to the current block.
func (p *plan) place(out *ir.Builder, c *code) {
	for _, in := range c.instrs {
		if in.Op == ir.MaskedStore {
			p.placeMaskedStore(out, in)
		} else {
			p.f.Append(out.Block(), in)
		}
	}
}

// placeMaskedStore first looks whether no lane is set, or all are, since masked stores are slow.
func (p *plan) placeMaskedStore(out *ir.Builder, store *ir.Instr) {
	f, t, mask := p.f, store.Type, store.Args[2]
	lanes := out.Emit(ir.Signs, f.Type(mask), f.NewVar(ir.I32, ""), mask).Dst
	some, all, mixed, done := out.NewBlock(""), out.NewBlock(""), out.NewBlock(""), out.NewBlock("")
	branch(out, test{ir.Eq, lanes, f.Int(ir.I32, 0)}, done, some, 1, 2)
	out.Start(some)
	branch(out, test{ir.Eq, lanes, f.Int(ir.I32, 1<<t.Lanes()-1)}, all, mixed, 1, 1)
	out.Start(all)
	out.Store(t, store.Args[0], store.Imm, store.Args[1])
	out.Jump(done)
	out.Start(mixed)
	if p.Target.VectorCost(store.Op, t) > 0 {
		f.Append(mixed, store)
	} else {
		p.storeLaneByLane(out, store, lanes)
	}
	out.Jump(done)
	out.Start(done)
}

// storeLaneByLane does a masked store that the machine lacks, with a loop over the bits of lanes.
// Storing the old contents in the other lanes would be quicker, but another thread may own them.
func (p *plan) storeLaneByLane(out *ir.Builder, store *ir.Instr, lanes ir.Value) {
	f, t := p.f, store.Type
	lane := ir.UnsignedOfSize(t.Lane().Size())
	values := f.SlotAddress(f.NewSlot(int64(t.Size()), int64(lane.Size()), ""), 0)
	each, done := out.NewBlock("lane"), out.NewBlock("")
	out.Store(t, values, 0, store.Args[1])
	out.Jump(each)
	out.Start(each)
	offset := out.Binary(ir.Mul, out.Extend(ir.U32, ir.I64, out.Unary(ir.TrailingZeros, lanes)), f.Int(ir.I64, int64(lane.Size())))
	out.Store(lane, out.Binary(ir.Add, store.Args[0], offset), store.Imm, out.Load(lane, out.Binary(ir.Add, values, offset), 0))
	out.Copy(lanes, out.Binary(ir.And, lanes, out.Binary(ir.Sub, lanes, f.Int(ir.I32, 1))))
	branch(out, test{ir.Ne, lanes, f.Int(ir.I32, 0)}, each, done, 3, 1)
	out.Start(done)
}
