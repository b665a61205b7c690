package vector

// This file writes the instructions of the graph's nodes, each when a user first asks for it.
// A value has two forms, and either can be made from the other: a scalar for each trip, and
// vectors. Where the lanes of one value do not fit one register, it has several vectors, its parts.

import (
	"slices"

	"example.com/minic/internal/buffer"
	"example.com/minic/ir"
)

// A writer writes the code for a number of trips at once. It fills lists that are in no block
// yet, so that their cost can be weighed before the function is changed.
type writer struct {
	*plan
	trips int // or, in a loop that is rolled up, copies of the statement

	stretches []code // by number; the first is the set-up of this vector loop
	finish    code   // what follows the loop
	current   int    // the stretch whose stores are being written
	out       *code

	scalars   map[scalarKey]ir.Value
	vectors   map[vectorKey]ir.Value
	performed map[*access]bool // such a load must not be repeated, since a store may have followed it
	variables map[*carried][]variable
}

// The keys are small, since a writer spends much of its time looking them up.
type (
	scalarKey struct{ node, trip int32 }
	vectorKey struct {
		node       int32
		size, part int16
	}
)

// code is straight-line code in which no computation is repeated.
type code struct {
	instrs []*ir.Instr
	again  test // for an inner loop: whether it goes round again
}

// A computation is an instruction without its arguments.
type computation struct {
	op          ir.Op
	typ, result ir.Type
	cond        ir.Cond
	flags       ir.Flag
	imm         int64
}

func (p *plan) newWriter(trips int) *writer {
	return &writer{
		plan: p, trips: trips, stretches: make([]code, p.lastStretch+1),
		scalars: takeMap(&p.pool.scalars, &p.pool.used.scalars), vectors: takeMap(&p.pool.vectors, &p.pool.used.vectors),
		performed: map[*access]bool{}, variables: map[*carried][]variable{},
	}
}

// emit adds an instruction without Cond or Imm, and returns its result, of the type result.
func (w *writer) emit(op ir.Op, t, result ir.Type, args ...ir.Value) ir.Value {
	return w.put(computation{op: op, typ: t, result: result}, args...)
}

func (w *writer) put(c computation, args ...ir.Value) ir.Value {
	if v := w.find(c, args); v != ir.None {
		return v
	}
	in := w.f.NewInstr(c.op, c.typ, w.pos, ir.None, args...)
	in.Cond, in.Flags, in.Imm = c.cond, c.flags, c.imm
	w.out.instrs = buffer.Push(w.out.instrs, in)
	if c.result != ir.Void {
		in.Dst = w.f.NewVar(c.result, "")
	}
	return in.Dst
}

// find returns the result of an equal instruction in the current code, or None. Variables are numbered
// as they are made, so the search can stop at the newest argument, which is seldom far back.
func (w *writer) find(c computation, args []ir.Value) ir.Value {
	if c.result == ir.Void {
		return ir.None
	}
	newest := ir.None
	for _, arg := range args {
		newest = max(newest, arg)
	}
	isLoad := c.op.Info().Has(ir.ReadsMemory)
	for _, in := range slices.Backward(w.out.instrs) {
		switch {
		case in.Dst == ir.None && isLoad: // a store
			return ir.None
		case in.Dst == ir.None || in.Op == ir.Copy:
		case in.Dst <= newest:
			return ir.None
		case in.Op == c.op && slices.Equal(in.Args, args) && c == computation{in.Op, in.Type, w.f.Type(in.Dst), in.Cond, in.Flags, in.Imm}:
			return in.Dst
		}
	}
	return ir.None
}

// apply emits an operation whose result has the type of its first argument.
func (w *writer) apply(op ir.Op, args ...ir.Value) ir.Value {
	t := w.f.Type(args[0])
	return w.emit(op, t, t, args...)
}

// assign sets a variable that has other assignments.
func (w *writer) assign(variable, v ir.Value) {
	w.out.instrs = append(w.out.instrs, w.f.NewInstr(ir.Copy, w.f.Type(variable), w.pos, variable, v))
}

// read returns a copy of such a variable, which keeps its present value.
func (w *writer) read(variable ir.Value) ir.Value {
	snapshot := w.f.NewVarLike(variable)
	w.assign(snapshot, variable)
	return snapshot
}

// writeIn directs the output to c, until the function that it returns is called.
func (w *writer) writeIn(c *code, pos ir.Pos) (restore func()) {
	out, before := w.out, w.pos
	w.out, w.pos = c, pos
	return func() { w.out, w.pos = out, before }
}

// home returns where n is computed: as early as can be, but not in an inner loop that has ended.
func (w *writer) home(n *node) *code {
	if isInnerLoop(n.stretch) && n.stretch < w.current {
		return &w.stretches[n.stretch+1]
	}
	return &w.stretches[n.stretch]
}

// lanesOf returns how many lanes of that size one part has.
func (w *writer) lanesOf(size int) int { return min(w.trips&-w.trips, w.Target.VectorSize/size) }

