package frontend

import (
	"slices"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/token"
)

// external is a name that a unit defines for other files, or uses and needs from them.
type external struct {
	name          string
	kind          string // "function" or "variable"
	defined       bool
	pos, firstUse token.Pos
}

func externals(tree *ast.Unit) []external {
	var list []external
	for _, s := range tree.Globals {
		if s.IsExported() || !s.Defined && s.FirstUse != 0 {
			kind := "variable"
			if s.Type.IsFunction() {
				kind = "function"
			}
			list = append(list, external{s.Name, kind, s.Defined, s.Pos, s.FirstUse})
		}
	}
	return list
}

// Conflicts returns an error for each name that two of the units define, or that is a function in
// one and a variable in another.
func Conflicts(units []*Unit) diag.List {
	if len(units) < 2 {
		return nil
	}
	type mention struct {
		external
		unit *Unit
	}
	var errors diag.List
	known := map[string]mention{}
	for _, unit := range units {
		for _, e := range unit.externals {
			other, seen := known[e.name]
			switch {
			case seen && e.kind != other.kind:
				errors = append(errors, withNote(
					unit.positions.Diagnostic(diag.Error, e.pos, "'"+e.name+"' is a "+e.kind+" here, but a "+other.kind+" in another file"),
					other.unit.positions.Diagnostic(diag.Note, other.pos, "declared as a "+other.kind+" here")))
			case e.defined && other.defined:
				errors = append(errors, withNote(
					unit.positions.Diagnostic(diag.Error, e.pos, e.kind+" '"+e.name+"' is defined in two files"),
					other.unit.positions.Diagnostic(diag.Note, other.pos, "the other definition is here")))
			case !other.defined:
				known[e.name] = mention{e, unit}
			}
		}
	}
	return errors
}

// Undefined returns the error for a name that nothing defines, at its first use in the units.
// It returns nil if none of them uses the name.
func Undefined(name string, units []*Unit) diag.List {
	var defined []string
	for _, unit := range units {
		for _, e := range unit.externals {
			if e.defined {
				defined = append(defined, e.name)
			}
		}
	}
	for _, unit := range units {
		if i := slices.IndexFunc(unit.externals, func(e external) bool { return e.name == name && !e.defined }); i >= 0 {
			e := unit.externals[i]
			message := "undefined " + e.kind + " '" + name + "'" + diag.DidYouMean(name, slices.Values(defined))
			return diag.List{withNote(
				unit.positions.Diagnostic(diag.Error, e.firstUse, message),
				unit.positions.Diagnostic(diag.Note, e.pos, "it is declared here, but no file defines it"))}
		}
	}
	return nil
}

func withNote(d, note diag.Diagnostic) diag.Diagnostic {
	d.Notes = append(d.Notes, note)
	return d
}
