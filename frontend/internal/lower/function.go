package lower

// A function's frame, and the IR's view of C's types.

import (
	"cmp"
	"math"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/internal/buffer"
	"example.com/minic/ir"
)

// lowerer lowers one function after another, reusing its memory.
type lowerer struct {
	*Unit
	cursor     source.Cursor
	workspace  *ir.Workspace
	signatures map[*types.Type]*ir.Signature
	layouts    map[*types.Tag]*ir.Aggregate

	f            *ir.Func
	b            *ir.Builder
	definition   *ast.Function
	result       *types.Type
	homes        []ir.Value  // by index of local: its variable, or its address once that is needed
	labels       []*ir.Block // by number; nil until something goes there
	initializing *ast.Symbol
	unset        unsetAnalysis
	refusals     []refusal
	marks        map[*ast.Symbol]ir.Value // see markStack
	unlikely     *ir.Block                // where the condition being lowered is not expected to go
	dispatch     dispatch
	describing   bool
}

func (u *Unit) newLowerer() *lowerer {
	return &lowerer{Unit: u, cursor: source.Cursor{Map: u.positions}, workspace: new(ir.Workspace),
		signatures: map[*types.Type]*ir.Signature{}, layouts: map[*types.Tag]*ir.Aggregate{}}
}

// at gives the instructions that follow the position pos.
func (l *lowerer) at(pos token.Pos) {
	l.b.Pos = l.position(pos)
	// A debugger skips the code at the function's own position as its prologue, but in a function that a macro defines, all of it is there.
	if l.describing && l.b.Pos == l.f.Pos {
		l.b.Pos.Column = l.f.Pos.Column%math.MaxUint16 + 1
	}
}

// function defines the symbol of s.
func (l *lowerer) function(s *ast.Symbol) findings {
	l.begin(s)
	l.statements(s.Body.Body)
	last := l.b.Block()
	if last != nil {
		l.at(s.Body.End)
		l.returnNothing()
	}
	l.finishDispatch()
	l.b.Finish()

	warnings := l.unset.find(l.f, s.Body.Locals)
	if l.unset.steps <= 0 {
		l.clearWhereDeclared()
	}
	if last != nil && isReachable(l.f, last) && !l.result.IsVoid() && s.Name != "main" {
		warnings = append(warnings, warning{s.Body.End, s})
	}
	return findings{l.f.Symbol, warnings, l.firstRefusal()}
}

// begin starts the function, and gives its locals their homes.
func (l *lowerer) begin(s *ast.Symbol) {
	symbol, body := l.symbols[s.Index], s.Body
	l.f = ir.NewFunc(symbol, l.signature(s.Type), symbol.Pos)
	l.f.InlineHint, l.f.Align = s.Inline, s.Align
	l.f.UseWorkspace(l.workspace)
	l.b, l.definition, l.result = ir.NewBuilder(l.f), body, s.Type.Elem
	l.homes, l.labels = buffer.Zeroed(l.homes, len(body.Locals)), buffer.Zeroed(l.labels, len(body.Labels))
	l.unset.accesses = buffer.Zeroed(l.unset.accesses, len(body.Locals))
	l.unset.declaredIn = l.unset.declaredIn[:0]
	l.refusals, l.dispatch = l.refusals[:0], dispatch{}

	l.requirePassable(l.result, s.Pos)
	for i, value := range l.f.Params {
		l.parameter(body.Params[i], value)
	}
	for _, local := range body.Locals {
		switch {
		case local.Parameter:
		case local.Type.Bound != nil && local.InMemory:
			l.homes[local.Index] = l.slot(types.Long, local.Name)
		case local.Type.Bound != nil:
			l.homes[local.Index] = l.f.NewVar(ir.I64, local.Name)
		case !inMemory(local):
			l.homes[local.Index] = l.f.NewVar(valueType(local.Type), cmp.Or(local.Name, "literal"))
		}
	}
	l.markStack()
}

