// Package frontend translates MiniC to IR. The text of one source file goes in, and an ir.Module
// or a list of diagnostics comes out.
//
// The stages are its internal packages: scan cuts the text into tokens, cpp preprocesses them,
// parse recognises the grammar and calls check, which builds a typed tree, and lower turns that
// into IR.
package frontend

import (
	"cmp"
	"slices"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/check"
	"example.com/minic/frontend/internal/cpp"
	"example.com/minic/frontend/internal/lower"
	"example.com/minic/frontend/internal/parse"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/ir"
)

// Unit is one translated file.
type Unit struct {
	Module   *ir.Module
	Warnings diag.List
	Included []Header

	externals []external
}

// external is a name that a unit defines for other files, or uses and needs from them.
type external struct {
	name, kind    string
	defined, weak bool
	pos, firstUse token.Pos
	*source.Map
}

// Compile translates text, the contents of the file at path. Its error is a diag.List, with any
// warnings among the errors. It is safe for concurrent use.
func Compile(path, text string, options Options) (*Unit, error) {
	var globals []*ast.Symbol
	t, err := translate(path, text, options, func(t *translation) {
		globals = parse.Unit(t.input, t.table, t.report, check.Config{
			Dialect: t.dialect, HeaderOf: options.HeaderOf, LibraryUsed: options.LibraryUsed,
		})
	})
	if err != nil {
		return nil, err
	}
	report := t.report

	var unit *lower.Unit
	report.Run(func() {
		unit = lower.File(globals, cmp.Or(options.Sources, new(ir.Sources)), report,
			lower.Options{WrapOverflow: options.WrapOverflow, HiddenByDefault: options.HiddenByDefault})
		if options.DescribeVariables && report.Errors == 0 {
			unit.Describe(globals, t.table)
		}
		if !options.KeepUnused {
			unit.Module.RemoveUnreached((*ir.Symbol).IsRoot)
		}
		unit.Refuse(report)
	})
	if report.Errors > 0 {
		return nil, report.List
	}
	slices.SortStableFunc(report.List, func(a, b diag.Diagnostic) int {
		return cmp.Or(len(b.IncludedFrom)-len(a.IncludedFrom), cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	return &Unit{Module: unit.Module, Warnings: report.List, Included: t.included(), externals: externals(globals, report.Map)}, nil
}

// translation is the state that the stages share.
type translation struct {
	input   *cpp.Preprocessor
	table   *token.Table
	report  *source.Reporter
	dialect source.Dialect
}

// translate starts the preprocessor on a file and has consume read its tokens.
func translate(path, text string, options Options, consume func(*translation)) (*translation, error) {
	dialect, known := source.ParseDialect(options.Standard)
	if !known {
		return nil, diag.List{{Message: "unknown standard '" + options.Standard + "'"}}
	}
	positions := &source.Map{NoTrigraphs: dialect.GNU || options.Preprocessed, Preprocessed: options.Preprocessed}
	t := &translation{dialect: dialect, table: token.NewTable(), report: &source.Reporter{
		Map: positions, NoWarnings: options.NoWarnings, Silenced: options.Silenced, PedanticErrors: options.PedanticErrors,
	}}
	t.report.Run(func() {
		t.input = cpp.New(path, text, cpp.Config{
			QuoteDirs: options.QuoteDirs, IncludeDirs: options.IncludeDirs, SystemDirs: options.SystemDirs, AfterDirs: options.AfterDirs,
			SystemHeaders: options.SystemHeaders, ReadFile: options.ReadFile, HeaderNotFound: options.HeaderNotFound,
			Defines: options.Defines, Undefines: options.Undefines, Includes: options.Includes, Dialect: dialect, Time: options.Time,
			MacroMissed: options.MacroMissed, Evaluate: parse.Conditions(t.table, t.report),
			HasAttribute: check.HasAttribute, HasBuiltin: check.HasBuiltin,
		}, t.table, t.report)
		consume(t)
	})
	if t.report.Errors > 0 {
		return nil, t.report.List
	}
	return t, nil
}

func (t *translation) included() (headers []Header) {
	for _, h := range t.input.Included {
		headers = append(headers, Header(h))
	}
	return headers
}

func externals(globals []*ast.Symbol, positions *source.Map) (list []external) {
	for _, s := range globals {
		kind := "variable"
		if s.Type.IsFunction() {
			kind = "function"
		}
		if s.IsExported() || !s.Defined && s.FirstUse != 0 {
			list = append(list, external{s.ExternalName(), kind, s.Defined, s.Traits.Has(ast.Weak), s.Pos, s.FirstUse, positions})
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
			case e.defined && other.defined && !e.weak && !other.weak:
				errors = append(errors, e.conflict(other, e.kind+" '"+e.name+"' is defined in two files"))
			case !other.defined || e.defined && other.weak:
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
			names = append(names, e.name)
			if e.name == name && !e.defined {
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
