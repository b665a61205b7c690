package loop

// This file makes the test for loop versioning. An extent is the bytes that some accesses touch
// in all the trips, and the test is that none of those stored overlaps one of those watched.
//
//	for (i = 0; i < n; i++) d[i] = …     the extent starts at d, and has 8 bytes and 8 more for each further trip
//
// All arithmetic is modulo 2^64, and the limits below keep each size under 2^63.

import (
	"math"
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/alias"
	"example.com/minic/ssa/internal/fold"
	"example.com/minic/ssa/internal/induction"
)

const (
	maxStride = 1 << 31
	maxSpan   = 1 << 30 // of the counter
	maxIndex  = 1 << 16 // that is bounded by its type or by a mask
	// maxGap is how many other bytes may lie among the accesses of one extent. More might be an array that the loop writes.
	maxGap = 32
)

type extent struct {
	start, stride induction.Form
	size          int64 // on one trip
	accesses      []*ir.Instr
}

func (x *extent) moves() bool { return !x.stride.Equal(induction.Form{}) }

type extentPair struct{ stored, watched *extent }

type overlapTests struct {
	pairs []extentPair
	trips induction.TripCount // if some extent moves
}

// planTests reports whether each store that may change a watched place can be tested.
func (v *version) planTests() bool {
	analysis := induction.Analysis{Loop: v.Loop, AlsoInvariant: v.isInvariant, SameAs: v.nameOf, Thorough: true}
	var stored, watched []*extent
	for _, load := range v.watched {
		watched = addExtent(watched, &extent{start: analysis.Address(load), size: int64(load.Type.Size()), accesses: []*ir.Instr{load}})
	}
	for _, store := range v.writes {
		if !v.mayChange([]*ir.Instr{store}, v.watched) {
			continue
		}
		x := v.extentOf(&analysis, store)
		if x == nil {
			return false
		}
		stored = addExtent(stored, x)
	}
	for _, x := range stored {
		for _, y := range watched {
			if !v.mayChange(x.accesses, y.accesses) {
				continue
			}
			if gap, isKnown := y.start.Gap(x.start); isKnown && gap < x.size && -gap < y.size {
				return false // the test would always fail
			}
			v.tests.pairs = append(v.tests.pairs, extentPair{x, y})
		}
	}
	return !slices.ContainsFunc(stored, (*extent).moves) || v.tests.countTrips(&analysis)
}

// mayChange reports whether one of the stores may change what one of the loads reads, other than as its carried cell.
func (v *version) mayChange(stores, loads []*ir.Instr) bool {
	for _, store := range stores {
		for _, load := range loads {
			isOwn := !v.isInvariant(load.Dst) && store.Op == ir.Store && v.isSameCell(load, store)
			if !isOwn && v.Alias.MayWrite(store, alias.Accessed(load)) {
				return true
			}
		}
	}
	return false
}

// extentOf returns the extent of a store, or nil if its address is neither affine nor made so by leaving out a small index.
func (v *version) extentOf(analysis *induction.Analysis, store *ir.Instr) *extent {
	address, size := analysis.Address(store), int64(store.Type.Size())
	for _, term := range address.Terms {
		index := term.Atoms()[0]
		if len(term.Atoms()) > 1 || index.IsTrip() || v.isInvariant(index.Value) {
			continue
		}
		most := v.boundOf(index.Value)
		if most > maxIndex || term.Coefficient < 0 || term.Coefficient > maxStride {
			return nil
		}
		address = address.Minus(induction.Form{Terms: []induction.Term{term}})
		size += most * term.Coefficient
	}
	start, stride, isAffine := analysis.Recurrence(address)
	if step, isConstant := stride.Int(); !isAffine || isConstant && (step > maxStride || step < -maxStride) {
		return nil
	}
	return &extent{start, stride, size, []*ir.Instr{store}}
}

// boundOf returns a number that x, taken as unsigned, does not exceed.
func (v *version) boundOf(x ir.Value) int64 {
	def := v.Def(x)
	switch {
	case def == nil:
	case (def.Op == ir.Load || def.Op == ir.Extend) && (def.Type == ir.U8 || def.Type == ir.U16):
		return 1<<def.Type.Bits() - 1
	case def.Op == ir.And:
		if mask, isConstant := v.Func.IntValue(def.Args[1]); isConstant && mask >= 0 {
			return mask
		}
	}
	return math.MaxInt64
}

// addExtent joins x to one that lies beside it, or else to the list.
func addExtent(list []*extent, x *extent) []*extent {
	for _, known := range list {
		gap, isKnown := x.start.Gap(known.start)
		if isKnown && x.stride.Equal(known.stride) && gap >= -x.size-maxGap && gap <= known.size+maxGap {
			known.start = known.start.PlusInt(min(gap, 0))
			known.size = max(known.size, gap+x.size) - min(gap, 0)
			known.accesses = append(known.accesses, x.accesses...)
			return list
		}
	}
	return append(list, x)
}

// countTrips reports whether the loop's closing test bounds its trips.
func (t *overlapTests) countTrips(analysis *induction.Analysis) bool {
	trips, isCounted := analysis.TripCount()
	t.trips = trips
	return isCounted && trips.Exact && analysis.IsInvariant(trips.Span)
}

// emit returns a value that is 0 only if no pair overlaps.
func (t *overlapTests) emit(e *fold.Emitter) ir.Value {
	fails := e.Int(ir.I32, 0)
	failIf := func(cond ir.Cond, x, y ir.Value) { fails = e.Binary(ir.Or, fails, e.Compare(cond, x, y)) }
	furtherTrips := ir.None
	for _, pair := range t.pairs {
		x, y := pair.stored, pair.watched
		// With an offset of the watched size less one, the distance of an overlap is below the sum of the sizes.
		distance, limit := y.start.Minus(x.start).PlusInt(y.size-1).Emit(e), e.Int(ir.I64, x.size+y.size-1)
		if x.moves() {
			if furtherTrips == ir.None {
				span := t.trips.Span.Emit(e)
				failIf(t.trips.Cond.Negated(ir.I64), t.trips.Low.Emit(e), t.trips.High.Emit(e))
				failIf(ir.UGt, span, e.Int(ir.I64, maxSpan))
				furtherTrips = e.BinaryInt(ir.UDiv, span, t.trips.Step)
			}
			step, isConstant := x.stride.Int()
			stride := e.Int(ir.I64, max(step, -step))
			if !isConstant {
				stride = x.stride.Emit(e)
				failIf(ir.UGt, stride, e.Int(ir.I64, maxStride))
			}
			reach := e.Binary(ir.Mul, furtherTrips, stride)
			limit = e.Binary(ir.Add, reach, limit)
			if isConstant && step < 0 {
				distance = e.Binary(ir.Add, distance, reach)
			}
		}
		failIf(ir.ULt, distance, limit)
	}
	return fails
}
