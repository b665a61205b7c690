// Package check gives meaning to what the parser recognises. The parser calls it once for each
// construct; it resolves names, enforces C17's constraints, folds constants and builds the ast.
//
// Whatever has had an error reported gets the invalid type, and anything made from that is invalid
// too without a further word. That is why one mistake gives one message.
package check

import (
	"slices"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

// Checker holds the state of one translation unit.
type Checker struct {
	table  *token.Table
	report *source.Reporter
	config Config

	globals   []*ast.Symbol // every Global and String, in order of first declaration
	strings   map[literalString]*ast.Symbol
	vaList    *types.Type
	truthType *types.Type // of a comparison of constants
	function  function
	voidMain  bool // main was declared to return void
	context

	meanings []meaning // by name
	shadowed []shadow
	scopes   []int // where in shadowed each open block scope begins

	levels []level    // of the initializers being read
	items  []ast.Item // likewise

	unevaluatedUses []use
	latestMember    struct { // for __alignof__, since the tree does not say which field it was
		expr  *ast.Expr
		align int64
	}

	dataBytes  int
	rangeItems int
	members    int
	exprs      slab[ast.Expr]
	stmts      slab[ast.Stmt]
	symbols    slab[ast.Symbol]
	itemSlab   slab[ast.Item]
}

// context is what the constructs around the current one mean for it.
type context struct {
	unevaluated               bool  // inside sizeof or the like
	static                    bool  // inside the initializer of a static object
	breakLabel, continueLabel int32 // or 0
	inSwitch                  *switchState
	prototype                 *Prototype // that is being read
	fence                     *fence
	latestArray               *ast.Symbol // of variable size, in scope
}

// Config is what the checker needs besides the program.
type Config struct {
	Dialect source.Dialect
	Weak    map[string]bool   // the names that pragmas have made weak so far
	Renamed map[string]string // likewise, with the names that the linker is to know them by

	LibraryUsed func(name string) // as in frontend.Options

	// For hints: the header that declares a library name, and more candidates of "did you mean". Either may be nil.
	HeaderOf   func(name string) string
	MacroNames func() []string
}

// New returns a checker.
func New(table *token.Table, report *source.Reporter, config Config) *Checker {
	c := &Checker{table: table, report: report, config: config,
		strings: map[literalString]*ast.Symbol{}, vaList: types.NewVaList(), truthType: types.Int}
	for _, predeclared := range [...]struct {
		name string
		t    *types.Type
	}{
		{"__builtin_va_list", c.vaList}, {"_Float32", types.Float}, {"_Float64", types.Double}, {"_Float32x", types.Double},
		{"_Float64x", types.LongDouble}, {"_Float128", types.Float128}, {"__float128", types.Float128},
	} {
		c.bind(table.Intern(predeclared.name), c.newSymbol(ast.Typedef, predeclared.name, 0, predeclared.t), 0)
	}
	return c
}

// headerOf returns the header that declares a library name, or "".
func (c *Checker) headerOf(name string) string {
	if c.config.HeaderOf == nil {
		return ""
	}
	return c.config.HeaderOf(name)
}

// NewForConditions returns a checker for the conditions of #if, where even the result of a comparison has 64 bits.
func NewForConditions(table *token.Table, report *source.Reporter) *Checker {
	return &Checker{table: table, report: report, truthType: types.Long}
}

// State is how far the checker had gone into nested constructs.
type State struct {
	context
	scopes, levels, items int
}

// Save returns the current state.
func (c *Checker) Save() State { return State{c.context, len(c.scopes), len(c.levels), len(c.items)} }

// Restore leaves every construct entered since Save, be it at its end or after a syntax error.
func (c *Checker) Restore(s State) {
	for len(c.scopes) > s.scopes {
		c.CloseScope(0)
	}
	c.context, c.levels, c.items = s.context, c.levels[:s.levels], c.items[:s.items]
}

// Finish makes the checks that wait for the end of the file, and returns its globals.
func (c *Checker) Finish() []*ast.Symbol {
	total, initialized, clean := 0, 0, c.report.Errors == 0
	for _, s := range c.globals {
		c.obeyPragmas(s)
		switch {
		case !clean: // a declaration that is missing may have been skipped
		case !s.Defined:
			if s.Linkage == ast.Internal && s.FirstUse != 0 {
				c.report.Errorf(s.FirstUse, "static function '%s' is used but never defined", s.Name)
			}
		case s.InlineOnly && s.Linkage == ast.External && s.Traits.Has(ast.GNUInline) && s.OtherUses > 0:
			s.Defined, s.Body = false, nil // its address must be that of the one definition, which is elsewhere
		case s.InlineOnly && s.Linkage == ast.External && s.Body.Static != "": // every file's copy must mean the same
			c.report.Pedanticf(s.Pos, "static-in-inline",
				"the inline function '%s' uses '%s', which is static; make '%[1]s' 'static inline'", s.Name, s.Body.Static)
		case !s.Type.IsFunction():
			if s.Type.IsArray() && s.Type.Len == types.Unknown {
				s.Type = types.ArrayOf(s.Type.Elem, 1)
			}
			c.requireStorage(s)
			total += int(s.Type.Size())
			c.report.Limit(s.Pos, total, source.MaxObjectBytes, "bytes in static objects")
			if s.Data != nil && !s.Data.IsZero() { // all of it goes into the file, however little is written out
				initialized += int(s.Type.Size())
				c.report.Limit(s.Pos, initialized, source.MaxDataBytes, "bytes of initialized data")
			}
		}
	}
	return c.globals
}

// slab hands out values from chunks that grow with the input, so that few allocations serve any size.
type slab[T any] struct {
	free  []T
	chunk int
}

func (s *slab[T]) take(n int) []T {
	if len(s.free) < n {
		s.chunk = min(2*s.chunk+16, 2048)
		s.free = make([]T, max(s.chunk, n))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (c *Checker) node(op ast.Op, pos token.Pos, t *types.Type, x, y *ast.Expr) *ast.Expr {
	e := &c.exprs.take(1)[0]
	e.Op, e.Pos, e.Type, e.X, e.Y = op, pos, t, x, y
	return e
}

// operation returns a node that carries out op.
func (c *Checker) operation(kind ast.Op, op ir.Op, pos token.Pos, t *types.Type, x, y *ast.Expr) *ast.Expr {
	e := c.node(kind, pos, t, x, y)
	e.Operation = op
	return e
}

// Bad returns an expression that stands for one with an error.
func (c *Checker) Bad(pos token.Pos) *ast.Expr { return c.node(ast.Bad, pos, types.Invalid, nil, nil) }

// fail reports an error, unless one of the types that it would name is invalid, and returns Bad.
func (c *Checker) fail(pos token.Pos, format string, args ...any) *ast.Expr {
	for _, arg := range args {
		if t, ok := arg.(*types.Type); ok && mentionsInvalid(t) {
			return c.Bad(pos)
		}
	}
	c.report.Errorf(pos, format, args...)
	return c.Bad(pos)
}

func mentionsInvalid(t *types.Type) bool {
	return t.IsInvalid() || t.Elem != nil && mentionsInvalid(t.Elem) || slices.ContainsFunc(t.Params, mentionsInvalid)
}

// start returns the position of the first token of e, as near as the tree knows it.
func start(e *ast.Expr) token.Pos {
	for e.X != nil && (e.Op > ast.Not || e.Op == ast.Member || e.Pos == e.X.Pos) {
		e = e.X
	}
	return e.Pos
}