func (l *lowerer) parameter(param *ast.Symbol, value ir.Value) {
	l.f.SetName(value, param.Name)
	l.requirePassable(param.Type, param.Pos)
	if param.Type.Qualifiers&types.Restrict != 0 {
		l.f.Restricted = append(l.f.Restricted, value)
	}
	needsSlot := inMemory(param)
	if t := param.Type; t.IsRecord() { // it arrives in memory, but aligned with no regard to any typedef
		needsSlot = param.InMemory || t.Align() > t.Tag.Align()
	}
	if needsSlot {
		l.write(place{base: l.home(param)}, param.Type.Unqualified(), value)
		return
	}
	l.homes[param.Index] = value
	if isNarrow(param.Type) { // callers compiled by others may leave anything in the upper bits
		l.b.Move(value, l.b.Extend(cellType(param.Type), ir.I32, value))
	}
}

// returnNothing returns zero if there is a result: main must, and any other caller may not look at it.
func (l *lowerer) returnNothing() {
	switch {
	case l.result.IsVoid():
		l.b.Return()
	case l.result.IsRecord():
		l.b.Return(l.slot(l.result, ""))
	default:
		l.b.Return(l.zero(l.result))
	}
}

func (l *lowerer) zero(t *types.Type) ir.Value { return l.f.Number(valueType(t), 0) }

// slot returns the address of new room for a t in the frame.
func (l *lowerer) slot(t *types.Type, name string) ir.Value {
	return l.f.SlotAddress(l.f.NewSlot(t.Size(), t.Align(), name), 0)
}

// inMemory reports whether s is an object that needs an address.
func inMemory(s *ast.Symbol) bool {
	return s.Kind != ast.Local || s.InMemory || s.Preserved || s.AddressTaken || !s.Type.IsScalar() || isVolatile(s.Type) || s.Type.IsExtended()
}

// home returns the address of s if it is in memory, and otherwise its variable. For an array of
// variable size, it is where the address is kept.
func (l *lowerer) home(s *ast.Symbol) ir.Value {
	if s.Kind != ast.Local {
		return l.f.Address(l.symbols[s.Index], 0)
	}
	if l.homes[s.Index] == ir.None {
		l.homes[s.Index] = l.f.SlotAddress(l.f.NewSlot(s.Type.Size(), alignment(s), s.Name), 0)
	}
	return l.homes[s.Index]
}

var cellTypes = [types.KindUnion + 1]ir.Type{
	types.KindBool: ir.U8, types.KindChar: ir.I8, types.KindSChar: ir.I8, types.KindUChar: ir.U8,
	types.KindShort: ir.I16, types.KindUShort: ir.U16, types.KindInt: ir.I32, types.KindUInt: ir.I32,
	types.KindLong: ir.I64, types.KindULong: ir.I64, types.KindLongLong: ir.I64, types.KindULongLong: ir.I64,
	types.KindFloat: ir.F32, types.KindDouble: ir.F64,
	types.KindLongDouble: ir.F64, types.KindFloat128: ir.F64, // in code that is refused or never reached
	types.KindPointer: ir.I64, types.KindStruct: ir.I64, types.KindUnion: ir.I64,
}

// cellType returns how a scalar lies in memory.
func cellType(t *types.Type) ir.Type { return cellTypes[t.Kind] }

// valueType returns the type of the IR values that stand for a t. That of a record is its address.
func valueType(t *types.Type) ir.Type { return cellTypes[t.Kind].Widened() }

// isNarrow reports whether t is an integer type that is kept extended to 32 bits.
func isNarrow(t *types.Type) bool { return t.IsInteger() && t.Kind < types.KindInt }

// vectorAlignment is what System V asks of large arrays, which is more than their type does.
const vectorAlignment = 16

// alignment returns that of a variable.
func alignment(s *ast.Symbol) int64 {
	align := max(s.Align, s.Type.Align())
	if s.Type.IsArray() && s.Type.Size() >= vectorAlignment {
		return max(align, vectorAlignment)
	}
	return align
}
