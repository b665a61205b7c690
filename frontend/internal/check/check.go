// Package check gives meaning to what the parser recognises. The parser calls it once for each
// construct; it resolves names, enforces C17's constraints, folds constants and builds the ast.
//
// Whatever has had an error reported gets the invalid type, and anything made from that is invalid
// too without a further word. That is why one mistake gives one message.
package check

import (
	"slices"
	"strings"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

// Checker holds the state of one translation unit.
type Checker struct {
	table      *token.Table
	report     *source.Reporter
	headerOf   func(name string) string
	macroNames func() []string

	globals  []*ast.Symbol // every Global and String, in order of first declaration
	strings  map[string]*ast.Symbol
	vaList   *types.Type
	function function
	context

	meanings []meaning // by name
	shadowed []shadow
	scopes   []int // where in shadowed each open block scope begins

	levels []level    // of the initializers being read
	items  []ast.Item // likewise

	dataBytes int
	members   int
	exprs     slab[ast.Expr]
	stmts     slab[ast.Stmt]
	symbols   slab[ast.Symbol]
	itemSlab  slab[ast.Item]
}

// context is what the constructs around the current one mean for it.
type context struct {
	unevaluated               bool  // inside sizeof
	static                    bool  // inside the initializer of a static object
	breakLabel, continueLabel int32 // or 0
	inSwitch                  *switchState
}

// New returns a checker. For its hints it asks headerOf, which may be nil, for the header that
// declares a library name, and macroNames for more candidates of "did you mean".
func New(table *token.Table, report *source.Reporter, headerOf func(string) string, macroNames func() []string) *Checker {
	if headerOf == nil {
		headerOf = func(string) string { return "" }
	}
	c := &Checker{table: table, report: report, headerOf: headerOf, macroNames: macroNames,
		strings: map[string]*ast.Symbol{}, vaList: types.NewVaList()}
	c.bind(table.Intern("__builtin_va_list"), c.newSymbol(ast.Typedef, "__builtin_va_list", 0, c.vaList), 0)
	return c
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
	total, clean := 0, c.report.Errors == 0
	for _, s := range c.globals {
		switch {
		case !clean: // a declaration that is missing may have been skipped
		case !s.Defined:
			if s.Linkage == ast.Internal && s.FirstUse != 0 {
				c.report.Errorf(s.FirstUse, "static function '%s' is used but never defined", s.Name)
			}
		case s.InlineOnly && s.Linkage == ast.External && s.Body.Static != "": // every file's copy must mean the same
			c.report.Errorf(s.Pos, "the inline function '%s' uses '%s', which is static; make '%[1]s' 'static inline'", s.Name, s.Body.Static)
		case !s.Type.IsFunction():
			if s.Type.IsArray() && s.Type.Len == types.Unknown {
				s.Type = types.ArrayOf(s.Type.Elem, 1)
			}
			c.requireStorage(s)
			total += int(s.Type.Size())
			c.report.Limit(s.Pos, total, source.MaxObjectBytes, "bytes in static objects")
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

// meaning is all that one name means at this point of the file.
type meaning struct {
	binding
	linked  *ast.Symbol // what the name means with linkage, visible or not
	label   int32       // in the current function
	excused token.Pos   // the function in which it is not to be reported as undeclared, or everywhere
}

const everywhere = ^token.Pos(0)

// binding is the part of a meaning that blocks nest. File scope has depth 0.
type binding struct {
	symbol                *ast.Symbol
	tag                   *types.Type
	symbolDepth, tagDepth int32
}

// shadow is a binding to bring back when the block that hid it ends.
type shadow struct {
	name token.Name
	binding
}

// meaning returns a pointer that is good until the next call.
func (c *Checker) meaning(name token.Name) *meaning {
	if int(name) >= len(c.meanings) {
		c.meanings = append(c.meanings, make([]meaning, 2*int(name)+256-len(c.meanings))...)
	}
	return &c.meanings[name]
}

func (c *Checker) depth() int32 { return int32(len(c.scopes)) }

// OpenScope enters a block.
func (c *Checker) OpenScope() { c.scopes = append(c.scopes, len(c.shadowed)) }

// CloseScope leaves a scope. If that is a statement, end is its last token.
func (c *Checker) CloseScope(end token.Pos) {
	first := c.scopes[len(c.scopes)-1]
	for _, hidden := range slices.Backward(c.shadowed[first:]) {
		if s := c.inThisScope(hidden.name); s != nil {
			s.ScopeEnd = end
		}
		c.meanings[hidden.name].binding = hidden.binding
	}
	c.shadowed, c.scopes = c.shadowed[:first], c.scopes[:len(c.scopes)-1]
}

// rebind returns the binding of name, to be changed until the current scope ends.
func (c *Checker) rebind(name token.Name) *binding {
	b := &c.meaning(name).binding
	if c.depth() > 0 {
		c.shadowed = append(c.shadowed, shadow{name, *b})
	}
	return b
}

// inThisScope returns the symbol that the current scope itself has declared for name.
func (c *Checker) inThisScope(name token.Name) *ast.Symbol {
	if m := c.meaning(name); m.symbolDepth == c.depth() {
		return m.symbol
	}
	return nil
}

// bind makes name mean s, which must be new to this scope or already its meaning there.
func (c *Checker) bind(name token.Name, s *ast.Symbol, pos token.Pos) {
	if old := c.inThisScope(name); old != nil && old != s && !old.Type.IsInvalid() {
		c.report.Conflictf(pos, old.Pos, "redefinition of '%s'", old.Name)
	}
	b := c.rebind(name)
	b.symbol, b.symbolDepth = s, c.depth()
}

func (c *Checker) newSymbol(kind ast.SymbolKind, name string, pos token.Pos, t *types.Type) *ast.Symbol {
	s := &c.symbols.take(1)[0]
	s.Kind, s.Name, s.Pos, s.Type = kind, name, pos, t
	return s
}

// TypeNamed returns the type that name stands for, or nil if it is not a typedef name here.
func (c *Checker) TypeNamed(name token.Name) *types.Type {
	if s := c.meaning(name).symbol; s != nil && s.Kind == ast.Typedef {
		return s.Type
	}
	return nil
}

// IsDeclared reports whether name means an object, function, type or constant here.
func (c *Checker) IsDeclared(name token.Name) bool { return c.meaning(name).symbol != nil }

// Excuse stops name from being reported as undeclared in the rest of the function, or outside
// one in the rest of the file. It is for names that the parser skips, which may be declarations.
func (c *Checker) Excuse(name token.Name) {
	if m := c.meaning(name); c.function.symbol == nil {
		m.excused = everywhere
	} else if m.excused != everywhere {
		m.excused = c.function.symbol.Pos
	}
}

func (c *Checker) isExcused(name token.Name) bool {
	excused := c.meaning(name).excused
	return excused == everywhere || c.function.symbol != nil && excused == c.function.symbol.Pos
}

// unknown reports a name that means nothing, unless it is excused or is better refused.
func (c *Checker) unknown(t token.Token, format, hint string) {
	switch name := c.table.Spelling(t); {
	case c.isExcused(t.Name()):
	case Refusal(name) != "":
		c.report.Refuse(t.Pos, Refusal(name))
	default:
		c.report.Errorf(t.Pos, format, name, hint)
	}
}

// Undeclared reports the use of a name that means nothing: once in each function, or for what is
// most likely a missing function or header, once in the file.
func (c *Checker) Undeclared(t token.Token, called bool) *ast.Expr {
	if called {
		c.unknown(t, "call to undeclared function '%s' (implicit declarations are not part of MiniC)%s", c.hint(t, ast.Global))
	} else {
		c.unknown(t, "use of undeclared identifier '%s'%s", c.hint(t, ast.Local))
	}
	if c.Excuse(t.Name()); called || c.headerOf(c.table.Spelling(t)) != "" {
		c.meaning(t.Name()).excused = everywhere
	}
	return c.Bad(t.Pos)
}

// UnknownType reports a name that stands where a type should, and makes it an invalid type from now on.
func (c *Checker) UnknownType(t token.Token) *types.Type {
	c.unknown(t, "unknown type name '%s'%s", c.hint(t, ast.Typedef))
	c.meaning(t.Name()).symbol = c.newSymbol(ast.Typedef, c.table.Spelling(t), t.Pos, types.Invalid)
	return types.Invalid
}

// IsKnownElsewhere reports whether an undeclared name is the library's, or that of a refused feature.
func (c *Checker) IsKnownElsewhere(name token.Name) bool {
	text := c.table.String(name)
	return c.headerOf(text) != "" || Refusal(text) != ""
}

// hint ends a message about an undeclared name with its header or the nearest name of a like kind:
// a type for Typedef, something to call for Global, any value for Local.
func (c *Checker) hint(t token.Token, kind ast.SymbolKind) string {
	name := c.table.Spelling(t)
	switch tag := c.meaning(t.Name()).tag; {
	case c.isExcused(t.Name()):
		return ""
	case tag != nil && kind == ast.Typedef:
		return "; did you mean '" + tag.Keyword() + " " + name + "'?"
	case c.headerOf(name) != "":
		return "; add '#include <" + c.headerOf(name) + ">'"
	case slices.Contains(strings.Fields("rewind rename getline system atoll strtof strcasecmp hypot cbrt tanh difftime M_PI M_E"), name):
		return "; MiniC's library does not have it" // the likeliest of many, which no #include would bring
	}
	candidates := c.macroNames()
	for n, m := range c.meanings {
		if s := m.symbol; s != nil && !s.Type.IsInvalid() && (s.Kind == ast.Typedef) == (kind == ast.Typedef) &&
			(kind != ast.Global || s.Type.Decayed().IsPointer() && s.Type.Decayed().Elem.IsFunction()) {
			candidates = append(candidates, c.table.String(token.Name(n)))
		}
	}
	first, last := token.Break, token.Sizeof
	if kind == ast.Typedef {
		first, last, candidates = token.Void, token.Inline, append(candidates, "return") // as in "retrun x;"
	}
	for keyword := first; keyword <= last; keyword++ {
		candidates = append(candidates, keyword.String())
	}
	slices.Reverse(candidates) // of equally close names, the latest wins
	return diag.DidYouMean(name, slices.Values(candidates))
}

// Refusal returns the subject for Reporter.Refuse if word belongs to a feature that MiniC leaves out.
func Refusal(word string) string {
	switch word {
	case "_Complex", "_Imaginary", "_Atomic", "_Generic", "_Alignas", "setjmp", "__DATE__", "__TIME__":
		return "'" + word + "' is"
	case "longjmp", "jmp_buf":
		return "'setjmp' and '" + word + "' are"
	case "_Thread_local", "__thread":
		return "threads ('" + word + "') are"
	case "wchar_t", "char16_t", "char32_t":
		return "wide strings ('" + word + "') are"
	case "asm", "__asm", "__asm__":
		return "inline assembly is"
	}
	reserved, isReserved := strings.CutPrefix(word, "__")
	family, _, inFamily := strings.Cut(reserved, "_")
	if word == "typeof" || isReserved && (inFamily && slices.Contains([]string{"builtin", "sync", "atomic"}, family) ||
		slices.Contains([]string{"attribute", "typeof", "auto_type", "extension", "label", "int128", "int128_t", "uint128_t",
			"float128", "inline", "restrict", "const", "volatile", "signed", "alignof", "complex", "real", "imag",
			"FUNCTION", "PRETTY_FUNCTION", "COUNTER"}, strings.TrimSuffix(reserved, "__"))) {
		return "GNU extensions ('" + word + "') are"
	}
	return ""
}
