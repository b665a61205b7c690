package scalar

// Load and store merging joins accesses to neighbouring bytes that make up one number, in either
// order. The wide access touches just the bytes that the narrow ones did.
//
//	p[0] | p[1] << 8 | p[2] << 16 | p[3] << 24    =>   load.i32 p
//	p[0] = x >> 8; p[1] = x                       =>   store.i16 p, byteswap(x) >> 16

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/fold"
)

// A bytePart is a one-byte access, and the position of its byte in the number.
type bytePart struct {
	access *ir.Instr
	shift  int64
}

// MergeBytes widens loads and stores of single bytes.
func (o *Optimizer) MergeBytes(f *ir.Func) {
	prepared := false
	for _, b := range f.Blocks {
		if !mayMergeBytes(b) {
			continue
		}
		if !prepared {
			o.Index(f)
			o.Emitter.Reset(f, &o.Defs)
			prepared = true
		}
		o.Emitter.Enter(b)
		for i := 0; i < len(b.Instrs); i++ {
			in := b.Instrs[i]
			o.Emitter.Pos = in.Pos
			if merged := o.mergeStores(f, b.Instrs[i:]); merged > 0 {
				i += merged - 1
				continue
			}
			if in.Op == ir.Or || in.Op == ir.Add {
				o.mergeLoads(f, in, b.Instrs[max(i-maxByteWindow, 0):i])
			}
			o.Emitter.Append(in)
		}
		o.Emitter.ReplaceInstrs()
	}
}

const (
	maxMergedBytes = 8
	// maxByteWindow is how many instructions the accesses of one number may be spread over: a byte
	// takes a load, an extension, a shift, an or, and perhaps a copy.
	maxByteWindow = 5 * maxMergedBytes
	// maxByteDepth is the height of a chain of ors, and of one byte's instructions at its foot.
	maxByteDepth = maxMergedBytes + 4
)

func isByteAccess(in *ir.Instr, op ir.Op) bool {
	return in.Op == op && in.Type.Size() == 1 && !in.Has(ir.Volatile)
}

// mayMergeBytes is a quick test that spares most blocks the rest.
func mayMergeBytes(b *ir.Block) bool {
	accesses, shifts := 0, false
	for _, in := range b.Instrs {
		if isByteAccess(in, ir.Load) || isByteAccess(in, ir.Store) {
			accesses++
		}
		shifts = shifts || in.Op >= ir.Shl && in.Op <= ir.UShr
	}
	return accesses > 1 && shifts
}

// byteOrder sorts parts by address and reports whether they are a whole number of 2, 4 or 8
// bytes, and whether its most significant byte comes first.
func byteOrder(parts []bytePart) (bigEndian, ok bool) {
	n := int64(len(parts))
	if n != 2 && n != 4 && n != 8 {
		return false, false
	}
	slices.SortFunc(parts, func(x, y bytePart) int { return int(x.access.Imm - y.access.Imm) })
	first := parts[0]
	bigEndian = first.shift != 0
	for i, part := range parts {
		position := int64(i)
		if bigEndian {
			position = n - 1 - position
		}
		if part.access.Args[0] != first.access.Args[0] || part.access.Imm != first.access.Imm+int64(i) || part.shift != 8*position {
			return false, false
		}
	}
	return bigEndian, true
}

// reverseBytes reverses the low size bytes of v.
func reverseBytes(f *ir.Func, e *fold.Emitter, v ir.Value, size int) ir.Value {
	return e.BinaryInt(ir.UShr, e.Unary(ir.ByteSwap, v), int64(f.Type(v).Bits()-8*size))
}