func (w *writer) partsOf(size int) int { return w.trips / w.lanesOf(size) }

func (w *writer) vectorType(n *node, size int) ir.Type {
	return laneType(n, size).Vector(w.lanesOf(size))
}

// tripOf returns which trip a lane does, counting through all the parts. It is its own inverse.
func (w *writer) tripOf(lane int) int {
	if w.backward {
		return w.trips - 1 - lane
	}
	return lane
}

// scalar returns n's value on one trip.
func (w *writer) scalar(n *node, trip int) ir.Value {
	if n.op == ir.Nop {
		return n.value
	}
	known, key, home := w.scalars, scalarKey{n.id, int32(trip)}, w.home(n)
	if !n.varies {
		key.trip = 0
	}
	if n.stretch == beforeLoop && !n.varies {
		known, home = w.invariants, w.afterGuards()
	}
	v := known[key]
	if v == ir.None {
		defer w.writeIn(home, n.pos)()
		v = w.computeScalar(n, int(key.trip))
		known[key] = v
	}
	return v
}

func (w *writer) computeScalar(n *node, trip int) ir.Value {
	switch {
	case n.op == ir.HasVectors:
		return w.emit(n.op, n.typ, n.typ)
	case n.op == ir.Build:
		return w.scalar(n.turns[trip%len(n.turns)], 0)
	case n.op == ir.Phi && (n.isCounter() || n.inScalars):
		return w.carriedScalar(n.carried, trip)
	case n.op == ir.Load && w.canLoadAgain(n.access):
		return w.loadScalar(n.access, trip)
	case n.op == ir.Load || n.op == ir.Phi || n.varies && !n.inScalars && !isAddressArithmetic(n):
		return w.extractLane(n, trip)
	}
	return w.scalarOperation(n, trip)
}

// isAddressArithmetic reports whether n is cheaper to compute again for one trip than to take from a vector.
func isAddressArithmetic(n *node) bool { return n.typ.IsInt() && isModular(n.op) && n.op != ir.Blend }

func (w *writer) scalarOperation(n *node, trip int) ir.Value {
	args := make([]ir.Value, 0, 4)
	for i, arg := range n.args {
		if n.op == ir.Blend && i == 0 && arg.op == ir.Mask {
			args = append(args, w.scalar(arg.args[0], trip), w.scalar(arg.args[1], trip))
		} else {
			args = append(args, w.scalar(arg, trip))
		}
	}
	switch t := w.f.Type(args[0]); {
	case n.op == ir.Mask:
		return w.apply(ir.Neg, w.put(computation{op: ir.Compare, typ: t, result: ir.I32, cond: n.cond}, args...))
	case n.op == ir.Blend && n.args[0].op == ir.Mask:
		return w.choose(n.args[0].cond, args[0], args[1], args[2], args[3])
	case n.op == ir.Blend:
		return w.choose(ir.Ne, args[0], w.f.Int(t, 0), args[1], args[2])
	case n.op == ir.Abs && t.IsInt():
		return w.choose(ir.Lt, args[0], w.f.Int(t, 0), w.apply(ir.Neg, args[0]), args[0])
	case n.op == ir.Extend:
		return w.emit(ir.Extend, n.cell, n.typ, args[0])
	case n.flags != 0:
		return w.put(computation{op: n.op, typ: t, result: t, flags: n.flags}, args...)
	case len(args) == 2:
		return w.combine(n.op, args[0], args[1])
	default:
		return w.emit(n.op, t, n.typ, args[0])
	}
}

// choose returns the scalar then if x cond y, and else otherwise.
func (w *writer) choose(cond ir.Cond, x, y, then, otherwise ir.Value) ir.Value {
	return w.put(computation{op: ir.Select, typ: w.f.Type(x), result: w.f.Type(then), cond: cond}, x, y, then, otherwise)
}

// combine applies op to two scalars, for which the IR writes a minimum or a maximum as a choice.
func (w *writer) combine(op ir.Op, x, y ir.Value) ir.Value {
	if cond, isChoice := op.WinsIf(); isChoice {
		return w.choose(cond, x, y, x, y)
	}
	return w.apply(op, x, y)
}

func (w *writer) extractLane(n *node, trip int) ir.Value {
	size, lane := min(n.lanes.size, n.typ.Size()), w.tripOf(trip)
	return w.extract(w.vector(n, size, lane/w.lanesOf(size)), lane%w.lanesOf(size), n.bounds, n.typ)
}

// extract returns one lane of v, whose value has the bounds b, as a scalar of the type t.
func (w *writer) extract(v ir.Value, lane int, b bounds, t ir.Type) ir.Value {
	vector := w.f.Type(v)
	x := w.emit(ir.Extract, vector, vector.Lane().Widened(), v, w.f.Int(ir.I32, int64(lane)))
	if size := vector.Lane().Size(); size < t.Size() {
		return w.emit(ir.Extend, b.cell(size), t, x)
	}
	return x
}

