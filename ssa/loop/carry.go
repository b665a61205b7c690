package loop

// When a trip loads what the one before it stored, as a[i-1] after a[i], the value can go round
// the loop in a variable. That takes the trip through memory off the loop's critical path.

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/alias"
)

// carryStores looks among the linear accesses in o.memory.
func (o *Optimizer) carryStores(l *loop) {
	if o.findWrites(l); len(o.writes) > maxWrites || len(o.memory) > maxAccesses {
		return
	}
	for _, store := range o.memory {
		if store.Op != ir.Store || !o.f.Dominators().Dominates(store.block.ID, l.latch.ID) || o.f.Type(store.Args[1]) != store.Type.Widened() {
			continue
		}
		stride, ok := o.f.IntValue(o.stride(l, store.address))
		if !ok || max(stride, -stride) < int64(store.Type.Size()) {
			continue
		}
		previous := store.address
		previous.offset -= stride
		for _, load := range o.memory {
			if load.Op == ir.Load && load.address == previous && o.canCarry(l, store, load) {
				o.carry(l, store, load)
			}
		}
	}
}

func (o *Optimizer) canCarry(l *loop, store, load access) bool {
	// The first trip's load moves to the preheader, so it must be certain to happen.
	if load.block != l.header || slices.ContainsFunc(l.header.Instrs, o.mayStop) ||
		load.Type.Size() != store.Type.Size() || o.f.Type(load.Dst) != store.Type.Widened() || store.Type.IsVector() {
		return false
	}
	wholeObject := alias.Location{Base: load.Args[0], Offset: -1 << 40, Size: 1 << 41}
	return !slices.ContainsFunc(o.writes, func(write *ir.Instr) bool {
		return write != store.Instr && o.Alias.MayWrite(write, wholeObject)
	})
}

func (o *Optimizer) carry(l *loop, store, load access) {
	t := o.f.Type(load.Dst)
	first := o.Emitter.New(ir.Load, load.Type, t, o.start(l, load.address))
	first.Imm = load.address.offset
	o.Emitter.Keep(first)
	carried := o.f.NewVar(t, "")
	o.addPhi(l, carried, first.Dst, store.Args[1])
	op := ir.Copy
	if load.Type.Size() < t.Size() {
		op = ir.Extend
	}
	load.Op, load.Imm, load.Args[0] = op, 0, carried
}
