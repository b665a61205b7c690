package lower

import (
	"cmp"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

// lowerer lowers one function after another, reusing its memory.
type lowerer struct {
	*unit
	cursor     source.Cursor
	workspace  *ir.Workspace
	signatures map[*types.Type]*ir.Signature
	layouts    map[*types.Tag]*ir.Aggregate

	f            *ir.Func
	b            *ir.Builder
	definition   *ast.Function
	homes        []ir.Value  // by index of local: its variable, or its address once that is needed
	labels       []*ir.Block // by number; nil until needed
	breaks       *target
	continues    *target
	args         []ir.Value // a stack, for nested calls
	initializing *ast.Symbol
	unset        unsetAnalysis
}

func newLowerer(u *unit, positions *source.Map) *lowerer {
	return &lowerer{unit: u, cursor: source.Cursor{Map: positions}, workspace: new(ir.Workspace),
		signatures: map[*types.Type]*ir.Signature{}, layouts: map[*types.Tag]*ir.Aggregate{}}
}

// at gives the instructions that follow the position pos.
func (l *lowerer) at(pos token.Pos) { l.b.Pos = l.position(&l.cursor, pos) }

// function defines the symbol of s and returns the warnings about it.
func (l *lowerer) function(s *ast.Symbol) []warning {
	symbol := l.symbols[s.Index]
	l.f = ir.NewFunc(symbol, l.signature(s.Type), symbol.Pos)
	l.f.InlineHint = s.Inline
	l.f.UseWorkspace(l.workspace)
	l.b, l.definition = ir.NewBuilder(l.f), s.Body
	l.homes, l.labels = ir.Zeroed(l.homes, len(s.Body.Locals)), ir.Zeroed(l.labels, len(s.Body.Labels))
	l.unset.reset()

	for i, value := range l.f.Params {
		l.parameter(s.Body.Locals[i], value)
	}
	for _, local := range s.Body.Locals[len(l.f.Params):] {
		if !inMemory(local) {
			l.homes[local.Index] = l.f.NewVar(valueType(local.Type), cmp.Or(local.Name, "literal"))
		}
	}
	l.statements(s.Body.Body)
	last := l.b.Block()
	if last != nil {
		l.fallOffEnd(s.Type.Elem)
	}
	l.b.Finish()

	var warnings []warning
	if l.warnings {
		warnings = l.unset.find(l.f)
		if last != nil && isReachable(l.f, last) && !s.Type.Elem.IsVoid() && s.Name != "main" {
			warnings = append(warnings, warning{s.Body.End, s})
		}
	}
	return warnings
}

func (l *lowerer) parameter(param *ast.Symbol, value ir.Value) {
	l.f.SetName(value, param.Name)
	if !param.Type.IsRecord() && inMemory(param) {
		l.b.Store(cellType(param.Type), l.home(param), 0, value)
		return
	}
	l.homes[param.Index] = value
	if isNarrow(param.Type) { // callers compiled by others may leave anything in the upper bits
		l.b.Move(value, l.b.Extend(cellType(param.Type), ir.I32, value))
	}
}

// fallOffEnd returns zero: main must, and any other caller may not look at the result.
func (l *lowerer) fallOffEnd(result *types.Type) {
	l.at(l.definition.End)
	switch {
	case result.IsVoid():
		l.b.Return()
	case result.IsRecord():
		l.b.Return(l.slot(result, ""))
	default:
		l.b.Return(l.zero(result))
	}
}

func (l *lowerer) zero(t *types.Type) ir.Value { return l.f.Number(valueType(t), 0) }

// slot returns the address of new room for a t in the frame.
func (l *lowerer) slot(t *types.Type, name string) ir.Value {
	return l.f.SlotAddress(l.f.NewSlot(t.Size(), alignment(t), name), 0)
}

// inMemory reports whether s is an object that needs an address.
func inMemory(s *ast.Symbol) bool {
	return s.Kind != ast.Local || s.AddressTaken || !s.Type.IsScalar() || isVolatile(s.Type)
}

// home returns the address of s if it is in memory, and otherwise its variable.
func (l *lowerer) home(s *ast.Symbol) ir.Value {
	if s.Kind != ast.Local {
		return l.f.Address(l.symbols[s.Index], 0)
	}
	if l.homes[s.Index] == ir.None {
		l.homes[s.Index] = l.slot(s.Type, s.Name)
	}
	return l.homes[s.Index]
}
