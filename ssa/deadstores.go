package ssa

// A store is dead if its block overwrites it before anything can read it, or if it goes to a
// stack slot that nothing ever reads.

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/alias"
)

const maxOverwritesTracked = 8

// RemoveDeadStores deletes writes that cannot be seen. It leaves f analysed.
func (o *Optimizer) RemoveDeadStores(f *ir.Func) {
	o.Analyze(f)
	o.markReadSlots(f)
	for _, b := range f.Blocks {
		later, removed := make([]alias.Location, 0, maxOverwritesTracked), false
		for _, in := range slices.Backward(b.Instrs) {
			isWrite := in.Op == ir.Store || in.Op == ir.MemCopy || in.Op == ir.MemZero
			if isWrite && !in.Has(ir.Volatile) {
				if o.isUnseen(alias.Accessed(in), later) {
					in.Delete()
					removed = true
					continue
				}
				if len(later) == cap(later) {
					later = slices.Delete(later, 0, 1)
				}
				later = append(later, alias.Accessed(in))
			}
			if len(later) > 0 && in.Op.Info().Has(ir.ReadsMemory) {
				later = slices.DeleteFunc(later, func(l alias.Location) bool { return o.Alias.MayRead(in, l) })
			}
		}
		if removed {
			b.Compact()
			o.Changed()
		}
	}
}

func (o *Optimizer) markReadSlots(f *ir.Func) {
	o.marks = ir.Zeroed(o.marks, len(f.Slots))
	if len(f.Slots) == 0 {
		return
	}
	for _, b := range f.Blocks {
		for _, in := range b.Instrs {
			if in.Op == ir.Load || in.Op == ir.MemCopy {
				if slot, ok := o.Alias.Slot(in.Args[len(in.Args)-1]); ok {
					o.marks[slot] = true
				}
			}
		}
	}
}

func (o *Optimizer) isUnseen(written alias.Location, later []alias.Location) bool {
	if slot, ok := o.Alias.Slot(written.Base); ok && !o.marks[slot] {
		return true
	}
	return slices.ContainsFunc(later, func(cover alias.Location) bool {
		distance, known := o.Alias.Distance(cover, written)
		return known && distance >= 0 && distance+written.Size <= cover.Size
	})
}
