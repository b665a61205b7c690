// Package lower turns the checked globals of a file into an ir.Module, through the IR's public builder.
//
// Scalar locals whose address is never taken become IR variables under their own names, and the
// rest become stack slots. Control flow keeps the shape it was written in. Functions are lowered in
// parallel, and each is then checked for the two warnings that need a flow graph.
package lower

import (
	"bytes"
	"cmp"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

// Unit is what all the functions of a file share. It does not change while they are lowered.
type Unit struct {
	Module    *ir.Module
	positions *source.Map
	symbols   []*ir.Symbol // by index of global; nil if it is left out
	files     []ir.FileID  // by index of file
}

// File lowers a file that has no errors, and gives its warnings to report. What headers declare or
// privately define is left out unless it is used.
func File(globals []*ast.Symbol, sources *ir.Sources, report *source.Reporter) *Unit {
	u := &Unit{Module: ir.NewModule(sources), positions: report.Map, symbols: make([]*ir.Symbol, len(globals))}
	for _, file := range report.Map.Files {
		u.files = append(u.files, sources.Add(file.Name, file.Text))
	}
	l := u.newLowerer()
	for i, s := range globals {
		if s.IsExported() || s.FirstUse != 0 || s.Defined && s.Name != "" && report.Map.File(s.Pos).IncludedAt == 0 {
			u.symbols[i] = l.declare(s)
		}
	}
	var functions []*ast.Symbol
	for i, s := range globals {
		if u.symbols[i] != nil && s.Body != nil {
			functions = append(functions, s)
		} else if u.symbols[i] != nil && s.Defined {
			u.symbols[i].Data = u.data(s)
		}
	}
	for _, w := range slices.Concat(l.lowerAll(functions)...) {
		w.report(report)
	}
	return u
}

func (l *lowerer) position(pos token.Pos) ir.Pos {
	file, line, column := l.cursor.Seek(pos)
	return ir.Pos{Line: int32(line), Column: uint16(min(column, math.MaxUint16)), File: l.files[file.Index]}
}

func (l *lowerer) declare(s *ast.Symbol) *ir.Symbol {
	pos, add := s.Pos, l.Module.Global
	if !s.Defined {
		pos = s.FirstUse
	} else if !s.IsExported() {
		add = l.Module.NewPrivate
	}
	symbol := add(cmp.Or(s.Name, [...]string{ast.Global: "literal", ast.String: "string"}[s.Kind]))
	symbol.Pos, symbol.NoReturn = l.position(pos), s.NoReturn
	return symbol
}

func (u *Unit) data(s *ast.Symbol) *ir.Data {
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
func (l *lowerer) lowerAll(functions []*ast.Symbol) [][]warning {
	warnings := make([][]warning, len(functions))
	var next atomic.Int64
	work := func(l *lowerer) {
		for i := int(next.Add(1)) - 1; i < len(functions); i = int(next.Add(1)) - 1 {
			warnings[i] = l.function(functions[i])
		}
	}
	const bytesPerWorker = 20_000 // of source
	var helpers sync.WaitGroup
	panics := make([]any, max(min(runtime.GOMAXPROCS(0), len(functions), l.positions.Size()/bytesPerWorker)-1, 0))
	for i := range panics {
		helpers.Go(func() {
			defer func() { panics[i] = recover() }()
			work(l.newLowerer())
		})
	}
	work(l)
	helpers.Wait()
	if reason := cmp.Or(panics...); reason != nil {
		panic(reason)
	}
	return warnings
}
