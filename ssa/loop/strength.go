package loop

// Strength reduction makes each address that is linear in a counter cheap to compute. If the
// machine can scale the counter, the address becomes base + counter*scale with everything else
// hoisted; if not, it becomes a pointer of its own that is stepped on each trip.
//
//	a[i*n + k], k counting    =>    (a + 8*i*n)[k]
//	b[k*n + j], k counting    =>    *p; p += 8*n

import (
	"slices"

	"example.com/minic/ir"
)

const maxPointers = 6 // added to one loop

// ReduceStrength rewrites addresses, and keeps what one trip stores for the next (see carry.go).
func (o *Optimizer) ReduceStrength(f *ir.Func) {
	loops := o.findLoops(f)
	if len(loops) == 0 {
		return
	}
	o.Analyze(f)
	o.Emitter.Reset(f, &o.Defs)
	for i := range loops {
		l := &loops[i]
		o.Emitter.Enter(l.preheader)
		o.memory = o.memory[:0]
		o.eachOwnBlock(l, func(b *ir.Block, _ bool) {
			for _, in := range b.Instrs {
				if address, ok := o.linearAccess(l, in); ok {
					o.memory = append(o.memory, access{in, b, address})
				}
			}
		})
		o.carryStores(l)
		o.reduce(l)
		o.flush(l.preheader)
	}
	o.Changed()
}

func (o *Optimizer) reduce(l *loop) {
	type reduced struct {
		address linear
		value   ir.Value
	}
	var done []reduced
	pointers, frequencies := 0, o.f.Frequencies()
	for _, a := range o.memory {
		if a.Op != ir.Load && a.Op != ir.Store {
			continue
		}
		offset := a.address.offset
		a.address.offset = 0
		value := ir.None
		scale, _ := o.f.IntValue(a.address.scale)
		switch at := slices.IndexFunc(done, func(r reduced) bool { return r.address == a.address }); {
		case o.isScaledAlready(a):
			continue
		case scale == 1 || scale == 2 || scale == 4 || scale == 8:
			value = o.scaleCounter(a)
		case at >= 0:
			value = done[at].value
		case pointers < maxPointers && 4*frequencies.Of(a.block.ID) > frequencies.Of(l.header.ID):
			value = o.addPointer(l, a)
			done = append(done, reduced{a.address, value})
			pointers++
		default:
			continue
		}
		a.Args[0], a.Imm = value, offset
	}
}

// isScaledAlready reports whether an address is its counter, or its base plus a multiple that the machine can form.
func (o *Optimizer) isScaledAlready(a access) bool {
	sum := o.Defs.Match(a.Args[0], ir.Add)
	if sum == nil || !slices.Contains(sum.Args, a.address.base) {
		return a.Args[0] == a.address.counter
	}
	return slices.ContainsFunc(sum.Args, func(v ir.Value) bool {
		x, n, ok := o.Emitter.MatchInt(v, ir.Mul)
		return v == a.address.counter || ok && x == a.address.counter && (n == 2 || n == 4 || n == 8)
	})
}

// scaleCounter computes base + counter*scale just before an access.
func (o *Optimizer) scaleCounter(a access) ir.Value {
	v := a.address.counter
	apply := func(op ir.Op, operand ir.Value, identity int64) {
		if !o.f.IsInt(operand, identity) {
			in := o.f.NewInstr(op, ir.I64, a.Pos, o.f.NewVar(ir.I64, ""), v, operand)
			a.block.Instrs = slices.Insert(a.block.Instrs, slices.Index(a.block.Instrs, a.Instr), in)
			o.Defs.Set(in, a.block.ID)
			v = in.Dst
		}
	}
	apply(ir.Mul, a.address.scale, 1)
	apply(ir.Add, a.address.base, 0)
	return v
}

func (o *Optimizer) addPointer(l *loop, a access) ir.Value {
	pointer := o.f.NewVar(ir.I64, "")
	step := o.Emitter.New(ir.Add, ir.I64, ir.I64, pointer, o.stride(l, a.address))
	o.insertAtEnd(l.latch, step)
	o.addPhi(l, pointer, o.start(l, a.address), step.Dst)
	return pointer
}
