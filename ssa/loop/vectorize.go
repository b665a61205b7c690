package loop

// The vectoriser puts a second loop in front of a counted loop of one block, which does several
// trips at once in the lanes of vectors. The original then finishes, with at least one trip, so
// nothing after it has to change. This file decides; vectorloop.go writes the new loop.
//
// Every access must step by its own size, and every phi be a counter or an integer reduction.
// Where two accesses might overlap in a way that the new order would show, the new loop is
// guarded by a test of their addresses.

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/fold"
)

// VectorSupport describes the target's vectors. The zero value has none.
type VectorSupport struct {
	Width    int // in bytes
	Supports func(ir.Op, ir.Type) bool
}

const (
	maxVectorizedSize = 120
	maxGuards         = 14
	maxDoubledSize    = 24 // a vector loop with up to this many instructions is unrolled once
)

// A plan is what is known about a loop that is being vectorised.
type plan struct {
	*Optimizer
	l          *loop
	laneSize   int
	lanes      int
	packed     ir.Type // see packedType
	copies     int     // of the body
	counters   []counter
	reductions []reduction
	body       []*ir.Instr // what must be done lane by lane, in order
	inductions []*ir.Instr // counters, or truncations of them, that the body uses as data
	accesses   []access
	trips      ir.Value // how many of the original trips the new loop does
	guards     []guard
	vectors    map[ir.Value]ir.Value
}

// A reduction is a phi that only gathers values with op.
type reduction struct {
	phi *ir.Instr
	op  ir.Op
}

type guard struct {
	cond ir.Cond
	x, y ir.Value
}

// Vectorize vectorises the loops that it can.
func (o *Optimizer) Vectorize(f *ir.Func) {
	loops := o.findLoops(f)
	if o.Vectors.Width == 0 || !slices.ContainsFunc(loops, isSimple) {
		return
	}
	o.Analyze(f)
	o.Emitter.Reset(f, &o.Defs)
	var plans []*plan
	for i := range loops {
		l := &loops[i]
		if !isSimple(*l) {
			continue
		}
		p := &plan{Optimizer: o, l: l}
		test, ok := o.exitTestOf(l)
		if !ok || !p.classifyPhis() || !p.findBody() {
			continue
		}
		o.Emitter.Enter(l.preheader)
		if p.findAccesses() && p.countTrips(test) && p.guardOverlaps() {
			plans = append(plans, p)
		}
		o.flush(l.preheader)
		o.Changed()
	}
	for _, p := range plans {
		p.emit()
	}
	if plans != nil {
		o.repair()
	}
}

func isSimple(l loop) bool { return l.header == l.latch && l.size <= maxVectorizedSize }

func (p *plan) classifyPhis() bool {
	for _, phi := range p.l.header.Phis {
		if c, ok := p.counterOf(p.l, phi.Dst); ok {
			p.counters = append(p.counters, c)
		} else if op, ok := p.reductionOf(phi); ok {
			p.reductions = append(p.reductions, reduction{phi, op})
		} else {
			return false
		}
	}
	return true
}

// reductionOf follows phi through the block to its own next value. Each step must be the only
// use of the one before, so that no partial result is seen.
func (p *plan) reductionOf(phi *ir.Instr) (op ir.Op, ok bool) {
	current := phi.Dst
	for _, in := range p.l.header.Instrs {
		if !slices.Contains(in.Args, current) {
			continue
		}
		step := in.Op
		if in.Op == ir.Sub && in.Args[0] == current {
			step = ir.Add
		} else if !isAssociative(in) {
			return op, false
		}
		if p.Defs.Uses(current) != 1 || op != ir.Nop && step != op {
			return op, false
		}
		current, op = in.Dst, step
	}
	usedByOtherPhi := slices.ContainsFunc(p.l.header.Phis, func(other *ir.Instr) bool { return other != phi && p.l.next(other) == current })
	return op, op != ir.Nop && phi.Type.IsInt() && current == p.l.next(phi) && !usedByOtherPhi
}

// findBody works back from the stores and reductions to all that they need.
func (p *plan) findBody() bool {
	var needed []ir.Value
	for _, r := range p.reductions {
		needed = append(needed, p.l.next(r.phi))
	}
	header := p.l.header
	for _, in := range slices.Backward(header.Instrs[:len(header.Instrs)-1]) {
		switch {
		case in.Has(ir.Volatile) || in.Op != ir.Store && in.Op.Info().Has(ir.WritesMemory):
			return false
		case in.Op != ir.Store && !slices.Contains(needed, in.Dst):
		case in.Op == ir.Truncate && p.isCounter(in.Args[0]):
			p.inductions = append(p.inductions, in)
		case !p.isSupported(in):
			return false
		default:
			p.body = append(p.body, in)
			needed = append(needed, laneArgs(in)...)
		}
	}
	slices.Reverse(p.body)
	for _, c := range p.counters {
		if slices.Contains(needed, c.phi.Dst) {
			p.inductions = append(p.inductions, c.phi)
		}
	}
	if len(p.body) == 0 || slices.ContainsFunc(needed, func(v ir.Value) bool { return !p.fitsLane(p.f.Type(v)) }) {
		return false
	}
	if p.packed = p.packedType(); p.packed != ir.Void {
		p.laneSize = p.packed.Size()
	}
	p.lanes, p.copies = p.Vectors.Width/p.laneSize, 1
	if len(p.body) <= maxDoubledSize {
		p.copies = 2
	}
	return true
}

