package loop

// Loop versioning moves out the invariant loads that stay in a loop only because a store might
// change them. Types say nothing about aliasing here, so that is every member of a struct such as
// m below. A test before the loop shows that no store comes near them; a copy runs if one might.
//
//	top: d = load m.data                 d = load m.data
//	     d[i] = d[i-1] + x       =>      if d[first..last] overlaps m.data goto copy
//	     if … goto top                   top: d[i] = d[i-1] + x
//	                                          if … goto top
//
// The test uses the loaded values, and that is sound by induction on the trips: as long as no store
// has changed them, the next store lies where the test looked. This file decides what to move, and
// extents.go makes the test.

import (
	"cmp"
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/alias"
	"example.com/minic/ssa/internal/flow"
	"example.com/minic/ssa/internal/pass"
)

const (
	maxVersionedSize  = 500 // instructions
	minVersionedTrips = 4   // as estimated; what a vector loop leaves over has fewer
	// What a trip saves is counted in instructions. A cell that goes round in a variable also saves
	// the wait for its store.
	carriedCellGain = 5
	minGain         = 3
	maxSizePerGain  = 16 // a large loop is not doubled for a small share of its time
	maxTestsPerGain = 2
	// The odds that the test finds no overlap.
	oddsOfNoOverlap = 1000
)

// A version is the plan for the fast copy of a loop.
type version struct {
	promotion
	hoisted []access
	// sameAs maps each hoisted value to itself or, if it is a load, to the first load of that place.
	sameAs map[ir.Value]ir.Value
	// doubtful holds those that the first trip might not see, as a store comes before their load. None is used as an address.
	doubtful map[ir.Value]bool

	writes  []*ir.Instr
	watched []*ir.Instr // the loads that are to be made before the loop
	carried []*ir.Instr // stores to those places, which then go round in variables
	tests   overlapTests
}

// VersionLoops gives each innermost loop that gains by it a copy without its invariant loads.
func (o *Optimizer) VersionLoops(f *ir.Func) {
	var versions []*version
	for i := range o.findLoops(f) {
		if v := o.loops[i].planVersion(); v != nil {
			versions = append(versions, v)
		}
	}
	for _, v := range versions {
		v.rewrite()
	}
	if versions != nil {
		o.Repair(f)
		o.Scalar.Simplify(f)
	}
}

func (l *loop) planVersion() *version {
	if !l.IsInnermost() || l.Size > maxVersionedSize || !l.hasStoreAndInvariantLoad() ||
		l.Func.Frequencies().TripCount(l.Node) < minVersionedTrips {
		return nil
	}
	l.Analyze(l.Func)
	v := &version{promotion: promotion{loop: l}, sameAs: map[ir.Value]ir.Value{}, doubtful: map[ir.Value]bool{}}
	for _, in := range l.All {
		if in.Op.Info().Has(ir.WritesMemory) {
			v.writes = append(v.writes, in)
		}
	}
	v.findInvariants()
	gain := len(v.hoisted) + carriedCellGain*len(v.carried)
	if gain < minGain || l.Size > maxSizePerGain*gain || !v.planTests() {
		return nil
	}
	if tests := len(v.tests.pairs); tests == 0 || tests > maxTestsPerGain*gain {
		return nil
	}
	return v
}

// hasStoreAndInvariantLoad is a quick test that spares most loops the rest.
func (l *loop) hasStoreAndInvariantLoad() bool {
	stores, loads := false, false
	for _, in := range l.All {
		if in.Type.IsVector() {
			return false
		}
		stores = stores || in.Op == ir.Store
		loads = loads || in.Op == ir.Load && l.IsInvariant(in.Args[0])
	}
	return stores && loads
}

func (v *version) isInvariant(x ir.Value) bool { return v.IsInvariant(x) || v.sameAs[x] != ir.None }

func (v *version) nameOf(x ir.Value) ir.Value { return cmp.Or(v.sameAs[x], x) }

