// Package lower turns the checked globals of a file into an ir.Module, through the IR's public builder.
//
// Scalar locals whose address is never taken become IR variables under their own names, and the
// rest become stack slots. Control flow keeps the shape it was written in. Functions are lowered in
// parallel, and each is then checked for the two warnings that need a flow graph.
package lower

import (
	"bytes"
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

// unit is what all functions share. It does not change while they are lowered.
type unit struct {
	symbols  []*ir.Symbol // by index of global; nil if it is left out
	files    []ir.FileID  // by index of file
	warnings bool
}

// Module lowers a unit that has no errors. Private definitions that nothing uses are
// left out, unless keep chooses them. Warnings go to report.
func Module(globals []*ast.Symbol, sources *ir.Sources, report *source.Reporter, keep func(*ast.Symbol) bool) *ir.Module {
	u := &unit{symbols: make([]*ir.Symbol, len(globals)), warnings: !report.NoWarnings}
	for _, file := range report.Map.Files {
		u.files = append(u.files, sources.Add(file.Name, file.Text))
	}
	module, cursor := ir.NewModule(sources), source.Cursor{Map: report.Map}
	var functions []*ast.Symbol
	for i, s := range globals {
		if s.IsExported() || s.FirstUse != 0 || s.Defined && s.Name != "" && keep(s) {
			u.symbols[i] = u.declare(module, s, &cursor)
			if s.Body != nil {
				functions = append(functions, s)
			}
		}
	}
	for i, s := range globals {
		if u.symbols[i] != nil && s.Defined && s.Body == nil {
			u.symbols[i].Data = u.data(s)
		}
	}
	for _, warnings := range u.lowerAll(functions, report.Map) {
		for _, w := range warnings {
			w.report(report)
		}
	}
	return module
}

func (u *unit) position(cursor *source.Cursor, pos token.Pos) ir.Pos {
	const lastColumn = 1<<16 - 1
	file, line, column := cursor.Seek(pos)
	return ir.Pos{Line: int32(line), Column: uint16(min(column, lastColumn)), File: u.files[file.Index]}
}

func (u *unit) declare(module *ir.Module, s *ast.Symbol, cursor *source.Cursor) *ir.Symbol {
	pos, add := s.Pos, module.Global
	if !s.Defined {
		pos = s.FirstUse
	} else if !s.IsExported() {
		add = module.NewPrivate
	}
	symbol := add(cmp.Or(s.Name, [...]string{ast.Global: "literal", ast.String: "string"}[s.Kind]))
	symbol.Pos, symbol.NoReturn = u.position(cursor, pos), s.NoReturn
	return symbol
}

func (u *unit) data(s *ast.Symbol) *ir.Data {
	data := &ir.Data{Size: s.Type.Size(), Align: 1, ReadOnly: true}
	if s.Kind != ast.String {
		data.Align, data.ReadOnly = alignment(s.Type), s.Type.Qualifiers&(types.Const|types.Volatile) == types.Const
	}
	if s.Data == nil {
		return data
	}
	data.Bytes = s.Data.Bytes
	if len(s.Data.Addresses) == 0 {
		data.Bytes = bytes.TrimRight(data.Bytes, "\x00")
	}
	for _, address := range s.Data.Addresses {
		data.Pointers = append(data.Pointers, ir.Pointer{Offset: address.Offset, Symbol: u.symbols[address.Symbol.Index], Addend: address.Addend})
	}
	return data
}

// lowerAll lowers the functions, on as many goroutines as their size repays, and returns the
// warnings of each. A panic, which is a bug, is passed on to the caller's goroutine.
func (u *unit) lowerAll(functions []*ast.Symbol, positions *source.Map) [][]warning {
	warnings := make([][]warning, len(functions))
	var next atomic.Int64
	work := func() {
		l := &lowerer{unit: u, cursor: source.Cursor{Map: positions}, workspace: new(ir.Workspace),
			signatures: map[*types.Type]*ir.Signature{}, layouts: map[*types.Tag]*ir.Aggregate{}}
		for i := int(next.Add(1)) - 1; i < len(functions); i = int(next.Add(1)) - 1 {
			warnings[i] = l.function(functions[i])
		}
	}
	const bytesPerWorker = 20_000 // of source
	var helpers sync.WaitGroup
	panics := make([]any, max(min(runtime.GOMAXPROCS(0), len(functions), positions.Size()/bytesPerWorker)-1, 0))
	for i := range panics {
		helpers.Go(func() {
			defer func() { panics[i] = recover() }()
			work()
		})
	}
	work()
	helpers.Wait()
	if reason := cmp.Or(panics...); reason != nil {
		panic(reason)
	}
	return warnings
}
