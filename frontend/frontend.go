// Package frontend translates MiniC to IR. The text of one source file goes in, and an ir.Module
// or a list of diagnostics comes out.
//
// The stages are its internal packages: scan cuts the text into tokens, cpp preprocesses them,
// parse recognises the grammar and calls check, which builds a typed tree, and lower turns that
// into IR.
package frontend

import (
	"cmp"
	"io/fs"
	"slices"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/cpp"
	"example.com/minic/frontend/internal/lower"
	"example.com/minic/frontend/internal/parse"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/ir"
)

// Options control a translation. The zero value translates a file that includes nothing.
type Options struct {
	// Sources receives the files that positions refer to. Units that will be linked must share one.
	Sources *ir.Sources

	IncludeDirs []string // -I
	Defines     []string // -D: NAME or NAME=VALUE

	// ReadFile returns the text of an included file. If the error is fs.ErrNotExist, the search goes on.
	ReadFile func(path string) (string, error)
	// SystemHeaders holds stdio.h and the like. It is searched last.
	SystemHeaders fs.FS
	// HeaderOf returns the system header that declares a name, or "". It is for hints.
	HeaderOf func(name string) string

	NoWarnings     bool // -w
	PedanticErrors bool // -pedantic-errors
	KeepUnused     bool // keep the file's static definitions even if nothing uses them

	// DescribeVariables keeps every named local in memory, and tells debuggers of all variables and their types.
	DescribeVariables bool
}

// Unit is one translated file.
type Unit struct {
	Module   *ir.Module
	Warnings diag.List

	positions *source.Map
	externals []ast.Symbol
}

// Compile translates text, the contents of the file at path. Its error is a diag.List, with any
// warnings among the errors. It is safe for concurrent use.
func Compile(path, text string, options Options) (*Unit, error) {
	report := &source.Reporter{Map: new(source.Map), NoWarnings: options.NoWarnings, PedanticErrors: options.PedanticErrors}
	var globals []*ast.Symbol
	table := token.NewTable()
	report.Run(func() {
		config := cpp.Config{IncludeDirs: options.IncludeDirs, Defines: options.Defines,
			ReadFile: options.ReadFile, SystemHeaders: options.SystemHeaders, Evaluate: parse.Condition}
		globals = parse.Unit(cpp.New(path, text, config, table, report), table, report, options.HeaderOf)
	})
	if report.Errors > 0 {
		return nil, report.List
	}

	// An unused function in the file itself is lowered too, for its warnings.
	inFile := func(s *ast.Symbol) bool { return report.Map.File(s.Pos).IncludedAt == 0 }
	unit := lower.File(globals, cmp.Or(options.Sources, new(ir.Sources)), report, inFile)
	if options.DescribeVariables {
		unit.Describe(globals, table)
	}
	if !options.KeepUnused {
		unit.Module.RemoveUnreached(func(s *ir.Symbol) bool { return !s.Private && s.IsDefined() })
	}
	slices.SortStableFunc(report.List, func(a, b diag.Diagnostic) int {
		return cmp.Or(len(b.IncludedFrom)-len(a.IncludedFrom), cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	return &Unit{Module: unit.Module, Warnings: report.List, positions: report.Map, externals: externals(globals)}, nil
}

// externals returns what a unit defines for other files, or uses and needs from them.
// They are copies without their definitions, so that the tree can be freed.
func externals(globals []*ast.Symbol) (list []ast.Symbol) {
	for _, s := range globals {
		if s.IsExported() || !s.Defined && s.FirstUse != 0 {
			list = append(list, ast.Symbol{Name: s.Name, Type: s.Type, Defined: s.Defined, Pos: s.Pos, FirstUse: s.FirstUse})
		}
	}
	return list
}

func kindOf(s *ast.Symbol) string {
	if s.Type.IsFunction() {
		return "function"
	}
	return "variable"
}

// Conflicts returns an error for each name that two of the units define, or that is a function in
// one and a variable in another.
func Conflicts(units []*Unit) (errors diag.List) {
	type mention struct {
		*ast.Symbol
		positions *source.Map
	}
	known := map[string]mention{}
	for _, unit := range units {
		for i := range unit.externals {
			s := &unit.externals[i]
			other, seen := known[s.Name]
			if seen && (kindOf(s) != kindOf(other.Symbol) || s.Defined && other.Defined) {
				message := kindOf(s) + " '" + s.Name + "' is defined in two files"
				if kindOf(s) != kindOf(other.Symbol) {
					message = "'" + s.Name + "' is a " + kindOf(s) + " here, but a " + kindOf(other.Symbol) + " in another file"
				}
				d := unit.positions.Diagnostic(diag.Error, s.Pos, message)
				d.Notes = append(d.Notes, other.positions.Diagnostic(diag.Note, other.Pos, "the other is here"))
				errors = append(errors, d)
			} else if !seen || !other.Defined {
				known[s.Name] = mention{s, unit.positions}
			}
		}
	}
	return errors
}

// Undefined returns the error for a name that nothing defines, at its first use in the units.
// It returns nil if none of them uses the name.
func Undefined(name string, units []*Unit) diag.List {
	var names []string
	for _, unit := range units {
		for _, s := range unit.externals {
			names = append(names, s.Name)
		}
	}
	for _, unit := range units {
		if i := slices.IndexFunc(unit.externals, func(s ast.Symbol) bool { return s.Name == name && !s.Defined }); i >= 0 {
			s := &unit.externals[i]
			d := unit.positions.Diagnostic(diag.Error, s.FirstUse, "undefined "+kindOf(s)+" '"+name+"'"+diag.DidYouMean(name, slices.Values(names)))
			d.Notes = append(d.Notes, unit.positions.Diagnostic(diag.Note, s.Pos, "it is declared here, but no file defines it"))
			return diag.List{d}
		}
	}
	return nil
}
