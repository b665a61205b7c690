package vector

// This file finds where the packing of straight-line code can start (see straight.go).
//
//	r[1] = y;  r[0] = x;  r[2] = z;  r[3] = w    =>    a seed of four stores, in the order x y z w

import (
	"cmp"
	"math/bits"
	"slices"

	"example.com/minic/ir"
)

const (
	maxSeedBytes = 128 // four vectors; a longer run of stores makes several seeds
	leastTerms   = 8   // a shorter sum does not pay for adding up the lanes
)

// A seed is where packing starts.
type seed struct {
	stores []*ir.Instr // by ascending address
	// Or else a sum, and its terms: the like ones first.
	sum   *ir.Instr
	terms []ir.Value
	like  int
}

func roundDownToPowerOfTwo(n int) int { return 1 << bits.Len(uint(n)) / 2 }

// storeSeeds finds the runs of stores of computed values that fill half a register or more.
func storeSeeds(f *ir.Func, b *ir.Block) (seeds []seed) {
	var stores []*ir.Instr
	for _, in := range b.Instrs {
		if in.Op == ir.Store && !in.Type.IsVector() && !in.Has(ir.Volatile) && in.Args[1].IsVar() {
			stores = append(stores, in)
		}
	}
	if len(stores) < 2 {
		return nil
	}
	slices.SortStableFunc(stores, func(x, y *ir.Instr) int {
		xBase, xOffset := placeOfAccess(f, x)
		yBase, yOffset := placeOfAccess(f, y)
		return cmp.Or(cmp.Compare(xBase, yBase), cmp.Compare(xOffset, yOffset))
	})
	for len(stores) > 0 {
		t, count := stores[0].Type, 1
		base, start := placeOfAccess(f, stores[0])
		for ; count < min(len(stores), maxSeedBytes/t.Size(), maxTrips); count++ {
			ownBase, offset := placeOfAccess(f, stores[count])
			if ownBase != base || offset != start+int64(count*t.Size()) || stores[count].Type.Size() != t.Size() {
				break
			}
		}
		count = roundDownToPowerOfTwo(count)
		if count*t.Size() >= halfRegister/2 && count >= 4 || count*t.Size() >= halfRegister {
			seeds = append(seeds, seed{stores: stores[:count]})
		}
		stores = stores[count:]
	}
	return seeds
}

// sumSeeds finds the integer sums of many like terms.
func (o *Optimizer) sumSeeds(f *ir.Func, b *ir.Block) (seeds []seed) {
	isAdd := func(in *ir.Instr) bool { return in.Op == ir.Add && in.Type.IsInt() && in.Args[1].IsVar() }
	adds := 0
	for _, in := range b.Instrs {
		adds += btoi(isAdd(in))
	}
	if adds < leastTerms-1 {
		return nil
	}
	o.Index(f)
	isInside := map[*ir.Instr]bool{}
	for _, in := range slices.Backward(b.Instrs) {
		if !isAdd(in) || isInside[in] {
			continue
		}
		s := seed{sum: in}
		var gather func(sum *ir.Instr)
		gather = func(sum *ir.Instr) {
			for _, arg := range sum.Args {
				if def := o.Defs.Instr(arg); def != nil && isAdd(def) && o.Defs.Uses(arg) == 1 && o.Defs.Block(arg) == b.ID {
					isInside[def] = true
					gather(def)
				} else {
					s.terms = append(s.terms, arg)
				}
			}
		}
		gather(in)
		o.sortTerms(&s, b)
		if s.like >= leastTerms {
			seeds = append(seeds, s)
		}
	}
	return seeds
}

// sortTerms brings to the front, in the order of the program, the terms that are computed as the middle one is.
func (o *Optimizer) sortTerms(s *seed, b *ir.Block) {
	if len(s.terms) < leastTerms {
		return
	}
	model := o.Defs.Instr(s.terms[len(s.terms)/2])
	var like []ir.Value
	for _, in := range b.Instrs {
		if at := slices.Index(s.terms, in.Dst); at >= 0 && model != nil && areAlike(in, model) {
			like, s.terms = append(like, in.Dst), slices.Delete(s.terms, at, at+1)
		}
	}
	s.like, s.terms = min(roundDownToPowerOfTwo(len(like)), maxTrips), append(like, s.terms...)
}

func areAlike(x, y *ir.Instr) bool { return x.Op == y.Op && x.Type == y.Type && x.Cond == y.Cond }