// vector returns one part of n's value, in lanes of that size.
func (w *writer) vector(n *node, size, part int) ir.Value {
	key := vectorKey{n.id, int16(size), int16(part)}
	if !n.varies {
		key.part = 0
	}
	if w.vectors[key] == ir.None {
		defer w.writeIn(w.home(n), n.pos)()
		switch {
		case !n.varies:
			w.vectors[key] = w.splat(w.vectorType(n, size), w.scalar(n, 0))
		case n.isCounter() && size <= n.typ.Size():
			w.vectors[key] = w.counterVector(n.carried, size, part)
		case size > n.lanes.size:
			w.vectors[key] = w.widen(n, size, part)
		case size < n.lanes.size:
			w.vectors[key] = w.narrow(n, size, part)
		default:
			w.vectors[key] = w.computeVector(n, size, part)
		}
	}
	return w.vectors[key]
}

// asLane returns the scalar that Splat and Build take for a lane of t.
func (w *writer) asLane(t ir.Type, x ir.Value) ir.Value {
	c, isConstant := w.f.IntValue(x)
	switch from, to := w.f.Type(x), t.Lane().Widened(); {
	case isConstant:
		return w.f.Int(to, t.Lane().Wrap(c))
	case from.Size() > to.Size():
		return w.emit(ir.Truncate, from, to, x)
	case from.Size() < to.Size():
		return w.emit(ir.Extend, from, to, x)
	}
	return x
}

func (w *writer) splat(t ir.Type, x ir.Value) ir.Value { return w.emit(ir.Splat, t, t, w.asLane(t, x)) }

// repeated returns a vector, made before the loop, with the integer c in each lane.
func (w *writer) repeated(t ir.Type, c int64) ir.Value {
	defer w.writeIn(&w.stretches[beforeLoop], w.pos)()
	return w.splat(t, w.f.Int(ir.I64, c))
}

// build puts one part together from a scalar for each trip.
func (w *writer) build(t ir.Type, part int, scalar func(trip int) ir.Value) ir.Value {
	lanes := make([]ir.Value, t.Lanes())
	for i := range lanes {
		lanes[i] = w.asLane(t, scalar(w.tripOf(part*len(lanes)+i)))
	}
	return w.emit(ir.Build, t, t, lanes...)
}

// computeVector returns one part of n in lanes of its own size.
func (w *writer) computeVector(n *node, size, part int) ir.Value {
	t := w.vectorType(n, size)
	arg := func(i int) ir.Value { return w.vector(n.args[i], argumentSize(n, n.args[i]), part) }
	op, cond := n.inLanesOf(size)
	switch {
	case n.inScalars || op == ir.Build:
		return w.build(t, part, func(trip int) ir.Value { return w.scalar(n, trip) })
	case op == ir.Phi:
		return w.carriedVector(n.carried, part)
	case op == ir.Load:
		return w.loadVector(n.access, part)
	case op == ir.Truncate:
		return arg(0)
	case op == ir.Extend:
		return w.extendInLanes(n.cell, arg(0))
	case op == ir.IntToFloat || op == ir.FloatToInt || op == ir.FloatResize:
		return w.convert(n, part)
	case op == ir.ByteSwap:
		return w.reverseBytes(arg(0))
	case op == ir.Bitcast:
		return w.reinterpret(t, arg(0))
	case op == ir.Mask:
		return w.put(computation{op: op, typ: w.vectorType(n.args[0], size), result: t, cond: cond}, arg(0), arg(1))
	case op == ir.Blend:
		return w.emit(op, t, t, arg(0), arg(1), arg(2))
	case isShift(op) && !n.args[1].varies:
		if n.lanes.holds != n.bounds {
			op = ir.UShr
		}
		return w.apply(op, arg(0), w.scalar(n.args[1], 0))
	case len(n.args) == 1:
		return w.apply(op, arg(0))
	}
	return w.apply(op, arg(0), arg(1))
}

// extendInLanes extends the low bytes of each of v's lanes, which make a cell, to the rest of the lane.
func (w *writer) extendInLanes(cell ir.Type, v ir.Value) ir.Value {
	t := w.f.Type(v)
	unused := w.f.Int(ir.I32, int64(t.Lane().Bits()-cell.Bits()))
	switch {
	case t.Lane().Size() <= cell.Size():
		return v
	case cell.IsUnsigned():
		return w.apply(ir.And, v, w.repeated(t, cell.Wrap(-1)))
	case t.Lane() == ir.I64: // which has no arithmetic shift
		sign := w.repeated(t, 1<<(cell.Bits()-1))
		return w.apply(ir.Sub, w.apply(ir.Xor, w.extendInLanes(ir.UnsignedOfSize(cell.Size()), v), sign), sign)
	}
	return w.apply(ir.Shr, w.apply(ir.Shl, v, unused), unused)
}

func (w *writer) reinterpret(t ir.Type, v ir.Value) ir.Value {
	if w.f.Type(v) == t {
		return v
	}
	return w.emit(ir.Bitcast, w.f.Type(v), t, v)
}