// findInvariants lists what would be invariant if no store changed what the loop loads from an invariant address.
func (v *version) findInvariants() {
	afterWrite := false
	for b, certain := range v.ownBlocks {
		for _, in := range b.Instrs {
			switch {
			case in.Dst == ir.None || in.Has(ir.Volatile) || slices.ContainsFunc(in.Args, func(x ir.Value) bool { return !v.isInvariant(x) }):
			case in.Op == ir.Load:
				v.considerLoad(access{in, b}, certain, afterWrite)
			case pass.CanSpeculate(v.Func, in):
				v.addHoisted(access{in, b}, in.Dst, slices.ContainsFunc(in.Args, func(x ir.Value) bool { return v.doubtful[x] }))
			}
			certain = certain && !v.mayStop(in)
			afterWrite = afterWrite || in.Op.Info().Has(ir.WritesMemory)
		}
	}
}

func (v *version) addHoisted(a access, name ir.Value, isDoubtful bool) {
	v.hoisted = append(v.hoisted, a)
	v.sameAs[a.Dst], v.doubtful[a.Dst] = name, isDoubtful
}

// considerLoad watches a load with an invariant address, if it cannot fault before the loop and only plain stores may change it.
func (v *version) considerLoad(load access, certain, afterWrite bool) {
	cell := alias.Accessed(load.Instr)
	earlier := slices.IndexFunc(v.watched, func(other *ir.Instr) bool {
		return v.nameOf(other.Args[0]) == v.nameOf(cell.Base) && other.Imm == load.Imm && other.Type == load.Type &&
			v.Func.Type(other.Dst) == v.Func.Type(load.Dst)
	})
	ownStore := slices.IndexFunc(v.writes, func(write *ir.Instr) bool { return write.Op == ir.Store && v.isSameCell(load.Instr, write) })
	defiesTest := func(write *ir.Instr) bool { return !isPlainAccess(write) && v.Alias.MayWrite(write, cell) }
	switch {
	case v.doubtful[cell.Base] || slices.ContainsFunc(v.writes, defiesTest):
	case earlier >= 0:
		if v.isInvariant(v.watched[earlier].Dst) {
			v.addHoisted(load, v.watched[earlier].Dst, afterWrite)
		}
	case !certain && !pass.CanAlwaysRead(v.Func, load.Instr):
	case ownStore >= 0:
		if len(v.carried) < maxPromotedCells && !slices.ContainsFunc(v.carried, func(store *ir.Instr) bool { return v.isSameCell(load.Instr, store) }) {
			v.watched, v.carried = append(v.watched, load.Instr), append(v.carried, v.writes[ownStore])
		}
	case v.isMemberOrPointer(load.Instr):
		v.watched = append(v.watched, load.Instr)
		v.addHoisted(load, load.Dst, afterWrite)
	}
}

// isMemberOrPointer leaves out the numbers in an array, which the loop often does store to, as in d[i][j] += d[i][k].
func (v *version) isMemberOrPointer(load *ir.Instr) bool {
	return load.Type == ir.I64 || v.Defs.Match(load.Args[0], ir.Add) == nil
}

// rewrite makes the original loop the fast one.
func (v *version) rewrite() {
	f, slow, pos := v.Func, v.Duplicate(), v.Latch.Terminator().Pos
	v.Remark(f, pos, "loop versioned: it loads its invariants once, if a test at run time finds that no store can change them")
	for _, a := range v.hoisted {
		v.hoist(a.Instr)
	}
	for b := range v.Blocks {
		b.Instrs = slices.DeleteFunc(b.Instrs, func(in *ir.Instr) bool { return v.sameAs[in.Dst] != ir.None })
	}
	v.survey()
	for _, store := range v.carried {
		v.promote(f.CloneInstr(store), false)
	}
	end := v.Preheader.Terminator()
	e := v.Write(f, v.Preheader, pos)
	branch := f.NewInstr(ir.Branch, ir.I32, e.Pos, ir.None, v.tests.emit(e), f.Int(ir.I32, 0))
	branch.Cond = ir.Eq
	e.InsertAtEnd()
	*end = *branch
	flow.CopyEdge(f, v.Preheader, slow, v.Preheader.Succs[flow.Then])
	flow.Weigh(v.Preheader, oddsOfNoOverlap, 1)
}
