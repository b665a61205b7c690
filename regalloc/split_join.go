package regalloc

// This file reconciles the two ends of each edge, and so keeps the function in SSA form.
//
// A value that is in a register after a join, under different names or none before it, gets a phi.
// An argument that is a place in memory is then a reload on that edge, for which no block need be
// made yet. A loop's header gets such phis before its back edges have been walked, and many turn
// out to be needless, as do reloads of values that were evicted again unused. They are removed.

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
)

type joiner struct {
	newPhis []*ir.Instr
	wanted  cfg.SparseSet // the values that the block in hand expects in memory
	aliases []ir.Value    // by variable: the name that replaces it, or None
	used    cfg.SparseSet
}

// addPhi returns a new name for v in b. Its phi has v for each argument until joinEdges.
func (s *splitter) addPhi(b *ir.Block, v ir.Value) ir.Value {
	phi := s.f.NewPhi(b, s.newName(v))
	for i := range phi.Args {
		phi.Args[i] = v
	}
	s.newPhis, s.vars[phi.Dst].def = append(s.newPhis, phi), phi
	return phi.Dst
}

func (s *splitter) joinEdges(b *ir.Block) {
	if len(b.Preds) == 1 && len(b.Phis) == 0 {
		return
	}
	s.setResidents(s.blocks[b.ID].entry)
	s.wanted.Reset(len(s.facts))
	for _, w := range s.wishesOf(b.ID) {
		if w.phi == notPhi && s.resident(w.value) == nil {
			s.wanted.Add(int32(w.value))
		}
	}
	if s.wanted.Len() == 0 && len(b.Phis) == 0 {
		s.setResidents(nil)
		return
	}
	for i, pred := range b.Preds {
		s.setResidents(s.blocks[pred.Block.ID].exit)
		end := storeSite{block: pred.Block.ID, index: int32(len(pred.Block.Instrs) - 1)}
		for _, r := range s.residents {
			if !r.saved && s.wanted.Has(int32(r.value)) {
				end.value, end.name = r.value, r.name
				s.addSite(end)
			}
		}
		for _, phi := range b.Phis {
			if phi.Args[i].IsVirtual() && s.inClass(phi.Dst) {
				s.joinArg(phi, i, pred)
			}
		}
	}
	s.setResidents(nil)
	for _, phi := range b.Phis {
		if s.isMemoryPhi(phi) {
			setPhiSlot(phi, s.memory(phi.Dst))
		}
	}
}

func (s *splitter) isMemoryPhi(phi *ir.Instr) bool {
	return int(phi.Dst) < len(s.facts) && s.facts[phi.Dst].inMemory
}

// joinArg makes a phi's argument the name or the place that its value has at the end of pred.
func (s *splitter) joinArg(phi *ir.Instr, i int, pred ir.Edge) {
	v := phi.Args[i]
	switch r := s.resident(v); {
	case r == nil || s.isMemoryPhi(phi) && r.saved && !s.facts[v].remat:
		phi.Args[i] = s.memory(v)
	case s.isMemoryPhi(phi) && !r.saved:
		phi.Args[i] = r.name
		s.addSite(storeSite{
			value: v, name: r.name, block: pred.Block.ID, weight: s.edgeWeight(pred),
			phiArg: &phi.Args[i], replacesPhi: s.facts[v].replaces == phi.Dst,
		})
	default:
		phi.Args[i] = r.name
	}
}

func (s *splitter) cleanUp() {
	s.findTrivialPhis()
	s.used.Reset(len(s.vars))
	for _, b := range s.f.Blocks {
		for _, in := range b.Instrs {
			s.useArgs(in)
		}
		for _, phi := range b.Phis {
			if !s.inClass(phi.Dst) {
				s.useArgs(phi)
			}
		}
	}
	for i := 0; i < s.used.Len(); i++ {
		if def := s.vars[s.used.Members()[i]].def; def != nil && def.Op == ir.Phi {
			s.useArgs(def)
		}
	}
	unused := func(in *ir.Instr) bool { return s.inClass(in.Dst) && !s.used.Has(int32(in.Dst)) }
	for _, b := range s.f.Blocks {
		b.Phis = slices.DeleteFunc(b.Phis, unused)
		b.Instrs = slices.DeleteFunc(b.Instrs, func(in *ir.Instr) bool { return unused(in) && s.facts[in.Dst].remat })
	}
}

// findTrivialPhis gives an alias to each new phi that has only one argument besides itself.
func (s *splitter) findTrivialPhis() {
	const maxPasses = 8 // each can uncover more, a level of loops farther out
	s.aliases = ir.Zeroed(s.aliases, len(s.vars))
	for pass, count := 0, -1; pass < maxPasses && count != len(s.newPhis); pass++ {
		count = len(s.newPhis)
		s.newPhis = slices.DeleteFunc(s.newPhis, s.aliasIfTrivial)
	}
}

func (s *splitter) aliasIfTrivial(phi *ir.Instr) bool {
	only := ir.None
	for _, arg := range phi.Args {
		switch arg = s.resolve(arg); {
		case arg == phi.Dst || arg == only:
		case only == ir.None && arg.IsVar():
			only = arg
		default:
			return false
		}
	}
	s.aliases[phi.Dst] = only
	return true
}

func (s *splitter) resolve(v ir.Value) ir.Value {
	name := v
	for name.IsVar() && s.aliases[name] != ir.None {
		name = s.aliases[name]
	}
	for v != name {
		v, s.aliases[v] = s.aliases[v], name
	}
	return name
}

func (s *splitter) useArgs(in *ir.Instr) {
	for i, arg := range in.Args {
		if arg.IsVirtual() {
			if s.aliases[arg] != ir.None {
				arg = s.resolve(arg)
				in.Args[i] = arg
			}
			s.used.Add(int32(arg))
		}
	}
}
