package check

// Scopes, and what a name means in them, or most likely was meant to.

import (
	"slices"
	"strings"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
)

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

// scopeBindings returns the names that the current scope has declared, with what they mean.
func (c *Checker) scopeBindings() []shadow {
	bindings := slices.Clone(c.shadowed[c.scopes[len(c.scopes)-1]:])
	for i := range bindings {
		bindings[i].binding = c.meanings[bindings[i].name].binding
	}
	return bindings
}

// reopenScope enters a scope that has been left, given its bindings.
func (c *Checker) reopenScope(bindings []shadow) {
	c.OpenScope()
	for _, saved := range bindings {
		b := c.rebind(saved.name)
		if saved.symbolDepth == c.depth() {
			b.symbol, b.symbolDepth = saved.symbol, saved.symbolDepth
		}
		if saved.tagDepth == c.depth() {
			b.tag, b.tagDepth = saved.tag, saved.tagDepth
		}
	}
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
	c.Excuse(t.Name())
	if called || c.headerOf(c.table.Spelling(t)) != "" {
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
	}
	var candidates []string
	if c.config.MacroNames != nil {
		candidates = c.config.MacroNames()
	}
	for n, m := range c.meanings {
		if s := m.symbol; s != nil && !s.Type.IsInvalid() && (s.Kind == ast.Typedef) == (kind == ast.Typedef) &&
			(kind != ast.Global || s.Type.Decayed().IsPointer() && s.Type.Decayed().Elem.IsFunction()) {
			candidates = append(candidates, c.table.String(token.Name(n)))
		}
	}
	first, last := token.Break, token.Sizeof
	if kind == ast.Typedef {
		first, last = token.Void, token.Inline
		candidates = append(candidates, "return") // as in "retrun x;"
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
	case "_Complex", "_Imaginary", "_Atomic":
		return "'" + word + "' is"
	case "__complex", "__complex__", "__real__", "__imag__", "__real", "__imag":
		return "complex numbers ('" + word + "') are"
	case "_Thread_local", "__thread":
		return "thread-local storage ('" + word + "') is"
	case "asm", "__asm", "__asm__":
		return "inline assembly is"
	case "__int128", "__int128_t", "__uint128_t", "__label__", "_Float16", "_Decimal32", "_Decimal64", "_Decimal128":
		return "GNU extensions ('" + word + "') are"
	}
	switch {
	case strings.HasPrefix(word, "__builtin_ia32_") || strings.HasPrefix(word, "_mm_") || strings.HasPrefix(word, "__m128"):
		return "vector intrinsics ('" + word + "') are"
	case strings.HasPrefix(word, "__sync_") || strings.HasPrefix(word, "__atomic_"):
		return "atomic operations ('" + word + "') are"
	case strings.HasPrefix(word, builtinPrefix) && word != "__builtin_va_list" && !HasBuiltin(word):
		return "the built-in function '" + word + "' is"
	}
	return ""
}
