package ir

import "slices"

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
