package ir

import "slices"

// This file moves and copies symbols between modules, redirecting what refers to them.

// Conflict is a public name that two modules define.
type Conflict struct {
	Name          string
	First, Second Pos
}

// Link moves everything in other, which must share m's Sources, into m. Public symbols of
// one name become one, and a library definition yields to any other.
func (m *Module) Link(other *Module) []Conflict {
	var conflicts []Conflict
	merged := make(map[*Symbol]*Symbol) // from other's symbols to the ones that m already had
	for _, sym := range other.Symbols {
		ours := m.Lookup(sym.Name)
		if sym.Private || ours == nil || ours.Private {
			m.add(sym)
			continue
		}
		merged[sym] = ours
		switch {
		case !sym.IsDefined():
		case !ours.IsDefined() || ours.Library && !sym.Library:
			ours.takeDefinition(sym)
		case !sym.Library:
			conflicts = append(conflicts, Conflict{sym.Name, ours.Pos, sym.Pos})
		}
	}
	if len(merged) > 0 {
		for _, sym := range other.Symbols {
			sym.redirectReferences(merged)
		}
	}
	return conflicts
}

func (s *Symbol) takeDefinition(from *Symbol) {
	s.Func, s.Data, s.Pos, s.Library, s.NoReturn = from.Func, from.Data, from.Pos, from.Library, from.NoReturn
	if s.Func != nil {
		s.Func.Symbol = s
	}
}

func (s *Symbol) redirectReferences(to map[*Symbol]*Symbol) {
	redirect := func(sym **Symbol) {
		if target := to[*sym]; target != nil {
			*sym = target
		}
	}
	if s.Data != nil {
		for i := range s.Data.Pointers {
			redirect(&s.Data.Pointers[i].Symbol)
		}
	}
	if s.Func != nil {
		for i := range s.Func.consts {
			redirect(&s.Func.consts[i].Symbol)
		}
		s.Func.constIndex = nil
	}
}

// Clone returns a copy of m that shares nothing that a pass may change.
func (m *Module) Clone() *Module {
	clone := NewModule(m.Sources)
	twins := make(map[*Symbol]*Symbol, len(m.Symbols))
	for _, sym := range m.Symbols {
		twin := *sym
		if sym.Func != nil {
			twin.Func = sym.Func.Clone()
			twin.Func.Symbol = &twin
		}
		if sym.Data != nil {
			data := *sym.Data
			data.Pointers, twin.Data = slices.Clone(data.Pointers), &data
		}
		twins[sym] = clone.add(&twin)
	}
	for _, sym := range clone.Symbols {
		sym.redirectReferences(twins)
	}
	return clone
}
