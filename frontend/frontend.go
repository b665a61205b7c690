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

	externals []external
}

// external is a name that a unit defines for other files, or uses and needs from them.
type external struct {
	name, kind    string
	defined       bool
	pos, firstUse token.Pos
	*source.Map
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

	unit := lower.File(globals, cmp.Or(options.Sources, new(ir.Sources)), report)
	if options.DescribeVariables {
		unit.Describe(globals, table)
	}
	if !options.KeepUnused {
		unit.Module.RemoveUnreached(func(s *ir.Symbol) bool { return !s.Private && s.IsDefined() })
	}
	slices.SortStableFunc(report.List, func(a, b diag.Diagnostic) int {
		return cmp.Or(len(b.IncludedFrom)-len(a.IncludedFrom), cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	return &Unit{Module: unit.Module, Warnings: report.List, externals: externals(globals, report.Map)}, nil
}

func externals(globals []*ast.Symbol, positions *source.Map) (list []external) {
	for _, s := range globals {
		kind := "variable"
		if s.Type.IsFunction() {
			kind = "function"
		}
		if s.IsExported() || !s.Defined && s.FirstUse != 0 {
			list = append(list, external{s.Name, kind, s.Defined, s.Pos, s.FirstUse, positions})
		}
	}
	return list
}

// conflict returns an error about e, with a note at the other mention of its name.
func (e external) conflict(other external, message string) diag.Diagnostic {
	d := e.Diagnostic(diag.Error, e.pos, message)
	d.Notes = append(d.Notes, other.Diagnostic(diag.Note, other.pos, "the other is here"))
	return d
}

// Conflicts returns an error for each name that two of the units define, or that is a function in
// one and a variable in another.
func Conflicts(units []*Unit) (errors diag.List) {
	known := map[string]external{}
	for _, unit := range units {
		for _, e := range unit.externals {
			switch other, seen := known[e.name]; {
			case seen && e.kind != other.kind:
				errors = append(errors, e.conflict(other, "'"+e.name+"' is a "+e.kind+" here, but a "+other.kind+" in another file"))
			case e.defined && other.defined:
				errors = append(errors, e.conflict(other, e.kind+" '"+e.name+"' is defined in two files"))
			case !other.defined:
				known[e.name] = e
			}
		}
	}
	return errors
}

// Undefined returns the error for a name that nothing defines, at its first use in the units.
// It returns nil if none of them uses the name.
func Undefined(name string, units []*Unit) diag.List {
	var names []string
	var first external
	for _, unit := range units {
		for _, e := range unit.externals {
			if names = append(names, e.name); e.name == name && !e.defined {
				first = cmp.Or(first, e)
			}
		}
	}
	if first.name == "" {
		return nil
	}
	d := first.Diagnostic(diag.Error, first.firstUse, "undefined "+first.kind+" '"+name+"'"+diag.DidYouMean(name, slices.Values(names)))
	d.Notes = append(d.Notes, first.Diagnostic(diag.Note, first.pos, "it is declared here, but no file defines it"))
	return diag.List{d}
}