// packedType returns the narrow type of the loop's accesses, if it only moves such data and
// works on its bits. Each 32-bit lane can then hold several elements. Otherwise it returns Void.
func (p *plan) packedType() ir.Type {
	packed := ir.Void
	for _, in := range p.body {
		isAccess := in.Op == ir.Load || in.Op == ir.Store
		switch {
		case isAccess && in.Type.Size() < 4 && (packed == ir.Void || packed.Size() == in.Type.Size()):
			packed = fold.UnsignedOfSize(in.Type.Size())
		case in.Op != ir.And && in.Op != ir.Or && in.Op != ir.Xor && in.Op != ir.Not:
			return ir.Void
		}
	}
	if len(p.reductions)+len(p.inductions) > 0 {
		return ir.Void
	}
	return packed
}

func (p *plan) isCounter(v ir.Value) bool {
	return slices.ContainsFunc(p.counters, func(c counter) bool { return c.phi.Dst == v })
}

// laneArgs returns the arguments of in that differ from lane to lane.
func laneArgs(in *ir.Instr) []ir.Value {
	switch in.Op {
	case ir.Load, ir.Store:
		return in.Args[1:]
	case ir.Shl, ir.Shr, ir.UShr, ir.Rotl:
		return in.Args[:1]
	}
	return in.Args
}

// fitsLane reports whether t is as large as every other value in the body.
func (p *plan) fitsLane(t ir.Type) bool {
	if p.laneSize == 0 {
		p.laneSize = t.Size()
	}
	return t.Size() == p.laneSize && !t.IsVector()
}

func (p *plan) isSupported(in *ir.Instr) bool {
	switch in.Op {
	case ir.Load:
		return p.f.Type(in.Dst) == in.Type.Widened()
	case ir.Store:
		return p.f.Type(in.Args[1]) == in.Type.Widened()
	case ir.Extend:
		return p.f.Type(in.Dst) == ir.I32
	case ir.Shl, ir.Shr, ir.UShr, ir.Rotl:
		if !p.isInvariant(p.l, in.Args[1]) {
			return false
		}
	}
	return p.Vectors.Supports(in.Op, in.Type)
}

func (p *plan) findAccesses() bool {
	for _, in := range p.body {
		if in.Op != ir.Load && in.Op != ir.Store {
			continue
		}
		address, ok := p.linearAccess(p.l, in)
		if !ok || !p.f.IsInt(p.stride(p.l, address), int64(in.Type.Size())) {
			return false
		}
		address.base = p.start(p.l, address)
		p.accesses = append(p.accesses, access{in, p.l.header, address})
	}
	return true
}

// countTrips finds how many trips can be taken for granted after the first, in whole vectors.
func (p *plan) countTrips(test exitTest) bool {
	e, step, cond := &p.Emitter, test.stepBy, test.cond
	low, high := e.BinaryInt(ir.Add, p.l.initial(test.phi), test.offset-step), test.bound
	if step < 0 {
		low, high, step, cond = high, low, -step, cond.Swapped()
	}
	excluded := int64(1)
	switch cond {
	case ir.Le, ir.ULe:
		excluded = 0
	case ir.Ne:
		cond = ir.ULt
	case ir.Lt, ir.ULt:
	default:
		return false
	}
	if step <= 0 || step&(step-1) != 0 {
		return false
	}
	distance := e.BinaryInt(ir.Add, e.Binary(ir.Sub, high, low), -excluded)
	if test.phi.Type == ir.I32 {
		distance = e.Extend(ir.U32, ir.I64, distance)
	}
	further := e.BinaryInt(ir.UDiv, distance, step)
	if n, ok := p.f.IntValue(further); ok && n < int64(8*p.lanes) {
		p.copies = 1
	}
	p.trips = e.BinaryInt(ir.And, further, -int64(p.lanes*p.copies))
	return p.require(cond, low, high) && p.require(ir.Ne, p.trips, p.f.Int(ir.I64, 0))
}

// require adds a guard, and reports false if it is known to fail or is one too many.
func (p *plan) require(cond ir.Cond, x, y ir.Value) bool {
	if holds, decided := fold.Decide(p.f, cond, x, y); decided {
		return holds
	}
	if g := (guard{cond, x, y}); !slices.Contains(p.guards, g) {
		p.guards = append(p.guards, g)
	}
	return len(p.guards) <= maxGuards
}

func (p *plan) guardOverlaps() bool {
	for i, first := range p.accesses {
		for _, second := range p.accesses[i+1:] {
			writes := first.Op == ir.Store || second.Op == ir.Store
			if writes && p.Alias.MayShareObject(first.Args[0], second.Args[0]) && !p.guardPair(first, second) {
				return false
			}
		}
	}
	return true
}

// guardPair requires that second, which now follows all lanes of first, touches nothing that
// first would have touched on a later trip.
func (p *plan) guardPair(first, second access) bool {
	e := &p.Emitter
	gap := e.BinaryInt(ir.Add, e.Binary(ir.Sub, second.address.base, first.address.base), second.address.offset-first.address.offset)
	firstSize, secondSize := int64(first.Type.Size()), int64(second.Type.Size())
	if firstSize == secondSize {
		// A load that reads what a recent trip stored would wait for the store, so keep well clear of that too.
		reach := int64(p.lanes) * firstSize
		if first.Op == ir.Load {
			reach *= 4
		}
		return p.require(ir.UGe, e.BinaryInt(ir.Add, gap, -1), p.f.Int(ir.I64, reach-1))
	}
	// They move at different speeds, so their whole ranges must be apart.
	end := e.Binary(ir.Add, gap, e.BinaryInt(ir.Mul, p.trips, secondSize))
	return p.require(ir.UGe, end, e.BinaryInt(ir.Mul, p.trips, firstSize+secondSize))
}
