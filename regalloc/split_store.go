package regalloc

// This file decides where an evicted value is stored. In SSA form the value never changes, so one
// store will do anywhere that comes before every eviction. That is at the definition or in a block
// on the dominator path from there to the evictions, whichever runs least. When the evictions are
// rarer still, as at cold calls in a hot loop, each gets a store of its own.

import (
	"cmp"
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
)

type storePlacer struct {
	sites  []storeSite // where values leave their registers unsaved
	stores []storeSite
}

// storeSite is a place where a value is in a register and could be stored.
type storeSite struct {
	value, name  ir.Value
	block, index int32 // it is before that instruction
	weight       float64
	// If phiArg is not nil the site is an edge, where a phi in memory would do the storing.
	phiArg      *ir.Value
	replacesPhi bool // the phi's old value died to make this one, so their slots can be one
}

// maxClimb bounds the search of the dominator path.
const maxClimb = 32

func (s *splitter) addSite(site storeSite) {
	if site.phiArg == nil {
		site.weight = s.weights[site.block]
	}
	s.sites = cfg.Push(s.sites, site)
}

func (s *splitter) placeStores() {
	s.stores = s.stores[:0]
	slices.SortFunc(s.sites, func(a, b storeSite) int {
		if a.value != b.value {
			return cmp.Compare(a.value, b.value)
		}
		return compareSites(a, b)
	})
	for sites := s.sites; len(sites) > 0; {
		count := 1
		for count < len(sites) && sites[count].value == sites[0].value {
			count++
		}
		s.placeStoresOf(sites[:count])
		sites = sites[count:]
	}
	s.insertStores()
}

func compareSites(a, b storeSite) int {
	return cmp.Or(cmp.Compare(a.block, b.block), cmp.Compare(a.index, b.index), cmp.Compare(a.value, b.value))
}

// placeStoresOf takes all the sites of one value.
func (s *splitter) placeStoresOf(sites []storeSite) {
	const slack = 1.25 // one store makes smaller code, and a shorter live range
	total, needsSlot := 0.0, false
	for _, site := range sites {
		total += site.weight
		needsSlot = needsSlot || site.phiArg == nil || site.replacesPhi
	}
	if !needsSlot {
		return
	}
	single := s.bestSingleStore(sites)
	if single.weight > slack*total {
		for _, site := range sites {
			if site.phiArg == nil {
				s.stores = cfg.Push(s.stores, site)
			}
		}
		return
	}
	s.stores = cfg.Push(s.stores, single)
	for _, site := range sites {
		if site.phiArg != nil {
			*site.phiArg = s.memory(site.value)
		}
	}
}

func (s *splitter) bestSingleStore(sites []storeSite) storeSite {
	const margin = 0.99 // estimates of equal frequencies differ by rounding
	v, dominators := sites[0].value, s.f.Dominators()
	def := s.facts[v]
	best := storeSite{value: v, name: v, block: def.defBlock, index: def.defIndex, weight: s.weights[def.defBlock]}
	id := cfg.None
	for _, site := range sites {
		id = dominators.CommonAncestor(id, site.block)
	}
	for climbed := 0; id != def.defBlock && climbed < maxClimb; id, climbed = dominators.Idom(id), climbed+1 {
		if s.weights[id] >= margin*best.weight {
			continue
		}
		entry := s.blocks[id].entry
		if i := slices.IndexFunc(entry, func(r resident) bool { return r.value == v }); i >= 0 {
			best = storeSite{value: v, name: entry[i].name, block: id, weight: s.weights[id]}
		}
	}
	return best
}

func (s *splitter) insertStores() {
	slices.SortFunc(s.stores, compareSites)
	stores := slices.CompactFunc(s.stores, func(a, b storeSite) bool { return compareSites(a, b) == 0 })
	for len(stores) > 0 {
		b, done := s.f.Blocks[stores[0].block], int32(0)
		for ; len(stores) > 0 && stores[0].block == b.ID; stores = stores[1:] {
			site := stores[0]
			s.instrs, done = append(s.instrs, b.Instrs[done:site.index]...), site.index
			store := s.store(s.memory(site.value), site.name, s.f.Type(site.value), b.Instrs[max(done-1, 0)].Pos)
			s.emit(store)
			if s.options.Observer != nil {
				s.options.Observer.Split(s.edit(Stored, site.value, site.name, b.ID, store))
			}
		}
		s.instrs = append(s.instrs, b.Instrs[done:]...)
		s.replaceInstrs(b)
	}
}