// mergeLoads makes root a copy of one load, if it combines bytes that are loaded in before
// with no write after them.
func (o *Optimizer) mergeLoads(f *ir.Func, root *ir.Instr, before []*ir.Instr) {
	parts, ok := o.collectLoads(make([]bytePart, 0, maxMergedBytes), root.Dst, 0, maxByteDepth)
	if !ok || !root.Type.IsInt() || len(parts) > root.Type.Size() {
		return
	}
	bigEndian, ok := byteOrder(parts)
	for i, in := range slices.Backward(before) {
		if in.Op.Info().Has(ir.WritesMemory) {
			before = before[i:]
			break
		}
	}
	if !ok || slices.ContainsFunc(parts, func(p bytePart) bool { return !slices.Contains(before, p.access) }) {
		return
	}
	first := parts[0].access
	v := o.Emitter.Load(ir.UnsignedOfSize(len(parts)), root.Type, first.Args[0], first.Imm)
	if bigEndian {
		v = reverseBytes(f, &o.Emitter, v, len(parts))
	}
	fold.BecomeCopy(f, root, v)
	o.Changed()
}

// collectLoads adds the bytes that make up v << shift to parts.
func (o *Optimizer) collectLoads(parts []bytePart, v ir.Value, shift int64, depth int) ([]bytePart, bool) {
	def := o.Defs.Instr(v)
	switch {
	case def == nil || depth == 0 || len(parts) == cap(parts):
	case isByteAccess(def, ir.Load):
		return append(parts, bytePart{def, shift}), def.Type == ir.U8
	case def.Op == ir.Extend && def.Type.Size() == 4 && o.Defs.Match(def.Args[0], ir.Load) != nil:
		return o.collectLoads(parts, def.Args[0], shift, depth-1)
	case def.Op == ir.Extend && def.Type == ir.U8 && o.Defs.Match(def.Args[0], ir.Load) != nil:
		load := o.Defs.Instr(def.Args[0])
		return append(parts, bytePart{load, shift}), isByteAccess(load, ir.Load)
	case def.Op == ir.Or || def.Op == ir.Add:
		if parts, ok := o.collectLoads(parts, def.Args[0], shift, depth-1); ok {
			return o.collectLoads(parts, def.Args[1], shift, depth-1)
		}
	case def.Op == ir.Shl:
		if x, n, ok := o.Emitter.MatchInt(v, ir.Shl); ok && n >= 0 && n < int64(def.Type.Bits()) {
			return o.collectLoads(parts, x, shift+n, depth-1)
		}
	}
	return parts, false
}

// mergeStores emits one store for a run of them at the start of list, with the computations
// in between, and returns how many instructions that covers.
func (o *Optimizer) mergeStores(f *ir.Func, list []*ir.Instr) int {
	if !isByteAccess(list[0], ir.Store) {
		return 0
	}
	whole, _ := o.byteSource(list[0].Args[1])
	var parts []bytePart
	end := 0
	for i, in := range list[:min(len(list), maxByteWindow)] {
		if in.Op.Info().IsPure() {
			continue
		}
		if !isByteAccess(in, ir.Store) || len(parts) == f.Type(whole).Size() {
			break
		}
		source, shift := o.byteSource(in.Args[1])
		if source != whole {
			break
		}
		parts = append(parts, bytePart{in, shift})
		end = i + 1
	}
	bigEndian, ok := byteOrder(parts)
	if !ok {
		return 0
	}
	for _, in := range list[:end] {
		if in.Op != ir.Store {
			o.Emitter.Append(in)
		}
	}
	if bigEndian {
		whole = reverseBytes(f, &o.Emitter, whole, len(parts))
	}
	first := parts[0].access
	o.Emitter.Store(ir.SignedOfSize(len(parts)), first.Args[0], first.Imm, whole)
	o.Changed()
	return end
}

// byteSource returns a value and the shift that brings v's low byte to the bottom of it.
func (o *Optimizer) byteSource(v ir.Value) (ir.Value, int64) {
	v = o.Emitter.LowBits(v, 8, ir.Void)
	for _, op := range [...]ir.Op{ir.UShr, ir.Shr} {
		if x, n, ok := o.Emitter.MatchInt(v, op); ok {
			return x, n
		}
	}
	return v, 0
}
